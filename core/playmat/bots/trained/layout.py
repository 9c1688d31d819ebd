"""What a trained bot works out once for a set of rules, and how it reads a game's facts."""

import re
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import Any

from playmat.bots.trained.deck import Deck
from playmat.bots.trained.store import rules_of
from playmat.kernel import Rules, Setup, Shuffler, holds_zones

State = Rules[Any, Any]

_PLAIN = (int, float, str, dict, list, tuple, set, frozenset, Enum, type(None))
_SEAT_IN_NAME = re.compile(r"(\D*)(\d+)(\D*)")


class Layout:
    """What all the games of one setup share: the cards, and the names as each seat has them."""

    def __init__(self, setup: Setup) -> None:
        state = setup.deal(Shuffler(0))
        self.deck = Deck(state.kernel.outcomes, setup.values())
        self.first_facts = facts = facts_of(state)
        self.tables = {name for name, value in facts.items() if type(value) is list and value}
        """The lists that have fixed places, such as one for each seat."""
        names = {zone.name for zone in state.kernel.zones} | set(map(str, state.seats))
        names |= {str(key) for value in facts.values() if type(value) is dict for key in value}
        self.names = {seat: _counted_from(seat, names, state.seats) for seat in state.seats}


def layout_of(setup: Setup) -> Layout:
    """One for all the games of a setup, so that what it has worked out is kept."""
    holder = _holder(setup.spec, repr(rules_of(setup)))
    if not holder:
        holder.append(Layout(setup))
    return holder[0]


@lru_cache(maxsize=8)
def _holder(*rules: object) -> list[Layout]:
    return []


def _counted_from(mover: int, names: set[str], seats: range) -> dict[Any, str]:
    """New names for those that come once for each seat, such as ``hand1`` and ``hand2``."""
    renamed: dict[Any, str] = {seat: f"+{(seat - mover) % len(seats)}" for seat in seats}
    for name in names:
        if match := _SEAT_IN_NAME.fullmatch(name):
            family = {f"{match[1]}{seat}{match[3]}": seat for seat in seats}
            if name in family and names.issuperset(family):
                renamed[name] = match[1] + renamed[family[name]] + match[3]
    return renamed


def facts_of(state: State) -> dict[str, Any]:
    """As ``view.facts``, which would cost more than all the rest, since it converts to JSON."""
    return {
        name: value
        for name, value in attributes_of(state).items()
        if name[0] != "_" and isinstance(value, _PLAIN) and not holds_zones(value)
    }


def attributes_of(state: State) -> Mapping[str, Any]:
    referee = state.kernel.referee
    return vars(state) if referee is None else vars(state) | referee.facts()
