"""The report of ``compare``."""

from playmat.lab import Comparison, RunSpec, is_mirror
from playmat_cli.output import echo, say, show_table
from playmat_cli.reports.simulation import wins_by_seat
from playmat_cli.reports.wording import better, counted, mean, percent, rules_of, table_of


def show_comparison(comparison: Comparison, run_spec: RunSpec) -> None:
    runs = [arm.simulation for arm in comparison.arms]
    first, tables = runs[0], {run.seats for run in runs}
    if len(tables) == 1:
        say(f"{rules_of(run_spec)}, {counted(first.players, 'player')}: {table_of(first.seats)}")
    else:
        say(rules_of(run_spec))
        for arm in comparison.arms:
            say(f"{arm.label}: {table_of(arm.simulation.seats)}", "  ", "    ")
    deals = counted(first.games + first.failed, "deal")
    say(f"The same {deals} for each arm, in {first.seconds:.1f} s, seed {first.seed}.")
    for note in comparison.notes:
        say(f"Note: {note}")

    mirrors = all(map(is_mirror, runs))
    columns = {"Arm": [arm.label for arm in comparison.arms]}
    if not mirrors:
        columns["Win rate"] = [percent(run.win_rate) for run in runs]
        columns["Mean score"] = [mean(run.mean_score) for run in runs]
    columns["Moves"] = [mean(run.mean_moves, 1) for run in runs]
    if not first.spec.cooperative and any(run.options != first.options for run in runs):
        columns["Wins by seat, %"] = [wins_by_seat(run) for run in runs]
    echo()
    show_table(list(columns), zip(*columns.values(), strict=True))

    for label, _, difference in comparison.arms:
        if difference is not None:
            echo()
            say(f"{label} against {comparison.arms[0].label}")
            for sentence in difference.verdict.splitlines():
                say(sentence, "  ", "    ")
    echo()
    whose = "" if first.spec.cooperative else "Wins and scores are the first bot's; seats rotate. "
    scores = "" if mirrors else f" {whose}For scores, {better(first)}."
    say(f"Brackets and +/- give 95% intervals.{scores}")
    for label, run, _ in comparison.arms:
        if run.decided < run.games:
            undecided = counted(run.games - run.decided, "undecided game")
            say(f"{label} had {undecided}, left out of win rates and scores.")
