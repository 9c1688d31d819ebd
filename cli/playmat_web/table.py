"""One table: a session, its log and its keys, and what its people have asked of each other."""

import os
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, TypeVar

from playmat import IllegalMoveError, InputError, PlaymatError, RecordedGame, Session
from playmat.bots import HUMAN, OBJECT, is_program, runs_outside_code
from playmat.display import outcome
from playmat.inputs import already_exists
from playmat.kernel import ONLOOKER, setup_of
from playmat.logs import Record, fresh_log_path, history_of, load_log, new_log, remember, reopen_log
from playmat.session import MOVE_TIMEOUT, attach_observers, seed_or_new
from playmat_web.protocol import Claim, Message, NotSavedError, RefusedError
from playmat_web.seating import checked_names, public_label
from playmat_web.store import Store, TableRecord, deal_of, record_path, write_record

T = TypeVar("T")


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
        self.record, self.warn, self.move_timeout = record, warn, move_timeout
        self.log: Path | None = None
        self.number = 0
        """Which of this table's games is being played, from 1."""
        self.undo: Undo | None = None
        self.undo_refused: Message | None = None
        """The last ``wish`` to undo, its ``seat``, and the seat that it was refused ``by``."""
        self.retell_from = 0
        """The first position whose events may differ from those that the clients were sent."""
        self._bot_has_failed, self._why_not_saved = False, ""
        self._wishes = 0
        self._store = store
        self._logging, self._seated = ExitStack(), ExitStack()

    @property
    def game(self) -> RecordedGame:
        return self.session.game

    @property
    def version(self) -> int:
        return self.record.first_version + self.session.version

    @property
    def names(self) -> list[str]:
        """Each seat's name, or an empty text."""
        given = self.record.names or history_of(self.game).names
        return [*given, *[""] * (self.game.players - len(given))]

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in self.record.free if seat in self.session.humans]

    @property
    def problem(self) -> str:
        """What holds the game up, in words that anyone may read."""
        if self._why_not_saved:
            return f"The last change was not made: {self._why_not_saved}."
        failure = "A bot has failed. The host can give its seat to another, in the lobby."
        return failure if self._bot_has_failed else ""

    def seats_json(self, present: Collection[int]) -> list[Message]:
        return [
            {
                "name": " ".join(name.split()) or f"Seat {seat}",
                "player": public_label(label),
                "present": seat in present,
                "free": seat in self.free_seats,
            }
            for seat, (name, label) in enumerate(
                zip(self.names, self.session.seats, strict=True), 1
            )
        ]

    def begin(self, game: RecordedGame, log: Path | None, *, force: bool = False) -> None:
        """Play a game here, into a new log. If that fails, the table keeps the game that it had."""
        record = self.record.but(
            title=game.spec.title,
            variants=list(setup_of(game).variants) or self.record.variants,
            deal=deal_of(history_of(game).records[0]),
            started=time.time(),
            first_version=self.version + 1 if self.number else 0,
            outcome="", seats=[], names=[], rematch=[],
        )  # fmt: skip
        with ExitStack() as logging, ExitStack() as seated:
            session = seated.enter_context(self._session(game, game.seats))
            if log is not None:
                if not (force or os.path.lexists(log)) and os.path.lexists(record_path(log)):
                    raise already_exists(record_path(log), "choose another name for the log")
                logging.enter_context(new_log(game, log, force=force, warn=self.warn))
                write_record(log, record)
                self._store.add_log(record.table, log)
                remember(log)
            self.close()
            self._logging, self._seated = logging.pop_all(), seated.pop_all()
        self.session, self.record, self.log, self.number = session, record, log, self.number + 1
        self.retell_from, self._bot_has_failed = 0, False
        attach_observers(game, self.warn)
        self._note_ending()

    def reopen(self) -> None:
        """Go on from the table's latest log. A log starts no program, so such a seat is vacated."""
        logs = self._store.logs(self.record.table)
        self.log, self.number = logs[-1], len(logs)
        game = self._logging.enter_context(reopen_log(self.log, self.warn))
        if not self.record.fits([line.record or {} for line in load_log(self.log).lines]):
            raise RefusedError("this table's log has been replaced by another game", code="bad-key")
        former = self.record.seats or game.seats
        seats = [HUMAN if runs_outside_code(s) or s.startswith(OBJECT) else s for s in former]
        if seats != former and game.result is None:
            self.warn("a log never starts a program, so its seat is empty; fill it in the lobby")
        self.session = self._session(game, seats)
        if game.result is None:
            self._seated.enter_context(self.session)
            attach_observers(game, self.warn)
        if not self.record.deal:
            self.amend(lambda record: record.but(deal=deal_of(history_of(game).records[0])))
        self._note_ending()

    def close(self) -> None:
        with self._logging:
            self._seated.close()

    def attempt(self, change: Callable[[], T]) -> T:
        """Make a change. One that cannot be saved is not made, and the host is told why."""
        saved = len(history_of(self.game).records), self.record
        try:
            result = change()
        except InputError as error:
            is_full = (error.code, error.place) == ("too-large", str(self.log))
            if not is_full and error.code != "log-not-written":
                raise
            why = (
                "the game's log is full" if is_full else "the host's computer cannot save the game"
            )
            if why != self._why_not_saved:
                self.report(error)
            self._why_not_saved = why
            raise NotSavedError(f"nothing was changed, since {why}", code=error.code) from None
        if saved != (len(history_of(self.game).records), self.record):
            self._why_not_saved = ""
        self._note_ending()
        return result

    def amend(self, change: Callable[[TableRecord], TableRecord]) -> None:
        record = change(self.record)
        if self.log is not None and record != self.record:
            write_record(self.log, record)
        self.record = record

    def claim(self, claim: Claim) -> int:
        """Give a free seat to a key, and to no other. Asking again changes nothing."""
        if (seat := self.record.seat_of(claim.key)) is not None and seat > 0:
            return seat
        free = [seat for seat in self.free_seats if claim.seat in (None, seat)]
        if not free:
            message = "that seat is taken" if self.free_seats else "every seat is taken"
            raise RefusedError(message, code="seat-taken")
        names, name = [given.casefold() for given in self.names], claim.name.strip().casefold()
        seat = min(free, key=lambda seat: (names[seat - 1] != name, names[seat - 1] != ""))
        if name:
            self.rename(seat, claim.name)
        self.amend(lambda record: record.without_keys(seat).with_key(seat, claim.key).taken(seat))
        return seat

    def play(self, seat: int, move: str, version: int) -> None:
        if not self.record.first_version <= version <= self.version:
            raise IllegalMoveError("that move was chosen in another game", code="stale-move")
        self.session.play(seat, move, version=version - self.record.first_version)
        self._refuse_undo(seat)
        self._bot_has_failed = False

    def moves_to_undo(self, seat: int) -> int:
        """How many moves an undo of a seat's would take back: 0 if it has made no move."""
        game = self.game
        own = (move for move in range(game.moves, 0, -1) if game.mover(move) == seat)
        return 0 if seat == ONLOOKER else game.moves + 1 - next(own, game.moves + 1)

    def ask_to_undo(self, seat: int, version: int) -> None:
        """Ask to take back a move. All the other people must allow it."""
        if version != self.version:
            raise IllegalMoveError("the game has moved on since you asked", code="stale-move")
        if self.game.result is not None:
            raise IllegalMoveError("the game is over, and its cards have been shown")
        if self.undo and self.undo.seat != seat:
            raise IllegalMoveError("someone else has just asked for an undo", code="stale-move")
        if not self.moves_to_undo(seat):
            raise IllegalMoveError("you have made no decision to take back")
        if not self.undo:
            self._wishes += 1  # This starts again with the server, so the name holds more.
            self._settle_undo(Undo(f"{version}-{seat}-{self._wishes}", seat, frozenset([seat])))

    def answer_undo(self, seat: int, wish: str, *, allows: bool) -> None:
        if not self.undo or self.undo.wish != wish:
            raise IllegalMoveError("that undo is no longer asked for", code="stale-move")
        if allows:
            self._settle_undo(self.undo._replace(agreed=self.undo.agreed | {seat}))
        else:
            self._refuse_undo(seat)

    def withdraw_undo_unless_from(self, present: Collection[int]) -> None:
        if self.undo and self.undo.seat not in present:
            self.undo = None

    def agree_to_rematch(self, seat: int) -> None:
        if self.game.result is None:
            raise RefusedError("a rematch has to wait for the end of the game")
        self._note_ending()
        self._settle_rematch({*self.record.rematch, seat})

    def reseat(self, seat: int, player: str) -> None:
        """Hand a seat to ``human`` or to a bot. Once the game is over, that is for the next."""
        seats = list(self.session.seats)
        seats[seat - 1] = player
        session = self._session(self.game, seats)
        if self.game.result is not None:
            self.amend(lambda record: record.but(seats=seats))
            self.session = session
            self._settle_rematch(set(self.record.rematch))
            return
        with ExitStack() as seated:
            self.session = seated.enter_context(session)
            self._seated.close()
            self._seated = seated.pop_all()
        self._bot_has_failed = False
        self._settle_undo(None if self.undo and self.undo.seat == seat else self.undo)

    def rename(self, seat: int, name: str) -> None:
        names = checked_names([*self.names[: seat - 1], name, *self.names[seat:]], [seat])
        if self.game.result is not None:
            self.amend(lambda record: record.but(names=names))
        else:
            history_of(self.game).reseat(self.game.seats, names)
            self.retell_from = 0

    def bots_may_act(self) -> bool:
        has_bots = len(self.session.humans) < self.game.players
        return has_bots and not (self.game.result or self.undo or self._bot_has_failed)

    def waits_for_program(self) -> bool:
        return any(is_program(self.session.seats[seat - 1]) for seat in self.game.seats_to_move)

    def step_here(self) -> None:
        """Let an outside program move. It is this table's own process, so no worker can ask it."""
        if self.bots_may_act():
            self.session.step()

    def apply(self, records: list[Record], version: int) -> None:
        """Make the remarks and the move that bots chose at a version, unless they are too late.

        Each is taken off the list once it is made, so that this can be tried again.
        """
        while records and version == self.version and self.bots_may_act():
            if (seat := records[0]["seat"]) not in self.session.humans:
                if "say" in records[0]:
                    self.session.say(seat, records[0]["say"])
                else:
                    self.session.play(seat, records[0]["move"])
            del records[0]

    def stop_bots(self, error: Exception) -> None:
        self._bot_has_failed = True
        self.report(error)

    def report(self, error: BaseException) -> None:
        """Tell the host, and nobody else, what went wrong."""
        kind = "" if isinstance(error, PlaymatError) else f"{type(error).__name__}: "
        self.warn(f"{kind}{error}")

    def _settle_undo(self, undo: Undo | None) -> None:
        """Take the moves back if all the people agree, and else let the wish stand."""
        if undo and undo.agreed >= set(self.session.humans):
            self.session.undo(undo.seat, skip_forced=False)
            self.retell_from = min(self.retell_from, self.game.moves)
            undo, self._bot_has_failed = None, False
        self.undo, self.undo_refused = undo, None

    def _refuse_undo(self, seat: int) -> None:
        undo, self.undo, self.undo_refused = self.undo, None, None
        if undo and undo.seat != seat:
            self.undo_refused = {"wish": undo.wish, "seat": undo.seat, "by": seat}

    def _settle_rematch(self, agreed: set[int]) -> None:
        """Deal again if all the people agree, and else let the wish stand."""
        if agreed and agreed >= set(self.session.humans):
            game, names = self.game, self.names if any(self.names) else ()
            seed = seed_or_new(None)
            again = RecordedGame(setup_of(game), seed, self.session.seats, names)
            self.begin(again, self.log and fresh_log_path(game.spec.name))
        else:
            self.amend(lambda record: record.but(rematch=sorted(agreed)))

    def _session(self, game: RecordedGame, seats: Sequence[str]) -> Session:
        return Session(game, seats, move_timeout=self.move_timeout)

    def _note_ending(self) -> None:
        """The last move stands even if this cannot be saved. The next change tries again."""
        if self.game.result is not None and not self.record.outcome:
            self._seated.close()  # Outside programs hear the result, and stop.
            words = " ".join(outcome(self.game))
            try:
                self.amend(lambda record: record.but(outcome=words, names=self.names))
            except InputError as error:
                self.report(error)
