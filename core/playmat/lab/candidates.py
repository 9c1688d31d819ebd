"""Choosing among a tuning's candidates: which is the answer so far, and which deserve games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

_GUESSES = 400
_UNLIKE = 1.0  # The size of a change that is not from one number to another.


class Evidence(NamedTuple):
    """How large a candidate's ``change`` is, and its ``wins`` in so many ``games``."""

    change: float
    wins: int
    games: int


def change_sizes(now: Mapping[str, Any], candidates: Sequence[Mapping[str, Any]]) -> list[float]:
    """How far each is from the values ``now``. A number's change is a share of its whole range."""
    sizes = [0.0] * len(candidates)
    for key in candidates[0]:
        old, values = now.get(key), [candidate[key] for candidate in candidates]
        numbers: list[Any] = [value for value in (old, *values) if _is_number(value)]
        span = max(numbers, default=0) - min(numbers, default=0)
        for index, value in enumerate(values):
            if value != old:
                are_numbers = _is_number(old) and _is_number(value)
                sizes[index] += abs(value - old) / span if are_numbers else _UNLIKE
    return [round(size, 9) for size in sizes]


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def chances(
    evidence: Mapping[int, Evidence], target: float, tolerance: float, rng: Random
) -> list[tuple[int, float]]:
    """Each candidate's chance of being the answer, likeliest first.

    The answer is the smallest change that is within ``tolerance`` of the target, or else the
    nearest. It is worked out many times, from win rates drawn as the games so far make likely.
    """

    def rank(index: int) -> tuple[bool, float, float]:
        change, wins, games = evidence[index]
        miss = abs(rng.betavariate(wins + 0.5, games - wins + 0.5) - target)
        return (False, change, miss) if miss <= tolerance else (True, miss, change)

    answers = Counter(min(evidence, key=rank) for _ in range(_GUESSES))
    return [(index, times / _GUESSES) for index, times in answers.most_common()]
