"""``compare``."""

from collections.abc import Sequence
from typing import Annotated

import typer

from playmat.lab import (
    Comparison,
    Plan,
    RunSpec,
    games_for,
    measure_arms,
    notes_on,
    plan_arms,
    read_precision,
)
from playmat.session import MOVE_TIMEOUT
from playmat.workers import open_workers
from playmat_cli import flags
from playmat_cli.commands.simulate import Precision
from playmat_cli.output import echo_wrapped, emit, warn
from playmat_cli.reports.comparison import show_comparison
from playmat_cli.reports.progress import progress_bar
from playmat_cli.reports.single_games import exit_if_failed, warn_of_gaps, with_commands

Arms = Annotated[
    list[str],
    typer.Argument(
        metavar="ARM ARM...",
        help="A bot, a team as A,B, a variant, KEY=VALUE, or several joined by +.",
        autocompletion=flags.complete_variant,
    ),
]
Games = Annotated[
    int | None,
    typer.Option("--games", "-n", metavar="N", help="Deals. By default, about a minute's worth."),
]


def compare(
    game: flags.GameName,
    arms: Arms,
    games: Games = None,
    precision: Precision = None,
    players: flags.Players = None,
    seats: flags.Bots = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    seed: flags.Seed = None,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT,
    as_json: flags.Json = False,
) -> None:
    """Play the same deals under each arm, and say what differs from the first."""
    margin = read_precision(precision)
    run_spec = RunSpec.of(
        game,
        players,
        ",".join(seats or ()),
        variant,
        overrides=flags.overrides(settings),
        seed=seed,
        move_timeout=move_timeout,
    )
    plans = plan_arms(run_spec, arms)
    games = games_for(plans, games, margin)
    for note in notes_on(plans):
        (warn if as_json else echo_wrapped)(f"Note: {note}")
    done: Comparison | None = None

    def on_progress(so_far: Comparison) -> None:
        nonlocal done
        done, first = so_far, so_far.arms[0].simulation
        advance(first.games + first.failed)

    try:
        with (
            open_workers(jobs, cluster) as workers,
            progress_bar(None if margin else games, "deals") as advance,
        ):
            whole = measure_arms(plans, games, workers, on_progress, margin)
    finally:  # However the run stops, what is done so far is reported.
        if done is not None:
            _report(done, plans, run_spec, games, as_json=as_json)
    exit_if_failed([arm.simulation for arm in whole.arms], as_json=as_json)


def _report(
    comparison: Comparison, plans: Sequence[Plan], run_spec: RunSpec, games: int, *, as_json: bool
) -> None:
    runs = [(arm.simulation, p.run_spec) for arm, p in zip(comparison.arms, plans, strict=True)]
    if as_json:
        for data, (run, played) in zip(comparison.to_json(), runs, strict=True):
            emit(with_commands(data, run, played))
    else:
        show_comparison(comparison, plans, run_spec)
    warn_of_gaps(runs, games * len(runs), comparison.precise)
