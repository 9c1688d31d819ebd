"""One stretch of play, from opening the log to saying how the game stands."""

from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple, cast

from playmat import PlaymatError, RecordedGame
from playmat.records.log_file import new_log
from playmat.records.saved import remember
from playmat.records.script import Script
from playmat.scripting import check_expectations, follow
from playmat.seats.lineup import Lineup
from playmat.seats.observers import attach_observers
from playmat_cli.output import echo, emit, warn
from playmat_cli.story import farewell, sentences


class Stretch(NamedTuple):
    script: Script
    asks: bool
    """Whether moves come from standard input, and not from the script."""
    as_json: bool

    def play_new(self, lineup: Lineup, untold: int, log: Path | None, *, force: bool) -> None:
        """Play into a new log. It is made only now, when every seat is filled."""
        game = cast(RecordedGame, lineup.game)
        with nullcontext() if log is None else new_log(game, log, force=force):
            self.play_on(lineup, untold, log)

    def play_on(self, lineup: Lineup, untold: int, log: Path | None) -> None:
        """However play stops, report it. The story is told from position ``untold`` on."""
        game = cast(RecordedGame, lineup.game)
        if log is not None:
            remember(log)
        attach_observers(game, warn)
        prompted = self.asks and bool(lineup.humans) and game.result is None
        shuffles = game._state._shuffles
        try:
            if prompted:
                from playmat_cli.table.prompt import sit  # A script starts sooner without it.

                sit(lineup, quiet=self.as_json)
            else:
                follow(lineup, self.script.steps)
            check_expectations(game, self.script.expectations)
        except PlaymatError as error:
            if error.code == "log-not-written":
                log = None
            raise
        finally:
            if game._ignored_decks(shuffles):
                warn("warning: a saved deck: line did not fit its shuffle, so the seed decided")
            you = _reader(game, lineup.humans)
            if self.as_json:
                emit(game.position(you) | {"log": None if log is None else str(log)})
                if game.result is not None and self.script.seed is None:
                    warn(f"Seed: {game.seed}")
            else:
                if not prompted:
                    _tell(game, lineup.humans, you, untold)
                echo("\n".join(farewell(game, log)))


def _reader(game: RecordedGame, humans: list[int]) -> int | None:
    """The seat whose eyes the report has: the human to move, or else the one that moved last."""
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
        from playmat_cli.table.drawing import show_position  # It needs Rich.

        show_position(game, game.seat)
