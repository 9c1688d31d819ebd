"""Copying a game's attributes, and writing them as JSON, with no code from the game."""

from copy import deepcopy
from enum import Enum
from typing import Any

from playmat.kernel.result import Result
from playmat.kernel.zones import Zone

IMMUTABLE = {type(None), bool, int, float, str, bytes, range, frozenset, Result}


def copy_value(value: Any, old: list[Zone[Any]], new: list[Zone[Any]]) -> Any:
    """An independent copy, in which each zone of ``old`` is replaced by its copy in ``new``."""
    kind = type(value)
    if kind is Zone:
        return new[value._declared.number]
    if kind is dict:
        clone = value.copy()
        for key, item in value.items():
            if type(item) is Zone:
                clone[key] = new[item._declared.number]
            elif type(item) not in IMMUTABLE:
                clone[key] = copy_value(item, old, new)
        return clone
    if kind is list:
        return [item if type(item) in IMMUTABLE else copy_value(item, old, new) for item in value]
    if kind is set:
        return value.copy()
    if isinstance(value, Enum) or (isinstance(value, tuple) and _hashable(value)):
        return value
    return deepcopy(value, {id(zone): clone for zone, clone in zip(old, new, strict=True)})


def _hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def holds_zones(value: object) -> bool:
    """Whether an attribute is a zone, or a container of them."""
    if isinstance(value, Zone):
        return True
    if isinstance(value, dict):
        return any(map(holds_zones, value.values()))
    return isinstance(value, list | tuple) and any(map(holds_zones, value))


def to_json(value: Any) -> Any:
    """Plain JSON data. Cards and moves, which have a text of their own, become that text."""
    if isinstance(value, Enum):
        return to_json(value.value)
    if value is None or isinstance(value, bool | int | float | str):
        return value
    kind: Any = type(value)
    if kind.__str__ is not object.__str__:
        return str(value)
    if isinstance(value, dict):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(to_json, value), key=lambda item: (type(item).__name__, item))
    if hasattr(value, "_asdict"):
        return to_json(value._asdict())
    if isinstance(value, list | tuple | range):
        return [to_json(item) for item in value]
    return to_json(vars(value)) if hasattr(value, "__dict__") else str(value)
