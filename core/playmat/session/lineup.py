"""The game loop: bots and programs move until it is a person's move."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from playmat.bots import (
    HUMAN,
    OBJECT,
    PROGRAM,
    bot_from_file,
    bot_rng,
    canonical,
    fill_seats,
    is_bot_file,
    make_bot,
)
from playmat.errors import InputError, MoveError, PlaymatError, SeatError
from playmat.inputs import split_list
from playmat.kernel import (
    CLEAR,
    Bot,
    Game,
    Result,
    setup_of,
    shortcut_of,
    state_of,
    talked_since_last_move,
    tidy,
)
from playmat.logs import Record, RecordedGame, history_of, require_history
from playmat.session.failures import WITHHELD, SeatFailureError, raised, refused

if TYPE_CHECKING:
    from playmat.session.program import Program

Seats = str | Bot[Any] | Sequence[str | Bot[Any]]

MOVE_TIMEOUT = 10.0


def run(game: Game, seats: Seats, *, move_timeout: float = MOVE_TIMEOUT) -> Result | None:
    """Let bots play until the game ends or a ``human`` seat is to move.

    ``seats`` are names, such as ``human,expert``, or ``Bot`` objects. The last fills the rest.
    """
    with Lineup(game, seats, move_timeout) as lineup:
        if isinstance(game, RecordedGame):
            history_of(game).reseat(lineup.seats)
        lineup.advance()
    return game.result


def seat_list(seats: Seats) -> list[str | Bot[Any]]:
    if isinstance(seats, str):
        return list(split_list(seats))
    entries: list[str | Bot[Any]] = list(seats) if isinstance(seats, Iterable) else [seats]
    for seat in entries:
        if not isinstance(seat, str | Bot):
            message = f"a seat is a name or a Bot object, not {seat!r:.60}"
            raise InputError(message, code="bad-seats")
    return entries


def seat_label(seat: str | Bot[Any]) -> str:
    return canonical(seat) if isinstance(seat, str) else OBJECT + type(seat).__name__


def check_timeout(seconds: float) -> float:
    if not 0 < seconds <= 86_400:
        raise InputError(f"a move timeout is above 0 and at most a day, not {seconds}")
    return seconds


class Lineup:
    """Who plays each seat of one game. As a context, it starts and stops outside programs."""

    def __init__(self, game: Game, seats: Seats, move_timeout: float = MOVE_TIMEOUT) -> None:
        self.game, self._timeout = game, check_timeout(move_timeout)
        self.seats: list[str] = []
        self.humans: list[int] = []
        self._bots: dict[int, Bot[Any]] = {}
        self._programs: dict[int, Program] = {}
        for seat, entry in enumerate(fill_seats(seat_list(seats), game.players), 1):
            self.seats.append(label := seat_label(entry))
            if not isinstance(entry, str):
                self._bots[seat] = entry
            elif label == HUMAN:
                self.humans.append(seat)
            elif is_bot_file(label):
                self._bots[seat] = bot_from_file(entry)
            elif not label.startswith(PROGRAM):
                self._bots[seat] = make_bot(setup_of(game), entry)
        self._shortcuts = {seat: shortcut_of(bot) for seat, bot in self._bots.items()}
        self._talkers = [s for s, bot in self._bots.items() if type(bot).speak is not Bot.speak]
        self._running = ExitStack()

    def __enter__(self) -> Self:
        try:
            for seat, label in enumerate(self.seats, 1):
                if label.startswith(PROGRAM):
                    self._start(seat, label.removeprefix(PROGRAM))
        except BaseException:
            self._running.close()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._running.close()

    def play(self, seat: int, move: Any) -> None:
        """Make a seat's move. A ``MoveError`` leaves the game unchanged."""
        self.game.play_as(seat, move)

    def legal_moves(self, seat: int) -> list[Any]:
        """A seat's own moves: none, unless it is to move."""
        return self.game.legal_moves() if self.game.seat == seat else self.game.view(seat).legal

    def say(self, seat: int, remark: str) -> None:
        self.game.say(seat, remark)

    def step(self) -> bool:
        """Let the bots talk, and one bot or program move. False if none is to move."""
        game = self.game
        if (seat := game.seat) is None:
            return False
        if seat in self.humans:  # A bot need not wait for a person who chooses at the same time.
            seat = next((s for s in game.seats_to_move if s not in self.humans), seat)
        if self._talkers and state_of(game).may_talk and not self._bots_have_talked():
            self._talk(seat)
        try:
            if seat in self._bots:
                self._move(seat)
            elif seat in self._programs:
                self._ask_program(seat)
            else:
                return False
        except SeatFailureError as failure:
            raise self._told(seat, failure) from failure
        except (PlaymatError, OSError):
            raise
        except Exception as error:
            if not self.humans:
                raise
            message = f"the game raised {type(error).__name__} at seat {seat}'s move"
            raise PlaymatError(f"{message}. {WITHHELD}", code="internal") from error
        return True

    def advance(self) -> None:
        """Play on until a person is to move, or the game is over."""
        while self.step():
            pass

    def _start(self, seat: int, command: str) -> None:
        from playmat.session.program import Program, greeting_for  # Most games start no process.

        require_history(self.game, "an exec: seat")
        self._programs[seat] = Program(command, greeting_for(self.game, seat), self._timeout)
        self._running.callback(self._stop, seat)

    def _ask_program(self, seat: int) -> None:
        play, say = partial(self.game.play_as, seat), partial(self.say, seat)
        self._programs[seat].move(self._position(seat) | {"seat": seat}, play, say)

    def _stop(self, seat: int) -> None:
        last_position = None
        try:
            if self.game.result is not None:
                last_position = self._position(seat)
        finally:
            self._programs[seat].close(last_position)

    def _position(self, seat: int) -> Record:
        return require_history(self.game, "an exec: seat").position(seat)

    def _move(self, seat: int) -> None:
        game, move = self.game, None
        if shortcut := self._shortcuts[seat]:
            state = state_of(game)
            legal = game.legal_moves() if state.seat == seat else self.legal_moves(seat)
            try:
                move = shortcut(state, legal)
            except (Exception, SystemExit) as error:
                raise raised(error) from error
        if move is None:
            view, rng = game.view(seat), bot_rng(game.seed, seat, game.moves)
            try:
                move = self._bots[seat].choose(view, rng)
            except (Exception, SystemExit) as error:
                raise raised(error) from error
        try:
            game.play_as(seat, move)
        except MoveError as error:
            raise refused("chose", move, error) from error

    def _bots_have_talked(self) -> bool:
        """Whether this position has had its round of talk, perhaps before the game was saved."""
        game = self.game
        if not talked_since_last_move(game) or not isinstance(game, RecordedGame):
            return False
        events = game.events(None, game.moves)
        return any(event["kind"] == "say" and event["seat"] in self._talkers for event in events)

    def _talk(self, mover: int) -> None:
        """Let the other bots talk. All are asked before any remark of this round is made."""
        changes = [(seat, self._remark_changes(seat)) for seat in self._talkers if seat != mover]
        for seat, remarks in changes:
            for remark in remarks:
                try:
                    self.game.say(seat, remark)
                except MoveError as error:
                    raise self._told(seat, refused("said", remark, error)) from error

    def _remark_changes(self, seat: int) -> list[str]:
        """What a bot must say to turn its standing remarks into those that ``speak`` returns."""
        view = self.game.view(seat)
        standing = {remark.text: remark.subject for remark in view.remarks if remark.seat == seat}
        try:
            wanted = list(self._bots[seat].speak(view))
            if standing.keys() == set(wanted):
                return []
            wanted = sorted(set(map(tidy, wanted)))
        except (Exception, SystemExit) as error:
            raise self._told(seat, raised(error)) from error
        subjects = {text.partition(" ")[2] for text in wanted}
        dropped = [subject for subject in standing.values() if subject not in subjects]
        if "" in dropped:  # Only a bare clear withdraws a remark with no subject, and it takes all.
            return [CLEAR, *wanted]
        added = [text for text in wanted if text not in standing]
        return [f"{CLEAR} {subject}" for subject in dropped] + added

    def _told(self, seat: int, failure: SeatFailureError) -> SeatError:
        """The one way out for a seat's failure. People at the table hear only what is public."""
        who = f"seat {seat} ({self.seats[seat - 1]})"
        if seat in self._bots:
            who += f", at move {self.game.moves + 1},"
        is_open = not self.humans or failure.public == failure.detail
        error = SeatError(f"{who} {failure.detail if is_open else f'{failure.public}. {WITHHELD}'}")
        error.seat = seat
        return error
