"""One table: a session, its log and its keys, and what its people have asked of each other."""

from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from playmat import IllegalMoveError, PlaymatError, RecordedGame, Session
from playmat.bots import HUMAN, OBJECT, is_program, runs_outside_code
from playmat.display import outcome
from playmat.kernel import setup_of
from playmat.logs import Record, fresh_log_path, history_of, new_log, remember, reopen_log
from playmat.session import MOVE_TIMEOUT, attach_observers, seed_or_new
from playmat_web.protocol import RefusedError
from playmat_web.seating import checked_name
from playmat_web.store import Store, TableRecord, write_record


class Undo(NamedTuple):
    """A seat's wish to take back its last move, and the seats that agree."""

    wish: str
    """Its name, so that a late answer to it cannot pass for an answer to another."""
    seat: int
    agreed: frozenset[int]


class ServedTable:
    """It never waits for a person, and knows nothing of networks. Use it from one thread."""

    session: Session

    def __init__(
        self,
        record: TableRecord,
        store: Store,
        warn: Callable[[str], None],
        move_timeout: float = MOVE_TIMEOUT,
    ) -> None:
        self.record, self.warn = record, warn
        self.log: Path | None = None
        self.number = 0
        """Which of this table's games is being played, from 1."""
        self.undo: Undo | None = None
        self.want_rematch: set[int] = set()
        self.problem = ""
        """Why the bots have stopped, in words that anyone may read."""
        self.retell_from = 0
        """The first position whose events may differ from those that the clients were sent."""
        self._wishes = 0
        self._store, self._move_timeout = store, move_timeout
        self._logging, self._seated = ExitStack(), ExitStack()

    @property
    def game(self) -> RecordedGame:
        return self.session.game

    @property
    def version(self) -> int:
        return self.record.first_version + self.session.version

    def begin(self, game: RecordedGame, log: Path | None, *, force: bool = False) -> None:
        """Play a game here, into a new log. If that fails, the table keeps the game that it had."""
        record = self.record.model_copy(update={"title": game.spec.title, "outcome": ""})
        if self.number:
            record.first_version = self.version + 1
        with ExitStack() as logging, ExitStack() as seated:
            session = seated.enter_context(self._session(game, game.seats))
            if log is not None:
                logging.enter_context(new_log(game, log, force=force, warn=self.warn))
                write_record(log, record)
                self._store.add_log(record.table, log)
                remember(log)
            self.close()
            self._logging, self._seated = logging.pop_all(), seated.pop_all()
        self.session, self.record, self.log, self.number = session, record, log, self.number + 1
        self.want_rematch, self.retell_from, self.problem = set(), 0, ""
        attach_observers(game, self.warn)
        self._note_ending()

    def reopen(self) -> None:
        """Go on from the table's latest log. A log starts no program, so such a seat is vacated."""
        logs = self._store.logs(self.record.table)
        self.log, self.number = logs[-1], len(logs)
        game = self._logging.enter_context(reopen_log(self.log, self.warn))
        seats = [HUMAN if runs_outside_code(s) or s.startswith(OBJECT) else s for s in game.seats]
        if seats != game.seats and game.result is None:
            self.warn("a log never starts a program, so its seat is empty; fill it in the lobby")
        self.session = self._session(game, seats)
        if game.result is None:
            self._seated.enter_context(self.session)
            attach_observers(game, self.warn)
        self._note_ending()

    def close(self) -> None:
        with self._logging:
            self._seated.close()

    def new_key(self, seat: int) -> str:
        key = self.record.new_key(seat)
        self._save_record()
        return key

    def play(self, seat: int, move: str, version: int) -> None:
        self.require_person(seat)
        if not self.record.first_version <= version <= self.version:
            raise IllegalMoveError("that move was chosen in another game", code="stale-move")
        self.session.play(seat, move, version=version - self.record.first_version)
        self.undo, self.problem = None, ""
        self._note_ending()

    def say(self, seat: int, remark: str) -> None:
        self.require_person(seat)
        self.session.say(seat, remark)

    def ask_to_undo(self, seat: int, version: int) -> None:
        """Ask to take back a move. All the other people must allow it."""
        game = self.game
        self.require_person(seat)
        if version != self.version:
            raise IllegalMoveError("the game has moved on since you asked", code="stale-move")
        if game.result is not None:
            raise IllegalMoveError("the game is over, and its cards have been shown")
        if self.undo and self.undo.seat != seat:
            raise IllegalMoveError("someone else has just asked for an undo", code="stale-move")
        if not any(game.mover(n) == seat for n in range(game.moves, 0, -1)):
            raise IllegalMoveError("you have made no decision to take back")
        if not self.undo:
            self._wishes += 1  # This starts again with the server, so the name holds more.
            self.undo = Undo(f"{version}-{seat}-{self._wishes}", seat, frozenset([seat]))
            self._settle()

    def answer_undo(self, seat: int, wish: str, *, allows: bool) -> None:
        self.require_person(seat)
        if not self.undo or self.undo.wish != wish:
            raise IllegalMoveError("that undo is no longer asked for", code="stale-move")
        self.undo = self.undo._replace(agreed=self.undo.agreed | {seat}) if allows else None
        self._settle()

    def withdraw_undo_unless_from(self, present: Collection[int]) -> None:
        if self.undo and self.undo.seat not in present:
            self.undo = None

    def agree_to_rematch(self, seat: int) -> None:
        if self.game.result is None:
            raise RefusedError("a rematch has to wait for the end of the game")
        self.want_rematch.add(seat)
        self._settle()

    def reseat(self, seat: int, player: str) -> None:
        """Hand a seat to ``human`` or to a bot."""
        seats = list(self.session.seats)
        seats[seat - 1] = player
        session = self._session(self.game, seats)
        self._seated.close()
        self.session = self._seated.enter_context(session)
        self.problem = ""
        if self.undo and self.undo.seat == seat:
            self.undo = None
        self._settle()

    def rename(self, seat: int, name: str) -> None:
        history = history_of(self.game)
        names = [*history.names, *[""] * self.game.players][: self.game.players]
        names[seat - 1] = checked_name(name)
        history.reseat(self.game.seats, names)
        self.retell_from = 0

    def bots_may_act(self) -> bool:
        has_bots = len(self.session.humans) < self.game.players
        return has_bots and not (self.game.result or self.undo or self.problem)

    def waits_for_program(self) -> bool:
        return any(is_program(self.session.seats[seat - 1]) for seat in self.game.seats_to_move)

    def step_here(self) -> None:
        """Let an outside program move. It is this table's own process, so no worker can ask it."""
        if self.bots_may_act():
            self.session.step()
            self._note_ending()

    def apply(self, records: Sequence[Record], version: int) -> None:
        """Make the remarks and the move that bots chose at a version, unless they are too late."""
        if version != self.version or not self.bots_may_act():
            return
        for record in records:
            if record["seat"] in self.session.humans:
                continue
            if "say" in record:
                self.session.say(record["seat"], record["say"])
            else:
                self.session.play(record["seat"], record["move"])
        self._note_ending()

    def stop_bots(self, error: Exception) -> None:
        self.problem = "A bot has failed. The host can give its seat to another, in the lobby."
        self.report(error)

    def report(self, error: BaseException) -> None:
        """Tell the host, and nobody else, what went wrong."""
        kind = "" if isinstance(error, PlaymatError) else f"{type(error).__name__}: "
        self.warn(f"{kind}{error}")

    def require_person(self, seat: int) -> None:
        if seat not in self.session.humans:
            raise RefusedError("a bot is playing this seat; take it back first")

    def _settle(self) -> None:
        """Do what all the people at the table have agreed to."""
        people, game = set(self.session.humans), self.game
        if self.undo and self.undo.agreed >= people:
            seat, self.undo, self.problem = self.undo.seat, None, ""
            self.session.undo(seat, skip_forced=False)
            self.retell_from = min(self.retell_from, game.moves)
        if self.want_rematch and self.want_rematch >= people:
            seed, names = seed_or_new(None, secret=True), history_of(game).names
            again = RecordedGame(setup_of(game), seed, self.session.seats, names)
            self.begin(again, self.log and fresh_log_path(game.spec.name))

    def _session(self, game: RecordedGame, seats: Sequence[str]) -> Session:
        return Session(game, seats, move_timeout=self._move_timeout)

    def _note_ending(self) -> None:
        if self.game.result is not None and not self.record.outcome:
            self.record.outcome = " ".join(outcome(self.game))
            self._seated.close()  # Outside programs hear the result, and stop.
            self._save_record()

    def _save_record(self) -> None:
        if self.log is not None:
            write_record(self.log, self.record)
