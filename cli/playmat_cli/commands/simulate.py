"""``simulate``."""

from pathlib import Path
from typing import Annotated

import typer

from playmat.lab import RunSpec, Simulator
from playmat_cli import flags
from playmat_cli.lab_flags import Bots, LabFlags, Precision
from playmat_cli.output import emit
from playmat_cli.reports.files import Exports
from playmat_cli.reports.progress import run_job
from playmat_cli.reports.simulation import show_run, show_sweep, title
from playmat_cli.reports.single_games import exit_if_failed, warn_of_gaps, with_commands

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
Sweeps = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KEY=A,B|A..B",
        help="A row for each value of an option, a parameter, players or seats. Repeats.",
    ),
]
Logs = Annotated[Path | None, typer.Option("--logs", metavar="DIR", help="Keep every game here.")]


@flags.grouped
def simulate(
    lab: LabFlags,
    exports: Exports,
    game: Game = None,
    games: Games = None,
    precision: Precision = None,
    seats: Bots = None,
    position: flags.Position = None,
    sweep: Sweeps = None,
    logs: Logs = None,
) -> None:
    """Let bots play many games, and report how they went."""
    run_spec, as_json, force = lab.run_spec(game, seats, position), lab.as_json, exports.force
    simulator = Simulator(run_spec, sweep or (), "--sweep", games, precision, logs, force=force)
    rows, table, margin = simulator.rows, simulator.table, simulator.precision
    try:
        run_job(simulator, "games", run_spec, lab.jobs, lab.cluster)
    finally:  # However the run stops, what is done so far is reported and saved.
        if table:
            try:
                _report(simulator, run_spec, as_json=as_json)
            finally:
                exports.save(table, title(table, run_spec), as_json=as_json)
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
