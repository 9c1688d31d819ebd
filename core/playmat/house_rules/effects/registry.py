"""The effects that every game has."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from playmat.house_rules.expressions import Scope
from playmat.house_rules.mistakes import CannotError

RunT = TypeVar("RunT", bound=Callable[..., None])


class CommonEffect(NamedTuple):
    takes: str
    """Its values, such as ``CARD, TO``. The compiler knows CARD, FROM, TO, ZONE and SEAT."""
    help: str
    run: Callable[..., None]
    """Takes the scope and those values. It may have defaults for the last."""


EFFECTS: dict[str, CommonEffect] = {}


def effect(takes: str) -> Callable[[RunT], RunT]:
    """Offer a function as the effect of its name. Its docstring's first line is its help."""

    def register(run: RunT) -> RunT:
        about = (run.__doc__ or "").partition("\n")[0].removesuffix(".")
        EFFECTS[run.__name__] = CommonEffect(takes, about[:1].lower() + about[1:], run)
        return run

    return register


def checked_seat(scope: Scope, seat: Any) -> int:
    if type(seat) is not int or seat not in scope.state.seats:
        raise CannotError(f"seats run from 1 to {scope.state.players}")
    return seat
