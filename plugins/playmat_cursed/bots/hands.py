"""What a hand of items can pay for. A set of values is a number with bit n for value n."""

from collections.abc import Iterable
from functools import lru_cache


def bits_of(values: Iterable[int]) -> int:
    bits = 0
    for value in values:
        bits |= 1 << value
    return bits


def up_to(highest: int) -> int:
    return (2 << highest) - 2


def lowest(bits: int) -> int:
    """-1 for an empty set."""
    return (bits & -bits).bit_length() - 1


@lru_cache(maxsize=2048)
def values_of(bits: int) -> tuple[int, ...]:
    """Ascending."""
    values = []
    while bits:
        values.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return tuple(values)


@lru_cache(maxsize=2048)
def total(bits: int) -> int:
    """Adds up one binary digit of all the values at a time."""
    found = 0
    for digit, having in _HAVING_DIGIT:
        found += (bits & having).bit_count() << digit
    return found


_HAVING_DIGIT = [(d, bits_of(n for n in range(128) if n >> d & 1)) for d in range(7)]


@lru_cache(maxsize=1024)
def sums_of(hand: int) -> int:
    """Every total that some of the items add up to."""
    sums = 1
    for value in values_of(hand):
        sums |= sums << value
    return sums


def least_waste(sums: int, due: int) -> int:
    """How far above ``due`` the nearest of the sums lies; -1 if none reaches it."""
    enough = sums >> due
    return (enough & -enough).bit_length() - 1


@lru_cache(maxsize=1024)
def ways(hand: int, due: int) -> tuple[int, ...]:
    """The payments worth a thought: the closest single items and pairs, and any closer sum."""
    above = hand >> due << due
    below = hand ^ above
    singles = values_of(above)[:2]
    found = [1 << value for value in singles if value <= singles[0] + 3]
    if (least := least_waste(sums_of(below), due)) < 0:
        return tuple(found)
    pairs = []
    for low in values_of(below):
        needed = max(low + 1, due - low)
        if below >> needed:
            high = needed + lowest(below >> needed)
            pairs.append((low + high - due, low, high))
    pairs.sort()
    found += [1 << low | 1 << high for waste, low, high in pairs[:2] if waste <= pairs[0][0] + 2]
    if not pairs or least < pairs[0][0]:
        found.append(_adding_up_to(below, due + least))
    return tuple(found)


@lru_cache(maxsize=2048)
def rough_price(hand: int, due: int, item_cost: int) -> tuple[int, int]:
    """A quick guess at the waste, with ``item_cost`` for each further item, and the hand left.

    The price is -1 if the hand cannot pay.
    """
    above = hand >> due << due
    below = hand ^ above
    waste = lowest(hand >> due)
    if below and (not above or waste > item_cost):
        top = below.bit_length() - 1
        price, rest = rough_price(below ^ 1 << top, due - top, item_cost)
        if price >= 0 and (not above or price + item_cost < waste):
            return price + item_cost, above | rest
    return waste, hand ^ (above & -above)


def _adding_up_to(hand: int, due: int) -> int:
    """The largest items first. The sums rule out every dead end."""
    spent = 0
    for value in reversed(values_of(hand)):
        hand ^= 1 << value
        if value <= due and sums_of(hand) >> (due - value) & 1:
            spent, due = spent | 1 << value, due - value
    return spent
