"""The report of ``compare``."""

from pathlib import Path

from playmat.inputs import is_file
from playmat.lab import Comparison, Difference, RunSpec
from playmat_cli.output import counted, echo, echo_items, echo_wrapped
from playmat_cli.reports.house_rules import show_rule_uses
from playmat_cli.reports.simulation import show_runs
from playmat_cli.reports.wording import players_label, rules_label, score_order, seats_label


def show_comparison(comparison: Comparison, run_spec: RunSpec, *, rules_differ: bool) -> None:
    runs = [arm.simulation for arm in comparison.arms]
    labels = _labels(comparison)
    first, tables = runs[0], {run.seats for run in runs}
    if len(tables) == 1:
        players = counted(first.players, "player")
        if all(run.teams == first.teams for run in runs):
            players = players_label(first.teams)
        echo_wrapped(f"{rules_label(run_spec)}, {players}: {seats_label(first.seats)}")
    else:
        echo_wrapped(rules_label(run_spec))
        echo_items(
            f"{label}: {seats_label(run.seats)}" for label, run in zip(labels, runs, strict=True)
        )
    deals = counted(first.games + first.failed, "deal")
    echo_wrapped(f"The same {deals} for each arm, in {first.seconds:.1f} s, seed {first.seed}.")

    mirrors = all(run.is_mirror for run in runs)
    cooperative = all(run.cooperative for run in runs)
    by_seat = rules_differ and not cooperative
    show_runs({"Arm": labels}, runs, scores=not mirrors, by_seat=by_seat)
    for label, run in zip(labels, runs, strict=True):
        show_rule_uses(run, label)

    for label, arm in zip(labels, comparison.arms, strict=True):
        _show_difference(label, labels[0], arm.difference)
    for n in range(2, len(labels)):
        _show_difference(labels[n], labels[n - 1], comparison.from_previous[n])
    echo()
    whose = "" if cooperative else "Wins and scores are the first bot's; seats rotate. "
    unlike = [labels[n] for n, run in enumerate(runs) if score_order(run) != score_order(first)]
    but = f", except in {', '.join(unlike)}" if unlike else ""
    scores = "" if mirrors else f" {whose}For scores, {score_order(first)}{but}."
    echo_wrapped(f"Brackets and +/- give 95% intervals.{scores}")
    for label, run in zip(labels, runs, strict=True):
        if run.decided < run.games:
            undecided = counted(run.games - run.decided, "undecided game")
            echo_wrapped(f"{label} had {undecided}, counted as not won.")


def _labels(comparison: Comparison) -> list[str]:
    """A variant's file is called by its name without its folders, unless two have one name."""
    typed = [arm.label for arm in comparison.arms]
    short = [Path(label).name if is_file(label) else label for label in typed]
    return short if len(set(short)) == len(short) else typed


def _show_difference(label: str, against: str, difference: Difference | None) -> None:
    if difference is not None:
        echo()
        echo_wrapped(f"{label} against {against}")
        echo_items(difference.verdict.splitlines())
