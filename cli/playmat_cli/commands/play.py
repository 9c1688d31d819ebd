"""``play`` and ``resume``."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from playmat import InputError, PlaymatError, RecordedGame, read_log, resume_log
from playmat.records.log_file import new_log
from playmat.records.saved import find_log, fresh_log_path, remember
from playmat.records.script import Script, parse_step, read_script
from playmat.scripting import check_expectations, continue_script, follow, start_script
from playmat.seats.lineup import MOVE_TIMEOUT, Lineup
from playmat.seats.observers import attach_observers
from playmat.variants import Override
from playmat_cli import flags
from playmat_cli.output import echo, emit, warn
from playmat_cli.story import farewell, sentences

ScriptFile = Annotated[
    str | None,
    typer.Option(
        "--script", metavar="FILE", help="Moves for the human seats; - is standard input."
    ),
]
Moves = Annotated[
    list[str] | None, typer.Option("--move", metavar="TEXT", help="One such move. Repeats.")
]
NoInput = Annotated[bool, typer.Option("--no-input", help="Stop when a human is to move.")]
Names = Annotated[str | None, typer.Option("--names", metavar="A,B", help="Names for the seats.")]
LogFile = Annotated[
    Path | None, typer.Option("--log", metavar="FILE", help="Save here, not in your data folder.")
]
NoLog = Annotated[bool, typer.Option("--no-log", help="Save nothing.")]


def play(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="GAME", help="See playmat games.", autocompletion=flags.complete_game
        ),
    ] = None,
    players: flags.Players = None,
    seats: flags.Seats = None,
    names: Names = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    seed: flags.Seed = None,
    script: ScriptFile = None,
    move: Moves = None,
    no_input: NoInput = False,
    log: LogFile = None,
    no_log: NoLog = False,
    force: flags.Force = False,
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT,
    as_json: flags.Json = False,
) -> None:
    """Play a game, with people, bots, scripts or outside programs."""
    plan = _script(script, move, seats, names)
    plan.override(game=game, players=players, seed=seed, variants=variant)
    plan.overrides += map(Override, settings or ())
    if plan.game is None:
        raise InputError(
            "name a game, as in playmat play GAME; playmat games lists them", code="usage"
        )
    started = start_script(plan, with_bots=script is None)
    sitting = _Sitting(plan, _asks(script, move, no_input), move_timeout, as_json)
    sitting.play(started, 0, _destination(started, log, no_log), force=force, is_new=True)


def resume(
    saved: flags.LogName,
    at: Annotated[
        int | None, typer.Option("--at", metavar="N", help="Branch after N moves, into a new log.")
    ] = None,
    seats: flags.Seats = None,
    names: Names = None,
    script: ScriptFile = None,
    move: Moves = None,
    no_input: NoInput = False,
    log: LogFile = None,
    no_log: NoLog = False,
    force: flags.Force = False,
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT,
    as_json: flags.Json = False,
) -> None:
    """Go on with a saved game, or branch from one of its moves."""
    source = find_log(saved)
    plan = _script(script, move, seats, names)
    sitting = _Sitting(plan, _asks(script, move, no_input), move_timeout, as_json)
    same_file = log is not None and log.exists() and source.exists() and log.samefile(source)
    if at is None and not no_log and (log is None or same_file):
        with resume_log(source) as game:
            continue_script(game, plan)
            sitting.play(game, game.moves + 1, source)
        return
    if same_file:
        raise InputError("a branch needs a log of its own; give --log another name", code="usage")
    game = read_log(source) if at is None else read_log(source).branch(at)
    continue_script(game, plan)
    sitting.play(game, game.moves + 1, _destination(game, log, no_log), force=force, is_new=True)


def _script(
    path: str | None, moves: list[str] | None, seats: list[str] | None, names: str | None
) -> Script:
    script = Script()
    if path is not None:
        script = read_script(sys.stdin.buffer if path == "-" else Path(path))
    script.steps += [parse_step(text, f"--move {n}") for n, text in enumerate(moves or (), 1)]
    script.override(seats=",".join(seats) if seats else None, names=names)
    return script


def _asks(script: str | None, moves: list[str] | None, no_input: bool) -> bool:
    return script is None and not moves and not no_input


def _destination(game: RecordedGame, log: Path | None, no_log: bool) -> Path | None:
    if no_log and log is not None:
        raise InputError("give --log or --no-log, not both", code="usage")
    return None if no_log else log or fresh_log_path(game.spec.name)


@dataclass
class _Sitting:
    """One stretch of play, from opening the log to saying how the game stands."""

    script: Script
    asks: bool
    move_timeout: float
    as_json: bool

    def play(
        self,
        game: RecordedGame,
        untold: int,
        log: Path | None,
        *,
        force: bool = False,
        is_new: bool = False,
    ) -> None:
        with Lineup(game, game.seats, self.move_timeout) as lineup, ExitStack() as logging:
            if log is not None:
                if is_new:
                    logging.enter_context(new_log(game, log, force=force))
                remember(log)
            attach_observers(game, warn)
            prompted = self.asks and bool(lineup.humans) and game.result is None
            with self._reporting(lineup, None if prompted else untold, log):
                if prompted:
                    from playmat_cli.table.prompt import sit

                    sit(lineup, quiet=self.as_json)
                else:
                    follow(lineup, self.script.steps)
                check_expectations(game, self.script.expectations)

    @contextmanager
    def _reporting(self, lineup: Lineup, untold: int | None, log: Path | None) -> Iterator[None]:
        """However play stops, tell what happened and where it is saved."""
        try:
            yield
        except (PlaymatError, KeyboardInterrupt):
            if not self.as_json:
                self._report(lineup, untold, log)
            raise
        self._report(lineup, untold, log)

    def _report(self, lineup: Lineup, untold: int | None, log: Path | None) -> None:
        game = lineup.game
        assert isinstance(game, RecordedGame)
        you = _reader(game, lineup.humans)
        if self.as_json:
            emit(game.position(you) | {"log": None if log is None else str(log)})
            return
        if untold is not None:
            # One script that moves every seat has seen every hand.
            seen_by = None if len(lineup.humans) == game.players and game.result else you
            if story := "\n".join(sentences(game.events(seen_by, untold), game.names)):
                echo(story)
            if game.seat in lineup.humans:
                from playmat_cli.table.drawing import show_position

                show_position(game, game.seat)
        echo("\n".join(farewell(game, log)))


def _reader(game: RecordedGame, humans: list[int]) -> int | None:
    """The seat whose eyes the report has: the human to move, or else the one that moved last."""
    if game.seat in humans:
        return game.seat
    movers = (game.mover(move) for move in range(game.moves, 0, -1))
    return next((seat for seat in movers if seat in humans), humans[0] if humans else None)
