"""Who may sit at a table, and what they may be called."""

from collections.abc import Iterable, Sequence

from playmat.bots import HUMAN, available_bots, runs_outside_code
from playmat.errors import quoted, suggestion
from playmat.kernel import Setup
from playmat.scripts import LONGEST_NAME
from playmat_web.protocol import RefusedError


def checked_player(setup: Setup, name: str) -> str:
    """No colon is allowed, so no program, no class, and no more effort than a bot's default."""
    return one_of(name, [HUMAN, *available_bots(setup)], "seat")


def checked_names(names: Sequence[str], new: Iterable[int]) -> list[str]:
    """Every seat's name, tidied. Those of the ``new`` seats are checked."""
    names = [" ".join(name.split()) for name in names]
    for seat in new:
        if len(name := names[seat - 1]) > LONGEST_NAME or name.isdecimal():
            message = f"a name has at most {LONGEST_NAME} characters, and is not a number"
            raise RefusedError(message, code="bad-name")
        require_own_name(names, seat)
    return names


def require_own_name(names: Sequence[str], seat: int) -> None:
    called = [name or f"Seat {number}" for number, name in enumerate(names, 1)]
    if [name.casefold() for name in called].count(called[seat - 1].casefold()) > 1:
        raise RefusedError(f"two seats cannot both be called {called[seat - 1]}", code="bad-name")


def public_label(seat: str) -> str:
    """A program's command line and a bot's file are the host's own business."""
    if runs_outside_code(seat):
        return "program"
    return "trained" if seat.startswith("trained:") else seat


def one_of(name: str, choices: Iterable[str], what: str) -> str:
    if name not in choices:
        message = f"there is no {what} {quoted(name)}; {suggestion(name, choices)}"
        raise RefusedError(message, code=f"unknown-{what}")
    return name
