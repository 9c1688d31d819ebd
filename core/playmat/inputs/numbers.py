"""Whole numbers from a caller, NumPy's among them, and seeds as JSON."""

import operator
from typing import Any

from playmat.errors import InputError

_LARGEST_EXACT_FLOAT = 2**53


def as_int(value: Any) -> int | None:
    """A whole number of any type as a plain ``int``; None for the rest, such as True or 2.0."""
    if isinstance(value, bool):
        return None
    try:
        return int(operator.index(value))
    except TypeError:
        return None


def whole_number(value: Any, what: str) -> int:
    """As ``as_int``, but anything else is an error that calls it ``what``."""
    number = as_int(value)
    if number is None:
        raise InputError(f"{what} is a whole number, not {value!r:.40}")
    return number


def checked_count(what: str, value: Any, most: int) -> int:
    number = as_int(value)
    if number is None or not 1 <= number <= most:
        raise InputError(f"{what} runs from 1 to {most:,}, not {value!r:.40}")
    return number


def seed_json(seed: int) -> dict[str, int | str]:
    """The key ``seed``, and also ``seed_text`` where JavaScript or jq would round the number."""
    if abs(seed) < _LARGEST_EXACT_FLOAT:
        return {"seed": seed}
    return {"seed": seed, "seed_text": str(seed)}
