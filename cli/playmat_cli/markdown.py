"""Markdown pages, rendered for the terminal."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from playmat_cli.output import console

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_WIDEST = 88
_CODE = re.compile(r"(?<![\\`])`[^`\n]+`(?!`)")


def show_markdown(text: str) -> None:
    screen = console()
    for line in markdown_lines(text, screen):
        screen.print(line, soft_wrap=True)


def markdown_lines(text: str, screen: "Console") -> Iterator["Text"]:
    """Render a page, adding only ASCII characters and no trailing spaces."""
    from rich.markdown import Markdown  # JSON output need not wait for these.
    from rich.text import Text

    if not screen.is_terminal:  # With no styles to set code apart, it keeps its backticks.
        text = _CODE.sub(r"`` \g<0> ``", text)
    options = screen.options.update_width(min(screen.width, _WIDEST))
    for segments in screen.render_lines(Markdown(text, hyperlinks=False), options, pad=False):
        parts = [(part.text.replace("\u2022", "-"), part.style or "") for part in segments]
        line = Text.assemble(*parts)
        line.rstrip()
        yield line
