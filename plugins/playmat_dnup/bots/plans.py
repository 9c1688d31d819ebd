"""How many turns a hand needs."""

from typing import NamedTuple

from playmat_dnup.bots.odds import Dangers
from playmat_dnup.moves import Card


class Plan(NamedTuple):
    turns: float
    """A flip is one turn. A set is one, and more by the chance that it is topped."""
    sets: dict[int, list[int]]
    """For each number that is up, the numbers on the other ends of those cards."""
    flips: bool


def plan(hand: list[Card], dangers: Dangers) -> Plan:
    """The quicker of two ways out: play each set as it lies, or play some, flip, and play the rest.

    The sets to play before the flip are picked one at a time, largest first.
    """

    def cost(number: int, size: int) -> float:
        if not size:
            return 0.0
        danger = dangers[size][number]
        return 1 + (danger.at_all + danger.cleanly) / 2

    sets: dict[int, list[int]] = {}
    flipped: dict[int, int] = {}
    for up, down in hand:
        sets.setdefault(up, []).append(down)
        flipped[down] = flipped.get(down, 0) + 1
    as_it_lies, with_flip = 0.0, 1.0
    for number, size in flipped.items():
        with_flip += cost(number, size)
    for size, number in sorted([(len(downs), up) for up, downs in sets.items()], reverse=True):
        change = cost(number, size)
        as_it_lies += change
        if size > 1:
            rest = flipped.copy()
            for down in sets[number]:
                change += cost(down, rest[down] - 1) - cost(down, rest[down])
                rest[down] -= 1
            if change < 0:
                with_flip, flipped = with_flip + change, rest
    return Plan(min(as_it_lies, with_flip), sets, with_flip < as_it_lies)
