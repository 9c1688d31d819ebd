"""``simulate``."""

from pathlib import Path
from typing import Annotated

import typer

from playmat.lab import RunSpec, Simulator
from playmat.positions import read_position
from playmat.session import MOVE_TIMEOUT
from playmat_cli import flags
from playmat_cli.output import echo, emit, warn
from playmat_cli.reports.files import Exports
from playmat_cli.reports.progress import run_job
from playmat_cli.reports.simulation import show_run, show_sweep, title
from playmat_cli.reports.single_games import exit_if_failed, warn_of_gaps, with_commands
from playmat_cli.reports.spreadsheet import simulation_lines

Game = Annotated[
    str | None,
    typer.Argument(
        metavar="GAME",
        help="See playmat games. A position names its own.",
        autocompletion=flags.complete_game,
    ),
]
Games = Annotated[
    int | None,
    typer.Option("--games", "-n", metavar="N", help="Games for each row. By default, 1,000."),
]
Precision = Annotated[
    str | None,
    typer.Option(
        "--precision",
        metavar="1%",
        help="Play until each win rate is known to within this, or until --games.",
    ),
]
Sweeps = Annotated[
    list[str] | None,
    typer.Option(
        "--sweep",
        metavar="KEY=A,B|A..B",
        help="A row for each value of an option, a parameter, players or seats. Repeats.",
    ),
]
Logs = Annotated[Path | None, typer.Option("--logs", metavar="DIR", help="Keep every game here.")]
CsvFile = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Save the table.")]
PlotFile = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Draw it, as PNG, SVG or PDF.")
]


def simulate(
    game: Game = None,
    games: Games = None,
    precision: Precision = None,
    players: flags.Players = None,
    seats: flags.Bots = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    position: flags.Position = None,
    sweep: Sweeps = None,
    seed: flags.Seed = None,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    logs: Logs = None,
    csv: CsvFile = None,
    plot: PlotFile = None,
    force: flags.Force = False,
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT,
    as_json: flags.Json = False,
) -> None:
    """Let bots play many games, and report how they went."""
    run_spec = RunSpec.of(
        game,
        players,
        ",".join(seats or ()),
        variant,
        overrides=flags.overrides(settings),
        seed=seed,
        move_timeout=move_timeout,
        position=None if position is None else read_position(flags.source(position)),
        position_file=position or "",
    )
    simulator = Simulator(run_spec, sweep or (), "--sweep", games, precision, logs, force=force)
    exports = Exports(csv, plot, force=force)
    rows, table, margin = simulator.rows, simulator.table, simulator.precision
    try:
        run_job(simulator, "games", run_spec, jobs, cluster)
    finally:  # However the run stops, what is done so far is reported and saved.
        if table:
            try:
                _report(simulator, run_spec, as_json=as_json)
            finally:
                heading, notify = title(table, run_spec), warn if as_json else echo
                exports.save(simulation_lines(table), heading, table, notify)
            precise = len(table) == len(rows) and all(run.precise for _, run in table)
            played = [(run, row.run_spec) for row, run in table]
            warn_of_gaps(played, simulator.games * len(rows), precise if margin else None)
    exit_if_failed([run for _, run in table], as_json=as_json)


def _report(simulator: Simulator, run_spec: RunSpec, *, as_json: bool) -> None:
    table = simulator.table
    if as_json:
        for each in table:
            emit(with_commands(each.as_sweep_row().to_json(), each.simulation, each.row.run_spec))
    elif table[0].row.values:
        show_sweep(table, run_spec, None if simulator.precision else simulator.games)
    else:
        show_run(table[0])
