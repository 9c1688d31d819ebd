"""The report of ``compare``."""

from collections.abc import Sequence

from playmat.lab import Comparison, Difference, Plan, RunSpec, is_mirror
from playmat_cli.output import counted, echo, echo_wrapped
from playmat_cli.reports.house_rules import show_rule_uses
from playmat_cli.reports.simulation import show_runs
from playmat_cli.reports.wording import rules_label, score_order, seats_label


def show_comparison(comparison: Comparison, plans: Sequence[Plan], run_spec: RunSpec) -> None:
    runs = [arm.simulation for arm in comparison.arms]
    first, tables = runs[0], {run.seats for run in runs}
    if len(tables) == 1:
        players = counted(first.players, "player")
        echo_wrapped(f"{rules_label(run_spec)}, {players}: {seats_label(first.seats)}")
    else:
        echo_wrapped(rules_label(run_spec))
        for arm in comparison.arms:
            echo_wrapped(f"{arm.label}: {seats_label(arm.simulation.seats)}", "  ", "    ")
    deals = counted(first.games + first.failed, "deal")
    echo_wrapped(f"The same {deals} for each arm, in {first.seconds:.1f} s, seed {first.seed}.")

    mirrors = all(map(is_mirror, runs))
    labels = [arm.label for arm in comparison.arms]
    rules_differ = any(plan.run.rules != plans[0].run.rules for plan in plans)
    by_seat = rules_differ and not first.spec.cooperative
    show_runs({"Arm": labels}, runs, scores=not mirrors, by_seat=by_seat)
    for label, run in zip(labels, runs, strict=True):
        show_rule_uses(run, label)

    for label, _, difference in comparison.arms:
        _show_difference(label, labels[0], difference)
    for n in range(2, len(labels)):
        _show_difference(labels[n], labels[n - 1], comparison.from_previous[n])
    echo()
    whose = "" if first.spec.cooperative else "Wins and scores are the first bot's; seats rotate. "
    scores = "" if mirrors else f" {whose}For scores, {score_order(first)}."
    echo_wrapped(f"Brackets and +/- give 95% intervals.{scores}")
    for label, run, _ in comparison.arms:
        if run.decided < run.games:
            undecided = counted(run.games - run.decided, "undecided game")
            echo_wrapped(f"{label} had {undecided}, left out of win rates and scores.")


def _show_difference(label: str, against: str, difference: Difference | None) -> None:
    if difference is not None:
        echo()
        echo_wrapped(f"{label} against {against}")
        for sentence in difference.verdict.splitlines():
            echo_wrapped(sentence, "  ", "    ")
