"""Zones hold the cards, and track what each seat has seen go into them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

from playmat.kernel.cards import HIDDEN

C = TypeVar("C")

EVERY_SEAT = -1
ONLOOKER = 0
"""Stands for a seat, to view only what is public."""

Memory = tuple[tuple[Any, int], ...]
"""Cards known to be in a zone, each with the seats that remember it. Seat n is bit ``1 << n``."""


class Seen(Enum):
    """Who may look at the cards of a zone. Everyone knows how many there are."""

    BY_ALL = "all"
    BY_OWNER = "owner"
    BY_NOBODY = "nobody"


@dataclass(slots=True, eq=False)
class Declaration:
    """What never changes about a zone, and so is shared by its copies."""

    number: int
    name: str
    owner: int | None
    holds: Callable[[Any], bool] | None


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
        if cannot_see := ~to._watchers:
            losing_sight = self._watchers & cannot_see
            seen = [(card, losing_sight) for card in self] if losing_sight else []
            if self._memory:
                seen += [
                    (card, seats & cannot_see) for card, seats in self._memory if seats & cannot_see
                ]
            to._memory += tuple(seen)
        self._memory = ()
        to += self
        self.clear()

    def draw(self, to: "Zone[C]", count: int = 1) -> list[C]:
        """Move cards from the top, as many as there are up to ``count``, and return them."""
        cards = self[: -count - 1 : -1] if count > 0 else []
        if self._memory or self._watchers:
            for card in cards:
                self._move_top(card, to)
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
                self._move_top(card, order[number % len(order)])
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

    def expose(self) -> None:
        """Let everyone see this zone from now on."""
        self._watchers, self._memory = EVERY_SEAT, ()

    def show(self, card: C, seats: Iterable[int]) -> None:
        """Let some seats know that this card is here."""
        for seat in seats:
            knows = any(known == card and by >> seat & 1 for known, by in self._memory)
            if not knows and not self._watchers >> seat & 1:
                self._memory += ((card, 1 << seat),)

    def _move_top(self, card: C, to: "Zone[C]") -> None:
        to.append(self.pop())
        if self._memory:
            self._forget(card, to)
        if losing_sight := self._watchers & ~to._watchers:
            to._memory += ((card, losing_sight),)

    def _forget(self, gone: C, to: "Zone[C]") -> None:
        """Update what seats remember of this zone after the card ``gone`` has moved to ``to``.

        A seat that sees either zone forgets one copy of that card. Any other seat forgets every
        card that it could have been.
        """
        saw_move = pending = self._watchers | to._watchers
        holds = to._declared.holds
        kept = []
        for entry in self._memory:
            card, seats = entry
            if saw_move == EVERY_SEAT and card != gone:
                kept.append(entry)
                continue
            if holds is None or holds(card):
                seats &= saw_move
            if card == gone:
                seats, pending = seats & ~pending, pending & ~seats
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
            clone = Zone(zone)
        else:
            clone = Zone((HIDDEN,) * len(zone))
            if memory:
                memory = tuple(sorted([entry for entry in memory if entry[1] & bit]))
                clone[: len(memory)] = [card for card, _ in memory]
        clone._declared = zone._declared
        clone._watchers = zone._watchers
        clone._memory = memory
        copies.append(clone)
    return copies
