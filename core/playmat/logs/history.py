"""What a recorded game remembers: its positions, its log, and the decks that wait for a shuffle."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from itertools import zip_longest
from typing import Any

from playmat.errors import InputError
from playmat.kernel import (
    Journal,
    Rules,
    Shuffler,
    StackedDeck,
    outcomes_of,
    read_cards,
    set_shuffler,
    shuffles_made,
)
from playmat.logs.guesses import Guesses, Marks

Record = dict[str, Any]

MOST_DECKS_WAITING = 2_500
_NO_GUESSES = Guesses()


class Frame:
    """One position: the move that led to it, the events that it caused, and the talk since."""

    __slots__ = ("decks", "events", "guesses", "state")

    def __init__(self, state: Rules[Any, Any], journal: Journal) -> None:
        self.state = state
        self.events = journal.events
        self.decks = journal.decks
        self.guesses = _NO_GUESSES


class History:
    """The last frame holds the game's live state, and each earlier one a copy."""

    def __init__(
        self, first: Frame, seed: int, seats: Sequence[str], names: Sequence[str], marks: Marks
    ) -> None:
        self.frames = [first]
        self.seats, self.names = _checked(seats, names, first.state.players)
        self.marks = marks
        if marks:
            first.guesses = _NO_GUESSES.found_in(first.state, first.decks, marks)
        self.shown_by_undo: list[list[int]] = []
        """For each undo, the people to whom the undone moves had shown a card."""
        self.records: list[Record] = []
        self._copies: list[Record] | None = None
        self.listeners: list[Callable[[Sequence[Record]], None]] = []
        self.version = 0
        """How many moves and undos the log holds."""
        self.shuffler = Shuffler(seed)
        self.next_decks: Sequence[StackedDeck] = ()
        """The shuffles that the next move is known to cause, as when a log is read."""
        set_shuffler(first.state, self.shuffler)

    def add(self, frame: Frame, move: str) -> None:
        """Add the position that a move has led to."""
        if self.marks:
            last = self.frames[-1]
            still = last.guesses.without_named(move, last.state, frame.state)
            frame.guesses = still.found_in(frame.state, frame.decks, self.marks)
        self.frames.append(frame)

    def deck_record(self, kind: str, cards: Sequence[str]) -> Record:
        guessed = self.marks.get(tuple(cards)) if self.marks else None
        return {kind: list(cards)} | ({"guessed": list(guessed)} if guessed else {})

    def write(self, records: list[Record]) -> None:
        if records:
            self.records += records
            if self._copies is not None:
                self._copies += deepcopy(records)
            self.version += "move" in records[0] or "undo" in records[0]
            for listener in self.listeners:
                listener(records)

    def copied_records(self) -> list[Record]:
        """One list for callers, kept up from their first asking, and mended if they cut it."""
        if self._copies is None:
            self._copies = []
        if len(self._copies) != len(self.records):
            self._copies[:] = deepcopy(self.records)
        return self._copies

    def seating(self) -> Record:
        return {"seats": self.seats} | ({"names": self.names} if self.names else {})

    def reseat(self, seats: Sequence[str], names: Sequence[str] = ()) -> None:
        """Note who plays from here on, if that has changed."""
        if list(seats) != self.seats or (names and list(names) != self.names):
            self.seats, self.names = _checked(seats, names or self.names, len(self.seats))
            self.write([self.seating()])

    def queue_decks(self, decks: Sequence[StackedDeck]) -> None:
        """Queue decks for the shuffles to come, after any that are waiting."""
        state = self.frames[-1].state
        first = max(shuffles_made(state), max(self.shuffler.stacks, default=-1) + 1)
        if decks and first + len(decks) - shuffles_made(state) > MOST_DECKS_WAITING:
            message = f"at most {MOST_DECKS_WAITING:,} decks can wait for their shuffles"
            raise InputError(message, code="too-large", place=decks[-1].place)
        outcomes = outcomes_of(state)
        checked = [d._replace(cards=tuple(map(str, read_cards(d, outcomes)))) for d in decks]
        waiting = {**self.shuffler.stacks, **dict(enumerate(checked, first))}
        self.shuffler = Shuffler(self.shuffler.seed, waiting)
        set_shuffler(state, self.shuffler)
        self.write(
            [
                self.deck_record("upcoming", deck.cards) | ({"whole": True} if deck.whole else {})
                for deck in checked
            ]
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


def _checked(
    seats: Sequence[str], names: Sequence[str], players: int
) -> tuple[list[str], list[str]]:
    """Seats and names that a log can hold."""
    if len(seats) != players or not all(isinstance(seat, str) for seat in seats):
        raise InputError(f"the seats are {players} texts, not {seats!r:.60}", code="bad-seats")
    is_list = not isinstance(names, str) and all(isinstance(name, str) for name in names)
    if not is_list or len(names) > players:
        raise InputError(f"the names are a list of up to {players} texts, not {names!r:.60}")
    return list(seats), list(names)


def decks_of(frames: Iterable[Frame]) -> list[StackedDeck]:
    return [StackedDeck(tuple(deck), whole=True) for frame in frames for deck in frame.decks]
