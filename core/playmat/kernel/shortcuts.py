"""Letting a simple bot move without a view, which costs more to make than its decision."""

from collections.abc import Callable
from typing import Any, TypeVar

from playmat.kernel.bot import Bot
from playmat.kernel.copying import IMMUTABLE
from playmat.kernel.rules import Rules
from playmat.kernel.zones import Zone

ChooseT = TypeVar("ChooseT", bound=Callable[..., Any])
Shortcut = Callable[[Rules[Any, Any], list[Any]], Any]
"""From a state and its legal moves to a bot's move, or to None if the bot needs a view."""

_MISSING = ...


def shortcut(pick: Callable[..., Any], *attributes: str) -> Callable[[ChooseT], ChooseT]:
    """Marks a bot's ``choose`` whose move often follows from the legal moves and a few facts.

    ``pick(legal, *values)`` gives the very move that ``choose`` would, or None. Where it gives one,
    no view is made and ``choose`` is not called. Each of the ``attributes`` is ``options``, or one
    of the game's own that holds a number, a text, or a tuple or dict of those. Of a zone it gets
    the number of cards. It is not used where house rules make teams, or decide scores or winners.
    """

    def take(state: Rules[Any, Any], legal: list[Any]) -> Any:
        if (referee := state.kernel.referee) is not None and referee.book.changes_goal:
            return None
        return pick(legal, *_copies(state, attributes)) if attributes else pick(legal)

    def mark(choose: ChooseT) -> ChooseT:
        vars(choose)["_shortcut"] = choose, take
        return choose

    return mark


def shortcut_of(bot: Bot[Any]) -> Shortcut | None:
    """A shortcut holds only for the marked function, not for one that overrides or wraps it."""
    marked, take = getattr(bot.choose, "_shortcut", (None, None))
    return take if marked is getattr(bot.choose, "__func__", None) else None


def _copies(state: Rules[Any, Any], names: tuple[str, ...]) -> list[Any]:
    """Only plain values pass, so that none is a zone or leads to the game. No property is read."""
    own, is_plain = vars(state), IMMUTABLE.issuperset
    values: list[Any] = []
    for name in names:
        value = own.get(name, _MISSING)
        kind = type(value)
        if kind in IMMUTABLE:
            values.append(value)
        elif kind is dict and is_plain(map(type, [*value, *value.values()])):
            values.append(value.copy())
        elif name == "options":
            values.append(state.options)
        elif isinstance(value, Zone):
            values.append(len(value))
        elif kind is tuple and is_plain(map(type, value)):
            values.append(value)
        else:
            raise TypeError(f"a shortcut cannot have {name}: it is no attribute with a plain value")
    return values
