"""Markdown pages, set for the terminal."""

import re

from playmat_cli.output import console

_WIDEST = 88
_CODE = re.compile(r"(?<![\\`])`[^`\n]+`(?!`)")


def show_markdown(text: str) -> None:
    """Print a page with nothing but ASCII added, and no spaces at the ends of its lines."""
    from rich.markdown import Markdown  # JSON output need not wait for these.
    from rich.text import Text

    screen = console()
    if not screen.is_terminal:  # With no styles to set code apart, it keeps its backticks.
        text = _CODE.sub(r"`` \g<0> ``", text)
    options = screen.options.update_width(min(screen.width, _WIDEST))
    for segments in screen.render_lines(Markdown(text, hyperlinks=False), options, pad=False):
        parts = [(part.text.replace("\u2022", "-"), part.style or "") for part in segments]
        line = Text.assemble(*parts)
        line.rstrip()
        screen.print(line, soft_wrap=True)
