"""A game that keeps its history: every position, every event and every line of its log."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from playmat.errors import IllegalMoveError, InputError, UnreadableMoveError
from playmat.inputs import seed_json, whole_number
from playmat.kernel import (
    LONGEST_MOVE,
    Event,
    Game,
    GameSpec,
    Journal,
    Setup,
    StackedDeck,
    View,
    checked_move,
    copy_state,
    move_event,
    require_seat,
    require_unfinished,
    setup_of,
    tidy,
    view_for,
)
from playmat.logs.guesses import Marks, first_guesses, named_by, redo
from playmat.logs.history import Frame, History, Record, decks_of, seating_record, stacked
from playmat.logs.narration import copied, show_secrets, tell
from playmat.variants import resolve

LOG_FORMAT = "playmat-log"
LOG_VERSION = 3


class RecordedGame(Game):
    """A ``Game`` that can be saved, narrated, replayed and undone.

    A move, remark or undo that cannot be written to the game's open log is not made.
    """

    __slots__ = ("_history",)

    def __init__(
        self,
        setup: Setup,
        seed: int,
        seats: Sequence[str] = (),
        names: Sequence[str] = (),
        stacks: Sequence[StackedDeck] = (),
        marks: Marks | None = None,
    ) -> None:
        journal = Journal()
        state = setup.deal(stacked(seed, stacks, 0, 0), journal)
        super().__init__(setup, state)
        seats = list(seats) or ["human"] * setup.players
        if marks is None and setup.position is not None and setup.position.has_guesses:
            marks = {tuple(deck): range(len(deck)) for deck in journal.decks + journal.own_decks}
        self._history = history = History(Frame(state, journal), seed, seats, names, marks or {})
        if marks:
            history.frames[0].guesses = first_guesses(setup, state, journal, marks)
        history.write([self._header(), *self._deck_and_result_records(journal)])
        history.queue_decks([deck for deck in stacks if not deck.own][state.kernel.shuffles :])

    @property
    def records(self) -> list[Record]:
        """The lines of the game's log, the header first. They are copies, made each time."""
        records: list[Record] = copied(self._history.records)
        return records

    @property
    def seats(self) -> list[str]:
        """Who plays each seat: ``human``, a bot's name, or ``exec:COMMAND``."""
        return list(self._history.seats)

    @property
    def names(self) -> dict[int, str]:
        """What each seat is called."""
        given = {seat: " ".join(name.split()) for seat, name in enumerate(self._history.names, 1)}
        return {seat: given.get(seat) or f"Seat {seat}" for seat in self._state.seats}

    def parse_move(self, text: str) -> Any:
        text, unseen = str(text), self._history.unseen_moves.get(self.moves)
        if unseen is not None and tidy(text) == unseen[0]:
            text = unseen[1]
        # A move that names very many cards is longer than people may type, yet must be read back.
        if len(text) > LONGEST_MOVE:
            cards = sum(len(str(card)) + 1 for card in self._state.kernel.cards)
            if len(text) <= LONGEST_MOVE + cards:
                require_unfinished(self)
                words = text.lower().replace(",", " ").split()
                with suppress(UnreadableMoveError):
                    return self._setup.notation.parse(self._state, " ".join(words))
        return super().parse_move(text)

    def play(self, move: Any) -> None:
        history, state, notation = self._history, self._state, self._setup.notation
        decks, history.next_decks = history.next_decks, ()
        move, seat = checked_move(self, move), state.seat
        event = move_event(state, notation, move)
        history.frames[-1].state = copy_state(state)
        journal = state.kernel.start_journal()
        journal.events.append(event)
        if decks:
            kernel = state.kernel
            kernel.shuffler = stacked(self.seed, decks, kernel.shuffles, kernel.own_shuffles)
        self._legal = [move]
        try:
            super().play(move)
        except BaseException:  # A stacked deck that does not fit is found only in mid-move.
            self._return_to_last_frame()
            raise
        state.kernel.shuffler = history.shuffler
        text = event.details["move"]
        record = {"seat": seat, "move": text}
        if (unseen := history.unseen_moves.pop(self.moves - 1, None)) and unseen[1] == text:
            history.unseen_moves[self.moves - 1], record["seen"] = unseen, unseen[0]
        last, frame = history.frames[-1], Frame(state, journal)
        if history.marks:
            named = set() if "seen" in record else named_by(self._setup, last.state, move)
            again = partial(redo, last.state, move)
            frame.guesses = last.guesses.after(state, journal, history.marks, again, named)
        history.frames.append(frame)
        try:
            history.write([record, *self._deck_and_result_records(journal)])
        except Exception:
            history.frames.pop()
            self._return_to_last_frame()
            raise

    def say(self, seat: int, remark: str) -> None:
        seat = require_seat(self, seat)
        record, events = {"seat": seat, "say": tidy(remark)}, self._history.frames[-1].events
        before = self._state.remarks, self._last_talk
        super().say(seat, remark)
        events.append(Event("say", record))
        try:
            self._history.write([record])
        except Exception:
            events.pop()
            self._state.remarks, self._last_talk = before
            raise

    def undo(self, moves: int = 1) -> None:
        """Take moves back, with the talk that followed them. The log notes it."""
        moves = whole_number(moves, "the number of moves to take back")
        if not 1 <= moves <= self.moves:
            raise IllegalMoveError(f"cannot take back {moves} of the {self.moves} moves made")
        history = self._history
        people = [seat for seat, who in enumerate(history.seats, 1) if who == "human"]
        undone = history.frames[-moves - 1 :]
        del history.frames[-moves:]
        self._return_to_last_frame()
        try:
            history.write([{"undo": moves}])
        except Exception:
            history.frames += undone[1:]
            self._return_to_last_frame()
            raise
        history.shown_by_undo.append([seat for seat in people if show_secrets(undone, seat)])

    def at(self, moves: int) -> Game:
        """An independent, unrecorded copy of the game as it stood after so many moves."""
        moves = require_position(self, moves)
        return Game(self._setup, copy_state(self._history.frames[moves].state), moves)

    def branch(self, moves: int) -> "RecordedGame":
        """A new game that begins as this one did. It reuses later shuffles if their cards match."""
        history = self._history
        kept = history.frames[: require_position(self, moves) + 1]
        branch = RecordedGame(
            self._setup, self.seed, self.seats, history.names, decks_of(kept[:1]), history.marks
        )
        history_of(branch).unseen_moves = history.unseen_moves.copy()
        for frame in kept:
            for event in frame.events:
                if event.kind == "move":
                    seat, move = event.details["seat"], event.details["move"]
                    play_with_decks(branch, seat, move, decks_of([frame]))
                elif event.kind == "say":
                    branch.say(event.details["seat"], event.details["say"])
        later = [*decks_of(history.frames[moves + 1 :]), *history.queued_decks()]
        history_of(branch).queue_decks([deck for deck in later if not deck.own])
        return branch

    def events(self, seat: int | None, start: int = 0, stop: int | None = None) -> list[Record]:
        """What a seat (or with None, someone who sees all) knows of what happened.

        The events of position n are move n, what it caused, and the talk before the next move.
        This gives those from position ``start`` up to, and not including, ``stop``.
        """
        return events_for(self, None if seat is None else require_seat(self, seat), start, stop)

    def mover(self, move: int) -> int:
        """The seat that made the move of that number, counted from 1."""
        if not 1 <= move <= self.moves:
            raise InputError(f"there is no move {move}: {self.moves} have been made")
        return self._history.frames[move - 1].state.seat

    def position(self, seat: int | None, moves: int | None = None) -> Record:
        """A position as JSON data, filtered for a seat: by default, where the game stands."""
        seat = None if seat is None else require_seat(self, seat)
        moves = self.moves if moves is None else require_position(self, moves)
        return position_for(self, seat, moves)

    def view(self, seat: int | None) -> View[Any]:
        view = super().view(seat)
        if self._history.marks:
            view.guessed = guessed_cards(self, self.moves, view.you)
        return view

    def _return_to_last_frame(self) -> None:
        frames = self._history.frames
        frames[-1].state.kernel.shuffler = self._history.shuffler
        has_talk = any(event.kind == "say" for event in frames[-1].events)
        self._go_to(frames[-1].state, len(frames) - 1, has_talk=has_talk)

    def _header(self) -> Record:
        house_rules, position = self._setup.house_rules, self._setup.position
        return {
            "format": LOG_FORMAT,
            "version": LOG_VERSION,
            "game": self.spec.name,
            "rules_version": self._setup.rules_version,
            "players": self.players,
            **seed_json(self.seed),
            **seating_record(self._history.seats, self._history.names),
            **({"variants": list(self._setup.variants)} if self._setup.variants else {}),
            "options": self.options.model_dump(mode="json"),
            **({"house_rules": house_rules.to_json()} if house_rules else {}),
            **({"position": position.to_json()} if position else {}),
            "move_cap": self._setup.move_cap,
        }

    def _deck_and_result_records(self, journal: Journal) -> list[Record]:
        record = partial(self._history.deck_record, "deck")
        decks = [record(deck) for deck in journal.decks]
        decks += [record(deck) | {"own": True} for deck in journal.own_decks]
        return decks if self.result is None else [*decks, {"result": self.result.to_json()}]


