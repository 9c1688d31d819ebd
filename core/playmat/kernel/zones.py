"""Zones hold the cards, and track what each seat has seen go into them."""

from collections.abc import Callable, Collection, Sequence
from enum import Enum
from typing import Any, TypeVar

from playmat.kernel.cards import HIDDEN

C = TypeVar("C")

EVERY_SEAT = -1

Memory = tuple[tuple[Any, int], ...]
"""Cards known to be in a zone, each with the seats that remember it. Seat n is bit ``1 << n``."""


class Seen(Enum):
    """Who may look at the cards of a zone. Everyone knows how many there are."""

    BY_ALL = "all"
    BY_OWNER = "owner"
    BY_NOBODY = "nobody"


class Declaration:
    """What never changes about a zone, and so is shared by its copies."""

    __slots__ = ("holds", "name", "number", "owner")

    def __init__(
        self, number: int, name: str, owner: int | None, holds: Callable[[Any], bool] | None
    ) -> None:
        self.number = number
        self.name = name
        self.owner = owner
        self.holds = holds


class Zone(list[C]):
    """A place for cards: a list, with the top card last.

    Read it and sort it like any list, but move cards only with the methods below, which keep
    each seat's memory true.
    """

    __slots__ = ("_declared", "_memory", "_watchers")
    _declared: Declaration
    _memory: Memory
    _watchers: int

    # Two empty hands are still two zones.
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    @property
    def name(self) -> str:
        return self._declared.name

    @property
    def owner(self) -> int | None:
        return self._declared.owner

    def move(self, card: C, to: "Zone[C]") -> None:
        """Put one card on top of another zone. Seats that see either zone learn which it was."""
        self.remove(card)
        to.append(card)
        if self._memory:
            self._forget(card, to)
        if losing_sight := self._watchers & ~to._watchers:
            to._memory += ((card, losing_sight),)

    def move_all(self, to: "Zone[C]", *, turned: bool = False) -> None:
        """Put every card on top of another zone. What seats knew of them goes along."""
        if turned:
            self.turn_over()
        if blind := ~to._watchers:
            losing_sight = self._watchers & blind
            seen = [(card, losing_sight) for card in self] if losing_sight else []
            if self._memory:
                seen += [(card, seats & blind) for card, seats in self._memory if seats & blind]
            to._memory += tuple(seen)
        self._memory = ()
        to += self
        self.clear()

    def draw(self, to: "Zone[C]", count: int = 1) -> list[C]:
        """Move cards from the top, as many as there are up to ``count``, and return them."""
        cards = self[: -count - 1 : -1] if count > 0 else []
        if self._memory or self._watchers:
            for card in cards:
                self._give_top(card, to)
        else:  # Nobody knows these cards, so there is nothing to remember or forget.
            del self[len(self) - len(cards) :]
            to += cards
        return cards

    def deal(self, zones: Collection["Zone[C]"], each: int | None = None) -> None:
        """Give one card at a time round the zones: ``each`` to each, or until none is left."""
        count = len(self) if each is None else min(len(self), each * len(zones))
        cards = self[: -count - 1 : -1]
        if self._memory or self._watchers:
            order = list(zones)
            for number, card in enumerate(cards):
                self._give_top(card, order[number % len(order)])
        else:
            del self[len(self) - count :]
            for number, zone in enumerate(zones):
                zone += cards[number :: len(zones)]

    def turn_over(self) -> None:
        """Turn every two-ended card the other way up."""
        cards: list[Any] = self
        cards[:] = [card.turned() for card in cards]
        if self._memory:
            self._memory = tuple([(card.turned(), by) for card, by in self._memory])

    def _give_top(self, card: C, to: "Zone[C]") -> None:
        to.append(self.pop())
        if self._memory:
            self._forget(card, to)
        if losing_sight := self._watchers & ~to._watchers:
            to._memory += ((card, losing_sight),)

    def _forget(self, gone: C, to: "Zone[C]") -> None:
        """Witnesses cross off one card. The others doubt every card that it could have been."""
        witnesses = yet_to_cross_off = self._watchers | to._watchers
        holds = to._declared.holds
        kept = []
        for entry in self._memory:
            card, seats = entry
            if witnesses == EVERY_SEAT and card != gone:
                kept.append(entry)
                continue
            if holds is None or holds(card):
                seats &= witnesses
            if card == gone:
                seats, yet_to_cross_off = seats & ~yet_to_cross_off, yet_to_cross_off & ~seats
            if seats:
                kept.append((card, seats))
        self._memory = tuple(kept)


def copy_zones(zones: Sequence[Zone[Any]], viewer: int | None) -> list[Zone[Any]]:
    """Copy zones. For a ``viewer``, cards that it neither sees nor remembers become ``HIDDEN``."""
    bit = 0 if viewer is None else 1 << viewer
    copies = []
    for zone in zones:
        memory = zone._memory
        if not bit or zone._watchers & bit:
            twin = Zone(zone)
        else:
            twin = Zone((HIDDEN,) * len(zone))
            if memory:
                memory = tuple(sorted([entry for entry in memory if entry[1] & bit]))
                twin[: len(memory)] = [card for card, _ in memory]
        twin._declared = zone._declared
        twin._watchers = zone._watchers
        twin._memory = memory
        copies.append(twin)
    return copies
