"""Putting a position's facts into a game, with no code from the game where they are plain."""

import sys
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import is_dataclass
from enum import Enum
from typing import Any

from pydantic import ValidationError

from playmat.errors import quoted, suggestion
from playmat.kernel import HIDDEN, Rules, Setup, card_names, to_json
from playmat.positions.checks import fits, shown
from playmat.positions.text import PositionData, impossible, invalid

State = Rules[Any, Any]

RULE_FACTS = ("counters", "teams", "direction", "skips", "next_turn")

_COLLECTIONS = (list, tuple, set, frozenset)


def set_facts(
    state: State, setup: Setup, given: PositionData, cards: Iterable[Any], *, merges: bool
) -> None:
    """With ``merges``, a fact that is a table keeps the entries that are not given."""
    facts, reader, own = dict(given.view.facts), _Reader(state, cards, merges=merges), state.facts()
    state.active = checked_seat(state, facts.pop("active", given.seat or 1))
    state.seat = checked_seat(state, state.active if given.seat is None else given.seat)
    state.turn, state.result = facts.pop("turn", state.turn), None
    if type(state.turn) is not int or state.turn < 0:
        raise impossible(f"turn is a whole number from 0 up, not {shown(state.turn)}")
    try:
        if setup.house_rules is not None:
            ruled = {name: facts.pop(name) for name in facts.keys() & RULE_FACTS - own.keys()}
            setup.house_rules.restore(state, given.view.house_rules | ruled, reader.read)
        placed = reader.set_attributes(facts)
        if (result := given.result) is not None:
            winners = tuple(checked_seat(state, seat) for seat in result.winners)
            if result.scores is not None and len(result.scores) != state.players:
                raise ValueError("a result has one score for each seat")
            state.result = result._replace(winners=winners)
            return
        state.load_position(given.view.facts | ({"seat": given.seat} if given.seat else {}))
    except ValidationError as error:
        raise invalid(error) from None
    except ValueError as error:
        raise impossible(str(error)) from None
    now = state.facts()
    for name, value in facts.items():
        if name not in now:
            raise impossible(f"this game has no fact {quoted(name)}; {suggestion(name, now)}")
        if now[name] != placed.get(name, HIDDEN) and not fits(value, now[name]):
            message = f"{name} is given as {shown(value)}, but the zones make it {shown(now[name])}"
            raise impossible(message)


def checked_seat(state: State, seat: object) -> int:
    if type(seat) is not int or seat not in state.seats:
        raise impossible(f"there is no seat {shown(seat)}: seats run from 1 to {state.players}")
    return seat


class _Reader:
    """Turns JSON back into attributes. Those of a new deal show what form each has."""

    def __init__(self, state: State, cards: Iterable[Any], *, merges: bool) -> None:
        self._state, self._merges, self._cards = state, merges, card_names(cards)

    def set_attributes(self, facts: Mapping[str, Any]) -> dict[str, Any]:
        """Returns those facts that were attributes, and not worked out by the game's ``facts``."""
        state, placed = self._state, {}
        own = Rules.facts(state)
        for name, value in facts.items():
            is_new = not (hasattr(state, name) or name.startswith("_") or name in state.facts())
            if name in own or is_new:  # A game may gain an attribute as it goes.
                try:
                    setattr(state, name, self.read(value, getattr(state, name, None)))
                except ValueError as error:
                    raise ValueError(f"{name} cannot be {shown(value)}: {error}") from None
                placed[name] = to_json(getattr(state, name))
        return placed

    def read(self, value: Any, like: Any, *, frozen: bool = False) -> Any:
        """A ``value`` from JSON, in the form that ``like`` has."""
        if value is None and not (self._merges and isinstance(like, (int, dict, *_COLLECTIONS))):
            return None
        if value == to_json(like) and type(value) is type(to_json(like)):
            return like
        if isinstance(like, Enum):
            return type(like)(value)
        if isinstance(value, dict) and (record := self._record(value, like)):
            return record(**{key: self.read(value[key], getattr(like, key, None)) for key in value})
        if isinstance(value, dict) and (like is None or isinstance(like, dict)):
            return self._update(value, {} if like is None else like)
        if isinstance(value, dict) and value.keys() == getattr(like, "__dict__", {}).keys():
            self._update(value, vars(like))
            return like
        if isinstance(value, list) and (like is None or type(like) in _COLLECTIONS):
            kind = (tuple if frozen else list) if like is None else type(like)
            spare = next(iter(like)) if len(set(map(type, like or ()))) == 1 else None
            olds = like if len(like or ()) == len(value) else [deepcopy(spare) for _ in value]
            pairs = zip(value, olds or (), strict=False)
            return kind([self.read(item, old, frozen=kind is not list) for item, old in pairs])
        card = self._cards.get(value.lower()) if isinstance(value, str) else None
        if card is not None and (like is None or type(like) is type(card)):
            return card
        if like is None or type(value) is type(like) or (type(like), type(value)) == (float, int):
            return value
        if type(like) is str and type(value) is int:
            return str(value)
        raise ValueError(f"it takes a value such as {shown(to_json(like))}")

    def _record(self, value: dict[str, Any], like: Any) -> Any:
        """The named tuple or dataclass with just these fields, among those of the game's module."""
        kinds: list[Any] = [type(like)]
        if like is None:
            modules = [sys.modules.get(kind.__module__) for kind in type(self._state).__mro__]
            kinds = [
                kind for module in modules for kind in getattr(module, "__dict__", {}).values()
            ]
        for kind in [kind for kind in kinds if isinstance(kind, type)]:
            fields = getattr(kind, "__dataclass_fields__" if is_dataclass(kind) else "_fields", ())
            if value and {*fields} == value.keys():
                return kind
        return None

    def _update(self, value: dict[str, Any], table: dict[Any, Any]) -> dict[Any, Any]:
        """A table is changed in place, since the game may hold it in two ways."""
        like, keys = table.copy(), {str(key).lower(): key for key in table}
        if not self._merges or not value:
            table.clear()
        for text, item in value.items():
            if self._merges and like and text.lower() not in keys:
                raise ValueError(f"it has no {quoted(text)}; {suggestion(text, keys)}")
            new = int(text) if text.isdecimal() else self._cards.get(text.lower(), text)
            key = keys.get(text.lower(), new)
            table[key] = self.read(item, like.get(key))
        return table
