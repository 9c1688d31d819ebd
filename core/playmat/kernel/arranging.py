"""Reaching straight into a zone's cards and memories, as loading a position does."""

from collections.abc import Iterable, Sequence
from typing import Any

from playmat.kernel import memory
from playmat.kernel.zones import Zone


def first_cards(zone: Zone[Any]) -> tuple[Any, ...]:
    """The cards that entered the game in this zone."""
    return zone._declared.cards


def refill(zone: Zone[Any], cards: Iterable[Any]) -> None:
    """Replace a zone's cards with some that nobody remembers."""
    zone[:], zone._memory = cards, ()


def remember(zone: Zone[Any], things: Sequence[Any], seats: Iterable[int]) -> None:
    """Let seats remember some cards of a zone, or some places of an ordered one."""
    if zone.is_ordered:
        for place in things:
            zone.show_at(place, seats)
    elif unseeing := memory.bits(seats) & ~zone._watchers:
        zone._memory += memory.of_cards(things, unseeing)


def remembered_by(seat: int, zone: Zone[Any]) -> list[Any]:
    """The cards that a seat remembers in a zone. In an ordered one it remembers only places."""
    return [] if zone.is_ordered else memory.known_to(zone._memory, 1 << seat)[0]
