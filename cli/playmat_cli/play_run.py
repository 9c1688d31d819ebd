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
    interactive: bool
    """Whether moves come from standard input, and not from the script."""
    as_json: bool

    def play_new(self, session: Session, start: int, log: Path | None, *, force: bool) -> None:
        """Play into a new log. It is made only now, when every seat is filled."""
        with nullcontext() if log is None else new_log(session.game, log, force=force):
            self.play_on(session, start, log)

    def play_on(self, session: Session, start: int, log: Path | None) -> None:
        """However play stops, report it. Narration starts at position ``start``."""
        game = session.game
        if log is not None:
            remember(log)
        attach_observers(game, warn)
        prompted = self.interactive and bool(session.humans) and game.result is None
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
            you = _viewing_seat(game, session.humans)
            if self.as_json:
                emit(game.position(you) | {"log": None if log is None else str(log)})
                if game.result is not None and self.script.seed is None:
                    warn(f"Seed: {game.seed}")
            else:
                if not prompted:
                    _narrate(game, session.humans, you, start)
                echo("\n".join(_closing_lines(game, log)))


def _viewing_seat(game: RecordedGame, humans: list[int]) -> int | None:
    """The seat whose view the report shows: the human to move, or else the one that moved last."""
    if game.seat in humans:
        return game.seat
    movers = (game.mover(move) for move in range(game.moves, 0, -1))
    return next((seat for seat in movers if seat in humans), humans[0] if humans else None)


def _narrate(game: RecordedGame, humans: list[int], you: int | None, start: int) -> None:
    """Print what happened. Nothing is hidden once a script has played every seat to the end."""
    seen_by = None if len(humans) == game.players and game.result else you
    if story := "\n".join(sentences(game.events(seen_by, start), game.names)):
        echo(story)
    if game.seat in humans:
        from playmat_cli.drawing import show_position  # It needs Rich.

        show_position(game, game.seat, game.names)


def _closing_lines(game: RecordedGame, log: Path | None) -> list[str]:
    """How the game stands, and the command to resume or replay. The seed shows only at the end."""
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
