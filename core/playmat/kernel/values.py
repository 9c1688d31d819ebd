"""A game's attributes as plain data and as JSON, with no code from the game."""

from enum import Enum
from typing import Any

from playmat.kernel.zones import Zone

SCALARS: set[type] = {type(None), bool, int, float, str}


def holds_zones(value: object) -> bool:
    """Whether an attribute is a zone, or a container of them."""
    if type(value) in SCALARS:
        return False
    if isinstance(value, Zone):
        return True
    if isinstance(value, dict):
        return any(map(holds_zones, value.values()))
    return isinstance(value, (list, tuple)) and any(map(holds_zones, value))


def plain(value: Any) -> Any:
    """An option's, a fact's or an event's value, with a list for each kind of sequence."""
    if type(value) in (list, tuple, range) or isinstance(value, Zone):
        return [plain(item) for item in value]
    if type(value) is dict:
        return {key: plain(item) for key, item in value.items()}
    return value


def to_json(value: Any) -> Any:
    """Plain JSON data. Cards and moves, which have a text of their own, become that text."""
    return value if type(value) in SCALARS else _to_json(value, ())


def _to_json(value: Any, within: tuple[int, ...]) -> Any:
    kind: Any = type(value)
    if kind in SCALARS:
        return value
    if isinstance(value, Enum):
        return to_json(value.value)
    if isinstance(value, (int, float, str)) and kind.__str__ in (object.__str__, str.__str__):
        return value
    if callable(value) and hasattr(value, "__name__"):
        return value.__name__
    if kind.__str__ is not object.__str__:
        return str(value)
    if id(value) in within or hasattr(kind, "_game_slots"):  # It refers back, or to the game.
        return None
    within += (id(value),)
    if isinstance(value, (set, frozenset)):
        items = [_to_json(item, within) for item in value]
        try:
            return sorted(items, key=lambda item: (type(item).__name__, item))
        except TypeError:
            return sorted(items, key=repr)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    elif isinstance(value, (list, tuple, range)):
        return [_to_json(item, within) for item in value]
    elif not isinstance(value, dict):
        if not hasattr(value, "__dict__"):
            return str(value)
        value = vars(value)
    return {str(key): _to_json(item, within) for key, item in value.items()}
