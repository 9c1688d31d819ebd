"""A game that keeps its history: every position, every event and every line of its log."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any

from playmat.errors import IllegalMoveError, InputError
from playmat.kernel.chance import Shuffler, StackedDeck, read_cards
from playmat.kernel.events import Event, Journal
from playmat.kernel.game import Game, tidy
from playmat.kernel.rules import Rules
from playmat.kernel.spec import Setup
from playmat.records.narration import narrate

Record = dict[str, Any]

LOG_FORMAT = "playmat-log"
LOG_VERSION = 1
MOST_DECKS_WAITING = 2_500


class _Frame:
    """One position: the move that led to it, what that set off, and the talk since."""

    __slots__ = ("decks", "events", "state")

    def __init__(self, state: Rules[Any, Any], journal: Journal) -> None:
        self.state = state
        self.events = journal.events
        self.decks = journal.decks


class RecordedGame(Game):
    """A ``Game`` that can be saved, told, looked back on and taken back."""

    __slots__ = ("_frames", "_listeners", "_names", "_shuffler", "records", "seats")

    def __init__(
        self,
        setup: Setup,
        seed: int,
        seats: Sequence[str] = (),
        names: Sequence[str] = (),
        stacks: Sequence[StackedDeck] = (),
    ) -> None:
        journal = Journal()
        state = setup.deal(Shuffler(seed, dict(enumerate(stacks))), journal)
        super().__init__(setup, state)
        self.seats = list(seats) or ["human"] * setup.players
        """Who plays each seat, as ``--seats`` would say it."""
        self._names = list(names)
        self._shuffler = state._shuffler = Shuffler(seed)
        self._frames = [_Frame(state, journal)]
        self._listeners: list[Callable[[Sequence[Record]], None]] = []
        self.records: list[Record] = [self._header(), *self._consequences(journal)]
        """The lines of the game's log, the header first."""
        self._stack(stacks[state._shuffles :])

    @property
    def names(self) -> dict[int, str]:
        """What each seat is called."""
        given = {seat: " ".join(name.split()) for seat, name in enumerate(self._names, 1)}
        return {seat: given.get(seat) or f"Seat {seat}" for seat in self._state.seats}

    def play(self, move: Any) -> None:
        self._play(self._checked(move), ())

    def say(self, seat: int, remark: str) -> None:
        super().say(seat, remark)
        record = {"seat": seat, "say": tidy(remark)}
        self._frames[-1].events.append(Event("say", record))
        self._record([record])

    def undo(self, moves: int = 1) -> None:
        """Take moves back, with the talk that followed them. The log notes it."""
        if not 1 <= moves <= self.moves:
            raise IllegalMoveError(f"cannot take back {moves} of the {self.moves} moves made")
        del self._frames[-moves:]
        self._return_to_last_frame()
        self._record([{"undo": moves}])

    def at(self, moves: int) -> Game:
        """An independent, unrecorded copy of the game as it stood after so many moves."""
        state = self._frames[self._require_position(moves)].state
        return Game(self._setup, state._copy(), moves)

    def branch(self, moves: int) -> "RecordedGame":
        """A new game that begins as this one did. It reuses later shuffles if their cards match."""
        kept = self._frames[: self._require_position(moves) + 1]
        twin = RecordedGame(self._setup, self.seed, self.seats, self._names, _decks(kept[:1]))
        for frame in kept:
            for event in frame.events:
                if event.kind == "move":
                    twin._play(twin._checked(event.details["move"]), _decks([frame]))
                elif event.kind == "say":
                    twin.say(event.details["seat"], event.details["say"])
        twin._stack([*_decks(self._frames[moves + 1 :]), *self._upcoming()])
        return twin

    def events(self, seat: int | None, start: int = 0, stop: int | None = None) -> list[Record]:
        """What a seat (or with None, an onlooker who sees all) knows of what happened.

        The events of position n are move n, what it set off, and the talk before the next move.
        This gives those from position ``start`` up to, and not including, ``stop``.
        """
        if seat is not None:
            self._require_seat(seat)
        notation, names = self.spec.notation, self.names
        frames = self._frames[start:stop]
        return [narrate(event, seat, notation, names) for f in frames for event in f.events]

    def mover(self, move: int) -> int:
        """The seat that made the move of that number, counted from 1."""
        if not 1 <= move <= self.moves:
            raise InputError(f"there is no move {move}: {self.moves} have been made")
        return self._frames[move - 1].state.seat

    def position(self, seat: int | None, moves: int | None = None) -> Record:
        """A position as JSON data, filtered for a seat: by default, where the game stands."""
        moves = self.moves if moves is None else moves
        game = self if moves == self.moves else self.at(moves)
        view = game.view(seat)
        since = moves
        while since and seat is not None and self.mover(since) != seat:
            since -= 1
        events = self.events(seat, since, moves + 1)
        return {
            "game": self.spec.name,
            "moves": moves,
            "seat": game.seat,
            "you": seat,
            "legal": [str(move) for move in view.legal],
            "view": view.to_json(),
            "events": events[1:] if since and seat is not None else events,
            "result": None if game.result is None else game.result.to_json(),
        }

    def _play(self, move: Any, decks: Sequence[StackedDeck]) -> None:
        """Make a legal move. ``decks`` are the shuffles that it is known to have caused."""
        state, notation, seat = self._state, self.spec.notation, self._state.seat
        told = [
            {"seat": seat, "move": str(form), "does": notation.describe(state, form)}
            for form in (move, notation.mask(state, move))
        ]
        self._frames[-1].state = state._copy()
        journal = state._journal = Journal()
        journal.events.append(Event("move", told[0], told[1], 1 << seat))
        if decks:
            state._shuffler = Shuffler(self.seed, dict(enumerate(decks, state._shuffles)))
        self._legal = [move]
        try:
            super().play(move)
        except BaseException:  # A stacked deck that does not fit is found only in mid-move.
            self._return_to_last_frame()
            raise
        state._shuffler = self._shuffler
        self._frames.append(_Frame(state, journal))
        self._record([{"seat": seat, "move": str(move)}, *self._consequences(journal)])

    def _return_to_last_frame(self) -> None:
        frame = self._frames[-1]
        self._state = frame.state
        self._state._shuffler = self._shuffler
        self._legal = None
        self.moves = len(self._frames) - 1
        self.result = self._state.result
        self._last_talk = self.moves if any(e.kind == "say" for e in frame.events) else -1

    def _stack(self, stacks: Sequence[StackedDeck]) -> None:
        """Set decks by for the shuffles to come, after any that are waiting."""
        first = max(self._state._shuffles, max(self._shuffler.stacks, default=-1) + 1)
        if stacks and first + len(stacks) - self._state._shuffles > MOST_DECKS_WAITING:
            message = f"at most {MOST_DECKS_WAITING:,} decks can wait for their shuffles"
            raise InputError(message, code="too-large", place=stacks[-1].place)
        checked = [
            stack._replace(cards=tuple(map(str, read_cards(stack, self._state._cards))))
            for stack in stacks
        ]
        waiting = {**self._shuffler.stacks, **dict(enumerate(checked, first))}
        self._shuffler = self._state._shuffler = Shuffler(self.seed, waiting)
        self._record(
            [{"upcoming": list(s.cards)} | ({"whole": True} if s.whole else {}) for s in checked]
        )

    def _upcoming(self) -> list[StackedDeck]:
        stacks, done = self._shuffler.stacks, self._state._shuffles
        return [stack for number, stack in sorted(stacks.items()) if number >= done]

    def _ignored_decks(self, first: int) -> list[StackedDeck]:
        """The saved ``deck:`` lines that did not fit their shuffles, from number ``first`` on."""
        decks = [deck for frame in self._frames for deck in frame.decks]
        return [
            stack
            for number, stack in self._shuffler.stacks.items()
            if first <= number < len(decks) and not stack.whole
            if any(
                card not in ("?", real)
                for card, real in zip_longest(stack.cards, decks[number][: len(stack.cards)])
            )
        ]

    def _reseat(self, seats: Sequence[str], names: Sequence[str] = ()) -> None:
        """Note who plays from here on, if that has changed."""
        if list(seats) != self.seats or (names and list(names) != self._names):
            self.seats, self._names = list(seats), list(names) or self._names
            self._record([self._seating()])

    def _seating(self) -> Record:
        return {"seats": self.seats} | ({"names": self._names} if self._names else {})

    def _header(self) -> Record:
        return {
            "format": LOG_FORMAT,
            "version": LOG_VERSION,
            "game": self.spec.name,
            "rules_version": self._setup.rules_version,
            "players": self.players,
            "seed": self.seed,
            **self._seating(),
            "options": self.options.model_dump(mode="json"),
            "move_cap": self._setup.move_cap,
        }

    def _consequences(self, journal: Journal) -> list[Record]:
        decks: list[Record] = [{"deck": deck} for deck in journal.decks]
        return decks if self.result is None else [*decks, {"result": self.result.to_json()}]

    def _record(self, records: list[Record]) -> None:
        if records:
            self.records += records
            for listener in self._listeners:
                listener(records)

    def _require_position(self, moves: int) -> int:
        if not 0 <= moves <= self.moves:
            raise InputError(f"there is no position {moves}: they run from 0 to {self.moves}")
        return moves


def require_history(game: Game, purpose: str) -> RecordedGame:
    if not isinstance(game, RecordedGame):
        raise InputError(f"{purpose} needs a game made with record=True")
    return game


def _decks(frames: Iterable[_Frame]) -> list[StackedDeck]:
    return [StackedDeck(tuple(deck), whole=True) for frame in frames for deck in frame.decks]
