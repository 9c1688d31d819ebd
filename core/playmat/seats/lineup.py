"""The one loop that drives every game: bots and programs move until a person is to."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from hashlib import sha256
from random import Random
from typing import TYPE_CHECKING, Any, Self

from playmat.errors import InputError, MoveError, SeatError, quoted
from playmat.kernel.bot import Bot
from playmat.kernel.game import Game, tidy
from playmat.kernel.result import Result
from playmat.kernel.talk import CLEAR
from playmat.records.recorded import RecordedGame, require_history
from playmat.seats.names import HUMAN, OBJECT, PROGRAM, canonical, fill, make_bot, split_list

if TYPE_CHECKING:
    from playmat.seats.program import Program

Seats = str | Bot[Any] | Sequence[str | Bot[Any]]

MOVE_TIMEOUT = 10.0


def run(game: Game, seats: Seats, *, move_timeout: float = MOVE_TIMEOUT) -> Result | None:
    """Let bots play until the game ends or a ``human`` seat is to move.

    ``seats`` are names as in ``--seats``, or ``Bot`` objects. The last fills the remaining seats.
    """
    with Lineup(game, seats, move_timeout) as lineup:
        if isinstance(game, RecordedGame):
            game._reseat(lineup.seats)
        lineup.advance()
    return game.result


def seat_list(seats: Seats) -> list[str | Bot[Any]]:
    if isinstance(seats, str):
        return list(split_list([seats]))
    entries: list[str | Bot[Any]] = list(seats) if isinstance(seats, Iterable) else [seats]
    for seat in entries:
        if not isinstance(seat, str | Bot):
            message = f"a seat is a name or a Bot object, not {seat!r:.60}"
            raise InputError(message, code="bad-seats")
    return entries


def seat_label(seat: str | Bot[Any]) -> str:
    return canonical(seat) if isinstance(seat, str) else OBJECT + type(seat).__name__


def bot_rng(seed: int, seat: int, moves: int) -> Random:
    """A bot's generator for one decision. The game's seed cannot be worked out from it."""
    return Random(int.from_bytes(sha256(f"{seed}/bot/{seat}/{moves}".encode()).digest()[:8]))


class Lineup:
    """Who plays each seat of one game. As a context, it starts and stops outside programs."""

    def __init__(self, game: Game, seats: Seats, move_timeout: float = MOVE_TIMEOUT) -> None:
        if not 0 < move_timeout <= 86_400:
            raise InputError(f"a move timeout is above 0 and at most a day, not {move_timeout}")
        entries = fill(seat_list(seats), game.players)
        self.game = game
        self.seats = [seat_label(entry) for entry in entries]
        self.humans = [seat for seat, label in enumerate(self.seats, 1) if label == HUMAN]
        self._timeout = move_timeout
        self._bots = {
            seat: entry if isinstance(entry, Bot) else make_bot(game.spec, entry)
            for seat, (entry, label) in enumerate(zip(entries, self.seats, strict=True), 1)
            if label != HUMAN and not label.startswith(PROGRAM)
        }
        self._talkers = [s for s, bot in self._bots.items() if type(bot).speak is not Bot.speak]
        self._programs: dict[int, Program] = {}
        self._running = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as started:
            for seat, label in enumerate(self.seats, 1):
                if label.startswith(PROGRAM):
                    self._programs[seat] = self._start(seat, label.removeprefix(PROGRAM))
                    started.callback(self._programs[seat].close)
            self._running = started.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._running.close()

    def advance(self) -> None:
        """Play on until a person is to move, or the game is over."""
        game = self.game
        while (seat := game.seat) is not None:
            if self._talkers and game._state.may_talk and game._last_talk != game.moves:
                self._talk(seat)
            if seat in self._bots:
                self._move(seat)
            elif seat in self._programs:
                self._programs[seat].move()
            else:
                return

    def _start(self, seat: int, command: str) -> "Program":
        from playmat.seats.program import Program  # Most games start no process.

        return Program(command, require_history(self.game, "an exec: seat"), seat, self._timeout)

    def _move(self, seat: int) -> None:
        game = self.game
        view, rng = game.view(seat), bot_rng(game.seed, seat, game.moves)
        try:
            move = self._bots[seat].choose(view, rng)
        except Exception as error:
            raise self._failure(seat, f"raised {type(error).__name__}: {error}") from error
        try:
            game.play(move)
        except MoveError as error:
            raise self._failure(seat, f"chose {quoted(move)}: {error}") from error

    def _talk(self, mover: int) -> None:
        """The other bots all speak at once: none hears this round before it has had its say."""
        speeches = [(seat, self._speech(seat)) for seat in self._talkers if seat != mover]
        for seat, remarks in speeches:
            for remark in remarks:
                try:
                    self.game.say(seat, remark)
                except MoveError as error:
                    raise self._failure(seat, f"said {quoted(remark)}: {error}") from error

    def _speech(self, seat: int) -> list[str]:
        """What a bot has to say to make the remarks that it stands by its only ones."""
        view = self.game.view(seat)
        standing = {remark.text: remark.subject for remark in view.remarks if remark.seat == seat}
        try:
            wanted = list(self._bots[seat].speak(view))
            if standing.keys() == set(wanted):
                return []
            wanted = sorted(set(map(tidy, wanted)))
        except Exception as error:
            raise self._failure(seat, f"raised {type(error).__name__}: {error}") from error
        subjects = {text.partition(" ")[2] for text in wanted}
        dropped = [subject for subject in standing.values() if subject not in subjects]
        if "" in dropped:  # Only a bare clear withdraws a remark with no subject, and it takes all.
            return [CLEAR, *wanted]
        news = [text for text in wanted if text not in standing]
        return [f"{CLEAR} {subject}" for subject in dropped] + news

    def _failure(self, seat: int, what: str) -> SeatError:
        return SeatError(
            f"seat {seat} ({self.seats[seat - 1]}), at move {self.game.moves + 1}, {what}"
        )
