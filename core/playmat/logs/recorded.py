"""A game that keeps its history: every position, every event and every line of its log."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from playmat.errors import IllegalMoveError, InputError, UnreadableMoveError
from playmat.kernel import (
    HIDDEN,
    LONGEST_MOVE,
    ONLOOKER,
    Event,
    Game,
    Journal,
    Setup,
    Shuffler,
    StackedDeck,
    cards_of,
    checked_move,
    copy_state,
    move_event,
    narrate,
    require_seat,
    require_unfinished,
    sees,
    set_shuffler,
    setup_of,
    shuffles_made,
    start_journal,
    tidy,
    zones_of,
)
from playmat.logs.guesses import Marks, guesses_by_zone, key
from playmat.logs.history import Frame, History, Record, decks_of
from playmat.variants import logged_options
from playmat.whole_numbers import seed_json, whole_number

LOG_FORMAT = "playmat-log"
LOG_VERSION = 2
"""Only a log with house rules needs version 2. Any other is written as version 1."""


class RecordedGame(Game):
    """A ``Game`` that can be saved, narrated, replayed and undone."""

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
        state = setup.deal(Shuffler(seed, dict(enumerate(stacks))), journal)
        super().__init__(setup, state)
        seats = list(seats) or ["human"] * setup.players
        self._history = history = History(Frame(state, journal), seed, seats, names, marks or {})
        history.write([self._header(), *self._deck_and_result_records(journal)])
        history.queue_decks(stacks[shuffles_made(state) :])

    @property
    def records(self) -> list[Record]:
        """A copy of the lines of the game's log, the header first."""
        return [_copied(record) for record in self._history.records]

    @property
    def seats(self) -> list[str]:
        """Who plays each seat: ``human``, a bot's name, or ``exec:COMMAND``."""
        return list(self._history.seats)

    @seats.setter
    def seats(self, seats: list[str]) -> None:
        self._history.reseat(seats)

    @property
    def names(self) -> dict[int, str]:
        """What each seat is called."""
        given = {seat: " ".join(name.split()) for seat, name in enumerate(self._history.names, 1)}
        return {seat: given.get(seat) or f"Seat {seat}" for seat in self._state.seats}

    def parse_move(self, text: str) -> Any:
        text = str(text)
        # A move that names very many cards is longer than people may type, yet must be read back.
        if len(text) > LONGEST_MOVE:
            cards = sum(len(str(card)) + 1 for card in cards_of(self._state))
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
        journal = start_journal(state)
        journal.events.append(event)
        if decks:
            set_shuffler(state, Shuffler(self.seed, dict(enumerate(decks, shuffles_made(state)))))
        self._legal = [move]
        try:
            super().play(move)
        except BaseException:  # A stacked deck that does not fit is found only in mid-move.
            self._return_to_last_frame()
            raise
        set_shuffler(state, history.shuffler)
        history.add(Frame(state, journal), str(move))
        history.write([{"seat": seat, "move": str(move)}, *self._deck_and_result_records(journal)])

    def say(self, seat: int, remark: str) -> None:
        seat = require_seat(self, seat)
        super().say(seat, remark)
        record = {"seat": seat, "say": tidy(remark)}
        self._history.frames[-1].events.append(Event("say", record))
        self._history.write([record])

    def undo(self, moves: int = 1) -> None:
        """Take moves back, with the talk that followed them. The log notes it."""
        moves = whole_number(moves, "the number of moves to take back")
        if not 1 <= moves <= self.moves:
            raise IllegalMoveError(f"cannot take back {moves} of the {self.moves} moves made")
        people = [seat for seat, who in enumerate(self._history.seats, 1) if who == "human"]
        undone = self._history.frames[-moves - 1 :]
        self._history.shown_by_undo.append([seat for seat in people if _show_cards(undone, seat)])
        del self._history.frames[-moves:]
        self._return_to_last_frame()
        self._history.write([{"undo": moves}])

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
        for frame in kept:
            for event in frame.events:
                if event.kind == "move":
                    seat, move = event.details["seat"], event.details["move"]
                    play_with_decks(branch, seat, move, decks_of([frame]))
                elif event.kind == "say":
                    branch.say(event.details["seat"], event.details["say"])
        later = [*decks_of(history.frames[moves + 1 :]), *history.queued_decks()]
        history_of(branch).queue_decks(later)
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
        game = self if moves == self.moves else self.at(moves)
        view = game.view(seat)
        since = moves
        while since and seat is not None and self.mover(since) != seat:
            since -= 1
        events = self.events(seat, since, moves + 1)
        position: Record = {
            "game": self.spec.name,
            "moves": moves,
            "seat": view.seat,
            "you": seat,
            "legal": [str(move) for move in view.legal],
            "view": view.to_json(),
            "events": events[1:] if since and seat is not None else events,
            "result": None if game.result is None else game.result.to_json(),
        }
        for zone, cards in guessed_cards(self, moves, seat).items():
            position["view"]["zones"][zone]["guessed"] = sorted(map(str, cards))
        return position

    def _return_to_last_frame(self) -> None:
        frames = self._history.frames
        set_shuffler(frames[-1].state, self._history.shuffler)
        has_talk = any(event.kind == "say" for event in frames[-1].events)
        self._go_to(frames[-1].state, len(frames) - 1, has_talk=has_talk)

    def _header(self) -> Record:
        house_rules = self._setup.house_rules
        return {
            "format": LOG_FORMAT,
            "version": LOG_VERSION if house_rules else 1,
            "game": self.spec.name,
            "rules_version": self._setup.rules_version,
            "players": self.players,
            **seed_json(self.seed),
            **self._history.seating(),
            "options": logged_options(self._setup),
            **({"house_rules": house_rules.to_json()} if house_rules else {}),
            "move_cap": self._setup.move_cap,
        }

    def _deck_and_result_records(self, journal: Journal) -> list[Record]:
        decks = [self._history.deck_record("deck", deck) for deck in journal.decks]
        return decks if self.result is None else [*decks, {"result": self.result.to_json()}]


