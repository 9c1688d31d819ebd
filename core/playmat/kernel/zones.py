"""Zones hold the cards, and track what each seat has seen go into them."""

from collections.abc import Callable, Collection, Hashable, Iterable
from copy import copy
from enum import Enum
from typing import Any, ClassVar, Self, TypeVar

from playmat.kernel import memory
from playmat.kernel.memory import EVERY_SEAT, Memory, bits

C = TypeVar("C")
Holds = Callable[[Any], bool]


class Seen(Enum):
    """Who may look at the cards of a zone. Everyone knows how many there are."""

    BY_ALL = "all"
    BY_OWNER = "owner"
    BY_NOBODY = "nobody"
    BY_OTHERS = "others"
    """Every seat but its owner."""


class Declaration:
    """What a zone shares with its copies. To change it is to replace it."""

    faces: tuple[Any, ...] = ()
    """For a zone of dice, the faces of one die."""
    dice: int = 0
    """How many dice it began with."""
    kept_from: frozenset[int] = frozenset()
    mixed_with: frozenset[tuple[Hashable, int]] = frozenset()
    """The other decks that cards have come from, each with the seats that saw which cards."""
    title: str = ""
    """Only a zone that a variant has added has one."""
    playable: bool = False
    cards: tuple[Any, ...] = ()
    """The cards that entered the game here."""
    usual_watchers: int | None = None
    """While it is exposed, who saw it before."""

    def __init__(
        self, number: int, name: str, owner: int | None, holds: Holds | None, deck: Hashable
    ) -> None:
        self.number, self.name, self.owner = number, name, owner
        self.holds, self.deck = holds, deck