def position_for(game: RecordedGame, viewer: int | None, moves: int) -> Record:
    """As ``game.position``, but the viewer may be ``ONLOOKER``."""
    setup, frame = setup_of(game), history_of(game).frames[moves]
    then = game if moves == game.moves else Game(setup, frame.state, moves)  # A view is a copy.
    view = view_for(then, viewer)
    view.guessed = guessed_cards(game, moves, viewer)
    since = moves
    while since and viewer and game.mover(since) != viewer:
        since -= 1
    events = events_for(game, viewer, since, moves + 1)
    has_owners = any(zone.owner == game.players for zone in frame.state.kernel.zones)
    rules = {
        "players": None if has_owners else game.players,
        "variants": list(setup.variants),
        "options": changed_options(setup),
    }
    position: Record = {
        "game": game.spec.name,
        **{key: value for key, value in rules.items() if value},
        "moves": moves,
        "seat": view.seat,
        "you": viewer,
        "legal": [str(move) for move in view.legal],
        "view": view.to_json(),
        "events": events[1:] if since and viewer else events,
        "result": None if then.result is None else then.result.to_json(),
    }
    if viewer is None or then is not game:  # Only a seat that plays on with guesses holds them.
        for zone in position["view"]["zones"].values():
            for card in zone.get("guessed", ()):
                zone["cards"].remove(card)
                if zone["owner"] is not None and zone["owner"] == position["seat"]:
                    position["legal"] = []
    return position


