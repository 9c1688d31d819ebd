"""``simulate``."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from playmat.lab import (
    RunSpec,
    Simulation,
    SweepRow,
    games_in_a_row,
    log_folders,
    measure,
    read_precision,
    sweep_rows,
)
from playmat.session import MOVE_TIMEOUT
from playmat.workers import open_workers
from playmat_cli import flags
from playmat_cli.output import echo, emit, warn
from playmat_cli.reports.files import Exports
from playmat_cli.reports.progress import progress_bar
from playmat_cli.reports.simulation import Measured, show_run, show_sweep, title
from playmat_cli.reports.single_games import exit_if_failed, warn_of_gaps, with_commands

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
    game: flags.GameName,
    games: Games = None,
    precision: Precision = None,
    players: flags.Players = None,
    seats: flags.Bots = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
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
    margin = read_precision(precision)
    most = games_in_a_row(games, margin)
    run_spec = RunSpec.of(
        game,
        players,
        ",".join(seats or ()),
        variant,
        overrides=flags.overrides(settings),
        seed=seed,
        move_timeout=move_timeout,
    )
    rows = sweep_rows(run_spec, sweep or (), "--sweep", keeps_logs=logs is not None)
    folders = log_folders(logs, rows, most, force=force)
    exports = Exports(csv, plot, force=force)
    done: dict[int, Measured] = {}

    def on_progress(index: int, advance: Callable[[int], None], so_far: Simulation) -> None:
        done[index] = Measured(rows[index], so_far)
        advance(sum(run.games + run.failed for _, run in done.values()))

    try:
        with (
            open_workers(jobs, cluster) as workers,
            progress_bar(None if margin else most * len(rows), "games") as advance,
        ):
            for index, (row, folder) in enumerate(zip(rows, folders, strict=True)):
                progress = partial(on_progress, index, advance)
                measure(row.run, most, workers, folder, progress, margin)
    finally:  # However the run stops, what is done so far is reported and saved.
        if table := list(done.values()):
            try:
                _report(table, run_spec, None if margin else most, as_json=as_json)
            finally:
                exports.save(table, title(table, run_spec), warn if as_json else echo)
            precise = len(table) == len(rows) and all(run.precise for _, run in table)
            runs = [(run, row.run_spec) for row, run in table]
            warn_of_gaps(runs, most * len(rows), precise if margin else None)
    exit_if_failed([run for _, run in table], as_json=as_json)


def _report(table: list[Measured], run_spec: RunSpec, games: int | None, *, as_json: bool) -> None:
    if as_json:
        for row, run in table:
            emit(with_commands(SweepRow(row.played(), run).to_json(), run, row.run_spec))
    elif table[0].row.values:
        show_sweep(table, run_spec, games)
    else:
        show_run(table[0])
