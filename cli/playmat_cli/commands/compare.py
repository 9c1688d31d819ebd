"""``compare``."""

from typing import Annotated

import typer

from playmat.lab import Comparer, RunSpec, plan_arms
from playmat_cli import flags
from playmat_cli.lab_flags import Bots, Deals, LabFlags, Precision
from playmat_cli.output import echo_wrapped, emit, warn
from playmat_cli.reports.comparison import show_comparison
from playmat_cli.reports.progress import run_job
from playmat_cli.reports.single_games import exit_if_failed, warn_of_gaps, with_commands

Arms = Annotated[
    list[str],
    typer.Argument(
        metavar="ARM ARM...",
        help="A bot, a team as A,B, a variant, KEY=VALUE, or several joined by +.",
        autocompletion=flags.complete_variant,
    ),
]


@flags.grouped
def compare(
    lab: LabFlags,
    game: flags.GameName,
    arms: Arms,
    games: Deals = None,
    precision: Precision = None,
    seats: Bots = None,
) -> None:
    """Play the same deals under each arm, and say what differs from the first."""
    run_spec = lab.run_spec(game, seats)
    comparer = Comparer(plan_arms(run_spec, arms), games, precision)
    for note in comparer.notes:
        (warn if lab.as_json else echo_wrapped)(f"Note: {note}")
    try:
        whole = run_job(comparer, "deals", run_spec, lab.jobs, lab.cluster)
    finally:  # However the run stops, what is done so far is reported.
        if comparer.played:
            _report(comparer, run_spec, as_json=lab.as_json)
    exit_if_failed([arm.simulation for arm in whole.arms], as_json=lab.as_json)


def _report(comparer: Comparer, run_spec: RunSpec, *, as_json: bool) -> None:
    comparison, plans = comparer.summary(), comparer.plans
    runs = [(arm.simulation, p.run_spec) for arm, p in zip(comparison.arms, plans, strict=True)]
    if as_json:
        for data, (run, played) in zip(comparison.to_json(), runs, strict=True):
            emit(with_commands(data, run, played))
    else:
        show_comparison(comparison, run_spec, rules_differ=comparer.rules_differ)
    warn_of_gaps(runs, comparer.games * len(runs), comparison.precise)
