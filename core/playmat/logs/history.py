"""What a recorded game remembers: its positions, its log, and the decks that wait for a shuffle."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any

from playmat.errors import InputError
from playmat.kernel import (
    Journal,
    Rules,
    Shuffler,
    StackedDeck,
    cards_of,
    read_cards,
    set_shuffler,
    shuffles_made,
)

Record = dict[str, Any]

MOST_DECKS_WAITING = 2_500


class Frame:
    """One position: the move that led to it, the events that it caused, and the talk since."""

    __slots__ = ("decks", "events", "state")

    def __init__(self, state: Rules[Any, Any], journal: Journal) -> None:
        self.state = state
        self.events = journal.events
        self.decks = journal.decks


class History:
    """The last frame holds the game's live state, and each earlier one a copy."""

    def __init__(self, first: Frame, seed: int, seats: list[str], names: list[str]) -> None:
        self.frames = [first]
        self.seats, self.names = seats, names
        self.records: list[Record] = []
        self.listeners: list[Callable[[Sequence[Record]], None]] = []
        self.version = 0
        """How many moves and undos the log holds."""
        self.shuffler = Shuffler(seed)
        self.next_decks: Sequence[StackedDeck] = ()
        """The shuffles that the next move is known to cause, as when a log is read."""
        set_shuffler(first.state, self.shuffler)

    def write(self, records: list[Record]) -> None:
        if records:
            self.records += records
            self.version += "move" in records[0] or "undo" in records[0]
            for listener in self.listeners:
                listener(records)

    def seating(self) -> Record:
        return {"seats": self.seats} | ({"names": self.names} if self.names else {})

    def reseat(self, seats: Sequence[str], names: Sequence[str] = ()) -> None:
        """Note who plays from here on, if that has changed."""
        if list(seats) != self.seats or (names and list(names) != self.names):
            self.seats, self.names = list(seats), list(names) or self.names
            self.write([self.seating()])

    def queue_decks(self, decks: Sequence[StackedDeck]) -> None:
        """Queue decks for the shuffles to come, after any that are waiting."""
        state = self.frames[-1].state
        first = max(shuffles_made(state), max(self.shuffler.stacks, default=-1) + 1)
        if decks and first + len(decks) - shuffles_made(state) > MOST_DECKS_WAITING:
            message = f"at most {MOST_DECKS_WAITING:,} decks can wait for their shuffles"
            raise InputError(message, code="too-large", place=decks[-1].place)
        checked = [d._replace(cards=tuple(map(str, read_cards(d, cards_of(state))))) for d in decks]
        waiting = {**self.shuffler.stacks, **dict(enumerate(checked, first))}
        self.shuffler = Shuffler(self.shuffler.seed, waiting)
        set_shuffler(state, self.shuffler)
        self.write(
            [{"upcoming": list(d.cards)} | ({"whole": True} if d.whole else {}) for d in checked]
        )

    def queued_decks(self) -> list[StackedDeck]:
        done = shuffles_made(self.frames[-1].state)
        return [deck for number, deck in sorted(self.shuffler.stacks.items()) if number >= done]

    def ignored_a_deck(self, first: int) -> bool:
        """Whether a queued ``deck:`` line did not fit its shuffle, from shuffle ``first`` on."""
        decks = [deck for frame in self.frames for deck in frame.decks]
        return any(
            card not in ("?", real)
            for number, stack in self.shuffler.stacks.items()
            if first <= number < len(decks) and not stack.whole
            for card, real in zip_longest(stack.cards, decks[number][: len(stack.cards)])
        )


def decks_of(frames: Iterable[Frame]) -> list[StackedDeck]:
    return [StackedDeck(tuple(deck), whole=True) for frame in frames for deck in frame.decks]
