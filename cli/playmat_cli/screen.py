"""Where the table is shown: standard output, or standard error when that must stay free."""

import re
import sys
import textwrap
from collections.abc import Sequence

from rich.text import Text

from playmat_cli.output import console, echo, safe, warn
from playmat_cli.streams import stdout

Lines = Sequence[str] | Sequence[Text]

_CLEAR_SCROLLBACK = "\x1b[3J"
_BLANK_LINES_TO_CLEAR = 200
_WIDEST_PAGE = 88
_CODE = re.compile(r"(?<![\\`])`[^`\n]+`(?!`)")


class Screen:
    def __init__(self, *, stderr: bool = False) -> None:
        self.console = console(stderr=stderr)
        self.stream = sys.stderr if stderr else stdout()
        self._write = warn if stderr else echo

    @property
    def can_move_cursor(self) -> bool:
        return self.console.file.isatty() and not self.console.is_dumb_terminal

    def tell(self, text: str, style: str = "") -> None:
        self.console.print(Text("\n".join(self.wrap(text)), style))

    def show_lines(self, lines: Lines) -> None:
        if styled := [line for line in lines if isinstance(line, Text)]:
            self.console.print(Text("\n").join(styled), soft_wrap=True)
        else:  # Rich is slow over very many.
            self._write("\n".join(map(str, lines)))

    def markdown(self, text: str) -> list[Text]:
        """Render a page, adding only ASCII characters and no trailing spaces."""
        from rich.markdown import Markdown  # A game starts sooner without it.

        if not self.console.is_terminal:  # No style sets code apart, so it keeps its backticks.
            text = _CODE.sub(r"`` \g<0> ``", text)
        options = self.console.options.update_width(min(self.console.width, _WIDEST_PAGE))
        page, lines = Markdown(text, hyperlinks=False), []
        for parts in self.console.render_lines(page, options, pad=False):
            line = Text.assemble(*((p.text.replace("\u2022", "-"), p.style or "") for p in parts))
            line.rstrip()
            lines.append(line)
        return lines

    def wrap(self, text: str, label: str = "") -> list[str]:
        """Wrap text to the screen. Continuation lines are indented past any ``label``."""
        wrapper = textwrap.TextWrapper(
            max(self.console.width, len(label) + 10),
            initial_indent=label,
            subsequent_indent=" " * (len(label) or 2),
            break_on_hyphens=False,
        )
        return [part for line in safe(text).split("\n") for part in wrapper.wrap(line) or [""]]

    def columns(self, entries: Sequence[str]) -> list[str]:
        """Lines that hold as many entries as fit, in order from left to right."""
        width = max(map(len, entries), default=0) + 3
        across = max((self.console.width + 3) // width, 1)
        rows = (entries[start : start + across] for start in range(0, len(entries), across))
        return ["".join(entry.ljust(width) for entry in row).rstrip() for row in rows]

    def clear(self) -> None:
        """Clear the screen and the scrollback, as far as the terminal allows."""
        if not self.can_move_cursor or self.console.legacy_windows:
            self._write("\n" * _BLANK_LINES_TO_CLEAR)
            return
        self.console.clear()
        self.console.file.write(_CLEAR_SCROLLBACK)
        self.console.file.flush()