def history_of(game: RecordedGame) -> History:
    return game._history  # noqa: SLF001  The accessor for Playmat's other modules.


def events_for(
    game: RecordedGame, viewer: int | None, start: int, stop: int | None
) -> list[Record]:
    """As ``game.events``, but the viewer may be ``ONLOOKER``."""
    notation, names, frames = setup_of(game).notation, game.names, history_of(game).frames
    told = []
    for moves in range(len(frames))[start:stop]:
        for event in frames[moves].events:
            if frames[moves].guesses and event.kind not in ("move", "say"):
                told.append(_narrate_with_guesses(game, moves, event, viewer))
            else:
                told.append(narrate(event, viewer, notation, names))
    return [_copied(event) for event in told]


def _narrate_with_guesses(
    game: RecordedGame, moves: int, event: Event, viewer: int | None
) -> Record:
    """A secret card that was guessed is told as unknown, and one that came up openly as a guess."""
    notation, names, details = setup_of(game).notation, game.names, event.seen_by(viewer)
    if event.masked is not None or event.by_seat:
        zones = guessed_cards(game, moves).values()
        guessed = Counter(str(card) for cards in zones for card in cards)
        if not any(card in guessed for card in details.get("cards", ())):
            return narrate(event, viewer, notation, names)
        cards = [str(HIDDEN) if card in guessed else card for card in details["cards"]]
        return narrate(Event(event.kind, {**details, "cards": cards}), viewer, notation, names)
    told = narrate(event, viewer, notation, names)
    before, now = (
        {key(card) for cards in guessed_cards(game, n, ONLOOKER).values() for card in cards}
        for n in (max(moves - 1, 0), moves)
    )
    if now - before or (now and not moves):
        told |= {"text": told["text"].removesuffix(".") + " (a guess).", "guessed": True}
    return told


def guessed_cards(
    game: RecordedGame, moves: int, viewer: int | None = None
) -> dict[str, list[Any]]:
    """By zone, the cards that a viewer sees after so many moves, and that are only guesses."""
    frame = history_of(game).frames[moves]
    guessed = guesses_by_zone(frame.state, frame.guesses)
    if viewer is None or not guessed:
        return guessed
    seen = [zone.name for zone in zones_of(frame.state) if sees(viewer, zone)]
    return {zone: cards for zone, cards in guessed.items() if zone in seen}


def rests_on_guesses(game: RecordedGame, seat: int | None, moves: int) -> bool:
    """Whether a seat's view after so many moves holds a card that Playmat guessed."""
    return bool(guessed_cards(game, moves, seat))


def undo_showed_cards(game: RecordedGame, seat: int) -> bool:
    """Whether the latest undo took back moves that had shown this person a card."""
    return any(seat in shown for shown in history_of(game).shown_by_undo[-1:])


def looked_ahead(game: RecordedGame) -> bool:
    """Whether any undo took back moves that had shown a person a card."""
    return any(history_of(game).shown_by_undo)


def _show_cards(frames: Sequence[Frame], seat: int) -> bool:
    """Whether a seat sees a card or a secret choice that it did not know in the first position."""

    def known(frame: Frame) -> Counter[str]:
        zones = zones_of(copy_state(frame.state, seat))
        return Counter(key(card) for zone in zones for card in zone if card is not HIDDEN)

    at_first = known(frames[0])
    revealed = any(event.kind == "choice-revealed" for f in frames[1:] for event in f.events)
    return revealed or any(known(frame) - at_first for frame in frames[1:])


def _copied(data: Any) -> Any:
    """A copy of JSON data, so that no caller can change the history."""
    if isinstance(data, dict):
        return {name: _copied(value) for name, value in data.items()}
    return [_copied(item) for item in data] if isinstance(data, list) else data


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