def changed_options(setup: Setup) -> Record:
    """The options that differ from the standard game's, as JSON data."""
    standard = _standard_options(setup.spec, setup.players)
    options = setup.options.model_dump(mode="json").items()
    return {key: value for key, value in options if key not in standard or value != standard[key]}


@lru_cache(maxsize=64)
def _standard_options(spec: GameSpec, players: int) -> Record:
    try:
        return resolve(spec, players).options.model_dump(mode="json")
    except InputError:  # A variant has allowed this number of players.
        return {}


def history_of(game: RecordedGame) -> History:
    return game._history  # noqa: SLF001  The accessor for Playmat's other modules.


def events_for(
    game: RecordedGame, viewer: int | None, start: int, stop: int | None
) -> list[Record]:
    """As ``game.events``, but the viewer may be ``ONLOOKER``."""
    notation, names, frames = setup_of(game).notation, game.names, history_of(game).frames
    positions = range(len(frames))[start:stop]
    return [event for n in positions for event in tell(frames, n, viewer, notation, names)]


def guessed_cards(
    game: RecordedGame, moves: int, viewer: int | None = None
) -> dict[str, list[Any]]:
    """By zone, the cards that a viewer sees after so many moves, and that are only guesses."""
    frame = history_of(game).frames[moves]
    return frame.guesses.seen_by(viewer, frame.state)


def rests_on_guesses(game: RecordedGame, seat: int | None, moves: int) -> bool:
    """Whether a seat's view after so many moves holds a card that Playmat guessed."""
    return bool(guessed_cards(game, moves, seat))


def undo_showed_cards(game: RecordedGame, seat: int) -> bool:
    """Whether the latest undo took back moves that had shown this person a card."""
    return any(seat in shown for shown in history_of(game).shown_by_undo[-1:])


def looked_ahead(game: RecordedGame) -> bool:
    """Whether any undo took back moves that had shown a person a card."""
    return any(history_of(game).shown_by_undo)


def play_with_decks(game: RecordedGame, seat: int, move: Any, decks: Sequence[StackedDeck]) -> None:
    """Make a move whose shuffles are known."""
    history_of(game).next_decks = decks
    game.play_as(seat, move)


def require_position(game: Game, moves: int) -> int:
    moves = whole_number(moves, "a position")
    if not 0 <= moves <= game.moves:
        raise InputError(f"there is no position {moves}: they run from 0 to {game.moves}")
    return moves


def require_history(game: Game, purpose: str) -> RecordedGame:
    if not isinstance(game, RecordedGame):
        raise InputError(f"{purpose} needs a game made with record=True")
    return game
