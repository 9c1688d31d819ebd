"""One game being played. The prompt, scripts and programs all drive it the same way."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from playmat.bots import bot_rng, make_bot, runs_outside_code, strongest_bot
from playmat.display import scene_at
from playmat.errors import ArgumentNeededError, IllegalMoveError, InputError, quoted
from playmat.kernel import Advice, Scene, checked_move, require_seat, setup_of, state_of
from playmat.logs import RecordedGame, history_of, require_history, rests_on_guesses
from playmat.session.forced import needs_no_asking, with_seat_to_move
from playmat.session.lineup import MOVE_TIMEOUT, Lineup, Seats
from playmat.session.news import News

if TYPE_CHECKING:
    from playmat.session.hints import Adviser, Hint


class Session(Lineup):
    """A recorded game and who plays it. It never waits for a person, and prints nothing.

    Whatever it returns for a seat holds only what that seat may know. Use it in a ``with`` block,
    which notes the seats in the log, and starts and stops outside programs.
    """

    game: RecordedGame

    def __init__(
        self,
        game: RecordedGame,
        seats: Seats | None = None,
        *,
        names: Sequence[str] = (),
        move_timeout: float = MOVE_TIMEOUT,
    ) -> None:
        require_history(game, "a session")
        super().__init__(game, logged_seats(game) if seats is None else seats, move_timeout)
        self._names = names
        self._news = News(game, self.humans)

    def __enter__(self) -> Self:
        super().__enter__()
        history_of(self.game).reseat(self.seats, self._names)
        return self

    @property
    def version(self) -> int:
        """A number that goes up with every move and undo, and never repeats."""
        return history_of(self.game).version

    def play(self, seat: int, move: Any, *, version: int | None = None) -> None:
        """Make a seat's move. Given the ``version`` it was chosen at, it is refused if the seat's
        decision has changed since. Other seats' secret choices do not change it.
        """
        if version is not None and self._has_changed(require_seat(self.game, seat), version):
            message = "the game has moved on since that move was chosen"
            raise IllegalMoveError(message, code="stale-move")
        super().play(seat, move)

    def play_forced(self, seat: int | None = None) -> bool:
        """Make the only move there is, unless that would give a hidden card away. True if made."""
        seat = seat or self.game.seat
        if seat is None or seat not in self.game.seats_to_move:
            return False
        if not needs_no_asking(with_seat_to_move(self.game, seat), self.humans):
            return False
        self.game.play_as(seat, self.legal_moves(seat)[0])
        self._news.note_forced()
        return True

    def undo(self, seat: int, *, skip_forced: bool = True) -> list[str]:
        """Go back to a seat's last decision. Returns the moves taken back, as it saw them."""
        game, seat = self.game, require_seat(self.game, seat)
        for moves in reversed(range(game.moves)):
            if game.mover(moves + 1) != seat:
                continue
            if not (skip_forced and needs_no_asking(game.at(moves), self.humans)):
                undone = [e["move"] for e in game.events(seat, moves + 1) if e["kind"] == "move"]
                game.undo(game.moves - moves)
                self._news.rewind()
                return undone
        raise IllegalMoveError("you have made no decision to take back")

    def position(self, seat: int) -> dict[str, Any]:
        """The position as JSON data."""
        return self.game.position(seat)

    def scene(self, seat: int) -> Scene:
        """The table as the seat sees it."""
        return scene_at(self.game, require_seat(self.game, seat), show_guesses=True)

    def news(self, seat: int) -> list[str]:
        """What has happened since a ``human`` seat last asked, in sentences."""
        if seat not in self.humans:
            raise InputError(f"news is kept for human seats, and seat {seat!r} is none")
        return self._news.take(seat)

    def hint(self, seat: int) -> list[Advice]:
        """The strongest bot's ranking of a seat's moves, best first."""
        return self._adviser(seat).rank(self.game.view(seat))

    def advise(self, seat: int, move: Any = None) -> "Hint":
        """The strongest bot's plan for a seat's turn. A ``move`` of the seat's own is weighed."""
        adviser = self._adviser(seat)
        idea = None if move is None else checked_move(with_seat_to_move(self.game, seat), move)
        return adviser.hint(self.game.view(seat), idea)

    def why(self, seat: int) -> list[str]:
        """The others' last moves in sentences, with what this seat can read from them."""
        from playmat.session.explanations import explain_last_turns

        seat = require_seat(self.game, seat)
        setup = setup_of(self.game)
        return explain_last_turns(self.game, seat, make_bot(setup, strongest_bot(setup)))

    def seen(self, seat: int) -> list[str]:
        """The cards whose places a seat knows, and those that it has not seen, in lines."""
        from playmat.session.explanations import list_seen

        lines = list_seen(self.game.view(require_seat(self.game, seat)))
        if rests_on_guesses(self.game, seat, self.game.moves):
            lines.append("This rests on cards that the script left out, and that Playmat guessed.")
        return lines

    def _has_changed(self, seat: int, version: int) -> bool:
        """It is worked out from the log, so that it holds when the game is opened again."""
        since, choices = self.version - version, state_of(self.game).kernel.choices
        if not since:
            return False
        if choices is None or seat in choices.made or not 0 < since <= len(choices.made):
            return True
        steps = (r for r in reversed(history_of(self.game).records) if "move" in r or "undo" in r)
        return any("undo" in record for record in islice(steps, since))

    def _adviser(self, seat: int) -> "Adviser":
        from playmat.session.hints import Adviser  # Most games ask for no hint.

        game, name = self.game, strongest_bot(setup_of(self.game))
        if require_seat(game, seat) not in game.seats_to_move:
            raise IllegalMoveError(f"seat {seat} has no move to make now")
        return Adviser(name, make_bot(setup_of(game), name), partial(bot_rng, game.seed, seat))


def logged_seats(game: RecordedGame) -> list[str]:
    """The seats that a game had last, unless one runs outside code: a file never starts any."""
    if seat := next(filter(runs_outside_code, game.seats), None):
        message = f"a log never starts a program; to go on with {quoted(seat)}, name it again"
        raise ArgumentNeededError(message, "seats", code="bad-seats")
    return game.seats
