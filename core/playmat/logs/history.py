"""What a recorded game remembers: its positions, its log, and the decks that wait for a shuffle."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any

from playmat.errors import InputError
from playmat.kernel import Journal, Rules, Shuffler, StackedDeck, read_cards
from playmat.logs.guesses import Guesses, Marks

Record = dict[str, Any]

MOST_DECKS_WAITING = 2_500
_NO_GUESSES = Guesses()


class Frame:
    """One position: the move that led to it, the events that it caused, and the talk since."""

    __slots__ = ("decks", "events", "guesses", "own_decks", "state")

    def __init__(self, state: Rules[Any, Any], journal: Journal) -> None:
        self.state = state
        self.events = journal.events
        self.decks, self.own_decks = journal.decks, journal.own_decks
        self.guesses = _NO_GUESSES


class History:
    """The last frame holds the game's live state, and each earlier one a copy."""

    def __init__(
        self, first: Frame, seed: int, seats: Sequence[str], names: Sequence[str], marks: Marks
    ) -> None:
        self.frames = [first]
        self.seats, self.names = _checked(seats, names, first.state.players)
        self.marks = marks
        self.unseen_moves: dict[int, tuple[str, str]] = {}
        """By the moves before it, a move with ``?`` for cards that nobody saw, and the guess."""
        self.shown_by_undo: list[list[int]] = []
        """For each undo, the people to whom the undone moves had shown a card."""
        self.records: list[Record] = []
        self.listeners: list[Callable[[Sequence[Record]], None]] = []
        """They get each new run of lines. Only the first, which saves them, may fail."""
        self.version = 0
        """How many moves and undos the log holds."""
        self.shuffler = Shuffler(seed)
        self.next_decks: Sequence[StackedDeck] = ()
        """The shuffles that the next move is known to cause, as when a log is read."""
        first.state.kernel.shuffler = self.shuffler

    def deck_record(self, kind: str, cards: Sequence[str]) -> Record:
        guessed = self.marks.get(tuple(cards)) if self.marks else None
        return {kind: list(cards)} | ({"guessed": list(guessed)} if guessed else {})

    def write(self, records: list[Record]) -> None:
        """Add lines to the log. If a listener raises, they are taken out again."""
        if not records:
            return
        version = self.version
        self.records += records
        self.version += "move" in records[0] or "undo" in records[0]
        try:
            for listener in self.listeners:
                listener(records)
        except Exception:
            del self.records[-len(records) :]
            self.version = version
            raise

    def reseat(self, seats: Sequence[str], names: Sequence[str] = ()) -> None:
        """Note who plays from here on, if that has changed. A finished game never changes."""
        seats, names = _checked(seats, names or self.names, len(self.seats))
        if (seats, names) != (self.seats, self.names) and self.frames[-1].state.result is None:
            self.write([seating_record(seats, names)])
            self.seats, self.names = seats, names

    def queue_decks(self, decks: Sequence[StackedDeck]) -> None:
        """Queue decks for the shuffles to come, after any that are waiting."""
        state = self.frames[-1].state
        first = max(state.kernel.shuffles, max(self.shuffler.stacks, default=-1) + 1)
        if decks and first + len(decks) - state.kernel.shuffles > MOST_DECKS_WAITING:
            message = f"at most {MOST_DECKS_WAITING:,} decks can wait for their shuffles"
            raise InputError(message, code="too-large", place=decks[-1].place)
        outcomes = state.kernel.outcomes
        checked = [d._replace(cards=tuple(map(str, read_cards(d, outcomes)))) for d in decks]
        waiting = {**self.shuffler.stacks, **dict(enumerate(checked, first))}
        self.write(
            [
                self.deck_record("upcoming", deck.cards) | ({"whole": True} if deck.whole else {})
                for deck in checked
            ]
        )
        state.kernel.shuffler = self.shuffler = Shuffler(self.shuffler.seed, waiting)

    def queued_decks(self) -> list[StackedDeck]:
        done = self.frames[-1].state.kernel.shuffles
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


def seating_record(seats: list[str], names: list[str]) -> Record:
    return {"seats": seats} | ({"names": names} if names else {})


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
    return [
        StackedDeck(tuple(deck), whole=True, own=own)
        for frame in frames
        for own, decks in ((False, frame.decks), (True, frame.own_decks))
        for deck in decks
    ]


def stacked(seed: int, decks: Sequence[StackedDeck], shuffles: int, own_shuffles: int) -> Shuffler:
    """A shuffler that gives these decks next, after so many shuffles of each kind."""
    games = enumerate([deck for deck in decks if not deck.own], shuffles)
    own = enumerate([deck for deck in decks if deck.own], own_shuffles)
    return Shuffler(seed, dict(games) | {-1 - number: deck for number, deck in own})
