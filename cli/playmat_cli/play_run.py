"""One run of ``play`` or ``resume``, from opening the log to saying how the game stands."""

from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from playmat import PlaymatError, RecordedGame, Session
from playmat.bots import is_program
from playmat.display import outcome, sentences
from playmat.kernel import shuffles_made, state_of
from playmat.logs import history_of, new_log, remember
from playmat.scripts import Script, check_expectations, follow
from playmat.session import attach_observers
from playmat.splitting import join_list
from playmat_cli.output import command_line, echo, emit, warn


class PlayRun(NamedTuple):
    script: Script
    asks: bool
    """Whether moves come from standard input, and not from the script."""
    as_json: bool

    def play_new(self, session: Session, untold: int, log: Path | None, *, force: bool) -> None:
        """Play into a new log. It is made only now, when every seat is filled."""
        with nullcontext() if log is None else new_log(session.game, log, force=force):
            self.play_on(session, untold, log)

    def play_on(self, session: Session, untold: int, log: Path | None) -> None:
        """However play stops, report it. The story is told from position ``untold`` on."""
        game = session.game
        if log is not None:
            remember(log)
        attach_observers(game, warn)
        prompted = self.asks and bool(session.humans) and game.result is None
        shuffles = shuffles_made(state_of(game))
        try:
            if prompted:
                from playmat_cli.prompt import run_prompt  # A script starts sooner without it.

                run_prompt(session, quiet=self.as_json)
            else:
                follow(session, self.script.steps)
            check_expectations(game, self.script.expectations)
        except PlaymatError as error:
            if error.code == "log-not-written":
                log = None
            raise
        finally:
            if history_of(game).ignored_a_deck(shuffles):
                warn("warning: a saved deck: line did not fit its shuffle, so the seed decided")
            you = _reader(game, session.humans)
            if self.as_json:
                emit(game.position(you) | {"log": None if log is None else str(log)})
                if game.result is not None and self.script.seed is None:
                    warn(f"Seed: {game.seed}")
            else:
                if not prompted:
                    _tell(game, session.humans, you, untold)
                echo("\n".join(farewell(game, log)))


def _reader(game: RecordedGame, humans: list[int]) -> int | None:
    """The seat whose view the report shows: the human to move, or else the one that moved last."""
    if game.seat in humans:
        return game.seat
    movers = (game.mover(move) for move in range(game.moves, 0, -1))
    return next((seat for seat in movers if seat in humans), humans[0] if humans else None)


def _tell(game: RecordedGame, humans: list[int], you: int | None, untold: int) -> None:
    """A script that has moved every seat to the end has no secrets left."""
    seen_by = None if len(humans) == game.players and game.result else you
    if story := "\n".join(sentences(game.events(seen_by, untold), game.names)):
        echo(story)
    if game.seat in humans:
        from playmat_cli.drawing import show_position  # It needs Rich.

        show_position(game, game.seat)


def farewell(game: RecordedGame, log: Path | None) -> list[str]:
    """How the game stands, and the command that picks it up. The seed is a secret until the end."""
    lines = outcome(game)
    if game.result is not None:
        lines.append(f"Seed: {game.seed}")
    if log is not None and game.result is not None:
        lines.append(f"Replay it with: {command_line('replay', log)}")
    elif log is not None:
        has_program = any(map(is_program, game.seats))
        seats = ["--seats", join_list(game.seats)] if has_program else []
        lines.append(f"Saved. Go on with: {command_line('resume', log, *seats)}")
    return lines
