"""Where the table is shown: standard output, or standard error when that must stay free."""

import sys
import textwrap
from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from playmat_cli.output import console, echo, safe, warn
from playmat_cli.streams import stdout

Lines = Sequence[str | Text]

_CLEAR_SCROLLBACK = "\x1b[3J"
_BLANK_LINES_TO_CLEAR = 200


class Screen:
    def __init__(self, *, stderr: bool) -> None:
        self.console = console(stderr=stderr)
        self.stream = sys.stderr if stderr else stdout()
        self._write = warn if stderr else echo

    @property
    def can_move_cursor(self) -> bool:
        return self.console.file.isatty() and not self.console.is_dumb_terminal

    def show(self, picture: RenderableType) -> None:
        self.console.print(picture)

    def tell(self, text: str, style: str = "") -> None:
        self.show(Text("\n".join(self.wrap(text)), style))

    def show_lines(self, lines: Lines) -> None:
        if all(isinstance(line, str) for line in lines):  # Rich is slow over very many.
            self._write("\n".join(map(str, lines)))
        else:
            self.show(Text("\n").join(Text(safe(x)) if isinstance(x, str) else x for x in lines))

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
