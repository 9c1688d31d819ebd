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


def plan(hand: list[Card], dangers: Dangers, *, may_flip: bool = True) -> Plan:
    """The quicker of two ways out: play each set as it lies, or play some, flip, and play the rest.

    The sets to play before the flip are picked one at a time, largest first.
    """
    sets: dict[int, list[int]] = {}
    flipped: dict[int, int] = {}
    for up, down in hand:
        if up in sets:
            sets[up].append(down)
        else:
            sets[up] = [down]
        flipped[down] = flipped[down] + 1 if down in flipped else 1
    as_it_lies, with_flip, larger = 0.0, 1.0, []
    for number, downs in sets.items():
        size = len(downs)
        as_it_lies += dangers[size][number]
        if size > 1:
            larger.append((size, number))
    if not may_flip:
        return Plan(as_it_lies, sets, False)
    for number, size in flipped.items():
        with_flip += dangers[size][number]
    larger.sort(reverse=True)
    for size, number in larger:
        change, rest = dangers[size][number], flipped.copy()
        for down in sets[number]:
            count = rest[down]
            rest[down] = count - 1
            change += dangers[count - 1][down] - dangers[count][down]
        if change < 0:
            with_flip, flipped = with_flip + change, rest
    if with_flip < as_it_lies:
        return Plan(with_flip, sets, True)
    return Plan(as_it_lies, sets, False)


def without(hand: list[Card], played: tuple[Card, ...]) -> list[Card]:
    """What is left of a hand. Under house rules, a card may be played from elsewhere."""
    left = list(hand)
    for card in played:
        if card in left:
            left.remove(card)
    return left
