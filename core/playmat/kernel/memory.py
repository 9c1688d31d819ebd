"""What seats remember of a zone that they cannot see. A set of seats has bit ``1 << n`` for n."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from playmat.kernel.cards import HIDDEN, in_order

EVERY_SEAT = -1
ONLOOKER = 0
"""Stands for a seat, to view only what is public."""

Memory = tuple[tuple[Any, int], ...]
"""Cards known to be in a zone, each with the seats that remember it.

An entry for ``HIDDEN`` is public: everyone can tell that those seats know one of the cards. Such
entries never depend on a secret, so a view may keep them, and a sample makes them true.
"""


def bits(seats: Iterable[int]) -> int:
    return sum({1 << seat for seat in seats})


def of_cards(cards: Sequence[Any], seats: int) -> Memory:
    """The memory of seats that have just seen some cards."""
    known: Memory = ()
    for card in cards:  # There are few, so this is quicker than a comprehension.
        known += ((card, seats),)
    return known if seats & 1 << ONLOOKER else known + ((HIDDEN, seats),) * len(cards)


def without(memory: Memory, seats: int) -> Memory:
    return tuple([(card, by & ~seats) for card, by in memory if by & ~seats])


def turned(memory: Memory) -> Memory:
    return tuple([(card if card is HIDDEN else card.turned(), by) for card, by in memory])


def after_showing(memory: Memory, card: Any, seats: int) -> Memory:
    """A seat that knew of such a card learns nothing, since it may be the same one."""
    for shown in (card, HIDDEN):
        learners = seats
        for known, by in memory:
            if known == shown:
                learners &= ~by
        if learners:
            memory += ((shown, learners),)
    return memory


def after_leaving(
    memory: Memory, gone: Any, saw_move: int, holds: Callable[[Any], bool] | None
) -> Memory:
    """What is left once the card ``gone`` has moved to a zone that ``holds`` certain cards.

    A seat that saw which it was forgets one copy of it. Any other seat forgets every card that
    it could have been.
    """
    to_cross_off = to_count_down = saw_move
    in_the_open = saw_move == EVERY_SEAT
    kept = []
    for entry in memory:
        card, seats = entry
        if card is HIDDEN:
            seats &= saw_move
            seats, to_count_down = seats & ~to_count_down, to_count_down & ~seats
        elif in_the_open and card != gone:
            kept.append(entry)
            continue
        else:
            if holds is None or holds(card):
                seats &= saw_move
            if card == gone:
                seats, to_cross_off = seats & ~to_cross_off, to_cross_off & ~seats
        if seats:
            kept.append((card, seats))
    return tuple(kept)


def known_to(memory: Memory, bit: int) -> tuple[list[Any], Memory]:
    """The cards that one seat remembers, sorted, and as much of the memory as it may know."""
    own, public = [], []
    for entry in memory:
        if entry[0] is HIDDEN:
            public.append(entry)
        elif entry[1] & bit:
            own.append(entry)
    own = in_order(own)
    return [card for card, _ in own], tuple(own + public)


def made_true(memory: Memory, cards: Sequence[Any], seats: Iterable[int]) -> Memory:
    """Let each seat remember as many of a sample's ``cards``, from the first, as it is known to."""
    for seat in seats:
        entries = [card for card, by in memory if by >> seat & 1]
        known = [card for card in entries if card is not HIDDEN]
        if (missing := len(entries) - 2 * len(known)) > 0:
            others = list(cards)
            for card in known:
                others.remove(card)
            memory += tuple([(card, 1 << seat) for card in others[:missing]])
    return memory