class Zone(list[C]):
    """A place for cards: a list, with the top card last.

    Read it and sort it like any list, but move cards only with the methods below, which keep
    each seat's memory true.
    """

    __slots__ = ("_declared", "_memory", "_watchers")
    _declared: Declaration
    _memory: Memory
    _watchers: int

    is_ordered: ClassVar[bool] = False
    """Whether seats remember where each card lies."""

    # Two empty hands are still two zones.
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    @property
    def name(self) -> str:
        return self._declared.name

    @property
    def owner(self) -> int | None:
        return self._declared.owner

    @property
    def holds(self) -> Holds | None:
        """Tells which cards can ever be in it, unless any can."""
        return self._declared.holds

    @property
    def deck(self) -> Hashable:
        """The label of the deck whose cards it holds."""
        return self._declared.deck

    @property
    def faces(self) -> tuple[Any, ...]:
        """The faces of one of its dice. A zone of cards has none."""
        return self._declared.faces

    @property
    def title(self) -> str:
        """What a variant calls a zone that it has added. The game's own zones have none."""
        return self._declared.title

    @property
    def is_own_deck(self) -> bool:
        """Whether it holds the cards of a variant's own deck, such as roles, and not the game's."""
        return self._declared.deck is not None and bool(self._declared.title)

    @property
    def is_playable(self) -> bool:
        """Whether a variant lets its cards be used as though they were in a hand."""
        return self._declared.playable

    # Who knows its cards

    def is_seen_by(self, seat: int) -> bool:
        """Whether a seat may look at its cards. Seat 0 is an onlooker."""
        return bool(self._watchers >> seat & 1)

    @property
    def is_face_down(self) -> bool:
        """Whether nobody sees it."""
        return not self._watchers

    @property
    def is_private(self) -> bool:
        """Whether its owner sees it, and nobody else."""
        return self.owner is not None and self._watchers == 1 << self.owner

    @property
    def is_remembered(self) -> bool:
        """Whether a seat that cannot see it knows one of its cards."""
        return bool(self._memory)

    @property
    def kept_from(self) -> frozenset[int]:
        """The seats that, by ``never_known_to``, must never know its cards."""
        return self._declared.kept_from

    # Moving cards

    def move(self, card: C, to: "Zone[C]") -> None:
        """Put one card on top of another zone. Seats that see either zone learn which it was."""
        self.remove(card)
        to.append(card)
        if self._memory and to is not self:
            saw_move = self._watchers | to._watchers
            self._memory = memory.after_leaving(self._memory, card, saw_move, to._declared.holds)
        if to._watchers != EVERY_SEAT:
            to._note_top(self, self._watchers)

    def move_at(self, place: int, to: "Zone[C]", at: int | None = None) -> C:
        """Move the card at an index on top of a zone, or in ``at`` an index there. Returns it."""
        card, knowers = self._take(place, to)
        to.append(card)
        if to._watchers != EVERY_SEAT:
            to._note_top(self, knowers)
        if at is not None:
            to._sink_top(at)
        return card

    def move_all(self, to: "Zone[C]", *, turned: bool = False) -> None:
        """Put every card on top of another zone. What seats knew of them goes along."""
        if turned:
            self.turn_over()
        if to is self:
            return
        if to._watchers != EVERY_SEAT and self:
            if to._declared.deck != self._declared.deck:
                to._note_source(self, self._watchers)
            to._remember_pile(self)
        self._memory = ()
        to += self
        self.clear()

    def draw(self, to: "Zone[C]", count: int = 1) -> list[C]:
        """Move cards from the top, as many as there are up to ``count``, and return them."""
        cards = self[: -count - 1 : -1] if count > 0 else []
        if self._memory or self._watchers or self._declared.deck != to._declared.deck:
            for _ in cards:
                self.move_at(-1, to)
        else:  # Nobody knows these cards, so there is nothing to remember or forget.
            del self[len(self) - len(cards) :]
            to += cards
        return cards

    def deal(self, zones: Collection["Zone[C]"], each: int | None = None) -> None:
        """Give one card at a time round the zones: ``each`` to each, or until none is left."""
        count = len(self) if each is None else min(len(self), each * len(zones))
        if self._memory or self._watchers:
            order = list(zones)
            for number in range(count):
                self.move_at(-1, order[number % len(order)])
        else:
            cards = self[: -count - 1 : -1]
            del self[len(self) - count :]
            step, deck = len(zones), self._declared.deck
            for number, zone in enumerate(zones):
                zone += cards[number::step]
                if zone._declared.deck != deck:
                    zone._note_source(self, 0)

    def swap(self, other: "Zone[C]") -> None:
        """Exchange all the cards of two zones. What seats knew of them goes along."""
        aside: Zone[C] = type(self)()
        aside._declared, aside._watchers, aside._memory = self._declared, self._watchers, ()
        self.move_all(aside)
        other.move_all(self)
        aside.move_all(other)

    def turn_over(self) -> None:
        """Turn every two-ended card the other way up."""
        cards: list[Any] = self
        cards[:] = [card.turned() for card in cards]
        if self._memory:
            self._memory = memory.turned(self._memory)

    def turn_card(self, card: Any) -> None:
        """Turn one two-ended card the other way up. Seats that cannot see which lose track."""
        self[self.index(card)] = card.turned()
        if not self.is_ordered:
            self._memory = memory.after_leaving(self._memory, card, self._watchers, None)

    # Showing cards

    def expose(self) -> None:
        """Let everyone see this zone from now on."""
        if self._watchers != EVERY_SEAT:
            self._redeclare(usual_watchers=self._watchers)
        self._watchers, self._memory = EVERY_SEAT, ()

    def hide(self, seats: Iterable[int]) -> None:
        """Undo ``expose``. These seats remember the cards that are here now."""
        if self._declared.usual_watchers is not None:
            self._watchers = self._declared.usual_watchers
            self._redeclare(usual_watchers=None)
            self.show_all(seats)

    def show(self, card: C, seats: Iterable[int]) -> None:
        """Let some seats know that this card is here. The others learn only that they know one."""
        self._memory = memory.after_showing(self._memory, card, bits(seats) & ~self._watchers)

    def show_at(self, place: int, seats: Iterable[int]) -> None:
        """Let some seats look at the card at an index."""
        self.show(self[place], seats)

    def show_all(self, seats: Iterable[int]) -> None:
        """Let some seats look at the cards that are here now."""
        if lookers := bits(seats) & ~self._watchers:
            self._memory = memory.without(self._memory, lookers)
            self._remember(0, len(self), lookers)

    def never_known_to(self, *seats: int) -> Self:
        """State that these seats must never know a card here. ``plugin check`` tests it."""
        self._redeclare(kept_from=self._declared.kept_from.union(seats))
        return self

    def add_to_table(self, title: str, *, playable: bool) -> None:
        """Mark it as a zone that a variant has added. A game has no need of this."""
        self._redeclare(title=title, playable=playable, cards=(*self,))

    def _redeclare(self, **changes: Any) -> None:
        self._declared = copy(self._declared)
        vars(self._declared).update(changes)

    # The bookkeeping, which an ordered zone does by place

    def _take(self, place: int, to: "Zone[C]") -> tuple[C, int]:
        """Remove a card. Returns it with the seats that know which it is."""
        card = self.pop(place)
        if self._memory and to is not self:
            saw_move = self._watchers | to._watchers
            self._memory = memory.after_leaving(self._memory, card, saw_move, to._declared.holds)
        return card, self._watchers

    def _note_top(self, source: "Zone[C]", knowers: int) -> None:
        """The top card has just come from ``source``, and ``knowers`` know which it is."""
        if source._declared.deck != self._declared.deck:
            self._note_source(source, knowers)
        if losing_sight := knowers & ~self._watchers:
            self._remember(len(self) - 1, len(self), losing_sight)

    def _note_source(self, source: "Zone[C]", knowers: int) -> None:
        """A seat that misses a card coming from another deck cannot tell what each now has."""
        saw_move, mixed_with = knowers | self._watchers, self._declared.mixed_with
        if saw_move != EVERY_SEAT and (source.deck, saw_move) not in mixed_with:
            self._redeclare(mixed_with=mixed_with | {(source.deck, saw_move)})

    def _remember(self, start: int, stop: int, seats: int) -> None:
        self._memory += memory.of_cards(self[start:stop], seats)

    def _remember_pile(self, source: "Zone[C]") -> None:
        """All the cards of ``source`` are about to come."""
        if losing_sight := source._watchers & ~self._watchers:
            self._memory += memory.of_cards(source, losing_sight)
        if source._memory:
            self._memory += memory.without(source._memory, self._watchers)

    def _sink_top(self, place: int) -> None:
        self.insert(place, self.pop())

    def _show_remembered(self, real: "Zone[C]", bit: int) -> None:
        """Fill in, in a copy of ``real`` that is all ``HIDDEN``, what one seat remembers."""
        cards, self._memory = memory.known_to(real._memory, bit)
        self[: len(cards)] = cards
