"""The errors that Playmat raises on purpose. Each has a stable ``code`` for programs."""

from collections.abc import Sequence
from typing import Any, TypeVar


class PlaymatError(Exception):
    """An error that a user can fix. It has a ``message``, and a stable ``code`` for programs.

    Its ``place`` says where it lies, such as ``game.txt:12``, if that is known.
    """

    code = "error"

    def __init__(self, message: str, *, code: str | None = None, place: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.place = place
        if code is not None:
            self.code = code

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class InputError(PlaymatError, ValueError):
    """A wrong call, or a file that cannot be used."""

    code = "bad-input"


class MistakesError(InputError):
    """Several mistakes, one a line. Each line names its own place."""


class ArgumentNeededError(InputError):
    """An error that passing ``argument`` would fix. The command line adds its flag."""

    def __init__(self, message: str, argument: str = "", **where: str) -> None:
        super().__init__(message, **where)
        self.argument = argument


class MoveError(PlaymatError, ValueError):
    """A move or remark that was refused. The game is as it was."""

    code = "bad-move"


class UnreadableMoveError(MoveError):
    """The text is no move of this game."""

    code = "unreadable-move"


class AmbiguousMoveError(MoveError):
    """The text fits several legal moves, which are its ``choices``."""

    code = "ambiguous-move"

    def __init__(self, message: str, choices: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.choices = tuple(choices)


class IllegalMoveError(MoveError):
    """The rules forbid the move in this position."""

    code = "illegal-move"


class CheckError(PlaymatError):
    """A log breaks the rules, or a game is not what a script or a check expects."""

    code = "check-failed"


class SeatError(PlaymatError):
    """A bot or an outside program failed to make a legal move."""

    code = "seat-failed"
    seat = 0
    """The seat that failed, if that is known."""


ErrorT = TypeVar("ErrorT", bound=PlaymatError)


def located(error: ErrorT, place: str) -> ErrorT:
    """Set the error's place, unless it has one already, and return the error."""
    if not isinstance(error, MistakesError):
        error.place = error.place or place
    return error
