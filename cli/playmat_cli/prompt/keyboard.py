"""Asking a person for a line, on any terminal."""

import sys
from collections.abc import Callable, Sequence

from playmat_cli.output import safe
from playmat_cli.screen import Lines, Screen

Phrases = Callable[[], Sequence[str]]

_LAST_LINES = 2  # A page leaves room for its question, and for the line that asked for it.


class Keyboard:
    """Plain lines, which is all that a dumb terminal can do. The end of input is ``EOFError``."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def ask(self, question: str) -> str:
        """Ask for a line, and keep it out of the history."""
        self._screen.console.print(safe(question), end="", soft_wrap=True)
        line = b""
        try:
            line = sys.stdin.buffer.readline()
        finally:
            if not line.endswith(b"\n"):
                self._screen.tell("")
        if not line:
            raise EOFError
        return line.decode(sys.stdin.encoding, "replace").strip()

    def ask_move(self, question: str, seat: int, phrases: Phrases) -> str:
        """Ask a seat for a line. ``phrases`` lists the candidates for completion."""
        return self.ask(question)

    def drop_typed_ahead(self) -> None:
        """Forget keys that were pressed before the next question is seen."""
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def page(self, lines: Lines, question: str) -> str:
        """Show lines a screenful at a time. Return whatever was typed to stop early."""
        size = max(self._screen.console.height - _LAST_LINES, 1)
        for start in range(0, len(lines), size):
            if start and (answer := self.ask(question)):
                return answer
            self._screen.show_lines(lines[start : start + size])
        return ""
