"""The report of ``tune``."""

from collections.abc import Mapping, Sequence
from typing import Any

from playmat.lab import Candidate, RunSpec, Tuner, Tuning
from playmat.variants import written
from playmat_cli.output import counted, echo, echo_wrapped, show_table
from playmat_cli.reports.house_rules import show_rule_uses
from playmat_cli.reports.wording import percent, players_label, rules_label, seats_label

_MOST_SHOWN = 15


def show_search(tuner: Tuner, candidates: Sequence[Candidate], run_spec: RunSpec) -> None:
    """The candidates in their own order; of many, those that were played most."""
    first = candidates[0].simulation
    table = f"{players_label(first.teams)}: {seats_label(first.seats)}"
    if "players" in candidates[0].options:
        table = ", ".join(dict.fromkeys(first.seats))
    echo_wrapped(f"{rules_label(run_spec)}, {table}")
    games = counted(sum(each.simulation.games for each in candidates), "game")
    echo_wrapped(
        f"Searched {counted(len(candidates), 'candidate')} in {games}, seed {first.seed}, for a "
        f"win rate of {_aim(tuner.target, tuner.tolerance)}. Brackets give 95% intervals."
    )
    if not first.cooperative:
        whose = "seat 1" if tuner.rows[0].run.is_mirror else f"{first.seats[0]}; seats rotate"
        echo_wrapped(f"The wins are those of {whose}.")
    most_played = sorted(range(len(candidates)), key=lambda n: -candidates[n].simulation.games)
    rows = [
        (*map(written, options.values()), f"{run.games:,}", percent(win_rate))
        for options, win_rate, run in (candidates[n] for n in sorted(most_played[:_MOST_SHOWN]))
    ]
    echo()
    show_table([*candidates[0].options, "Games", "Win rate"], rows)
    if len(candidates) > _MOST_SHOWN:
        echo(f"and {len(candidates) - _MOST_SHOWN:,} more, which were dropped sooner")


def show_answer(tuning: Tuning, values: Mapping[str, Any]) -> None:
    settings = " ".join(f"{key}={written(value)}" for key, value in values.items())
    games = counted(tuning.simulation.games, "fresh deal")
    show_rule_uses(tuning.simulation, settings)
    echo()
    found = f"{settings} wins {percent(tuning.win_rate)} of {games}"
    if tuning.near:
        echo_wrapped(f"{found}, which is near the target.")
        return
    _, low, high = tuning.win_rate
    if low - tuning.tolerance <= tuning.target <= high + tuning.tolerance:
        advice = "Chance could explain that; more --games would tell."
    else:
        advice = "Try wider ranges, or vary something else."
    aim = _aim(tuning.target, tuning.tolerance)
    echo_wrapped(f"No candidate was found near {aim}. The best is this: {found}. {advice}")


def _aim(target: float, tolerance: float) -> str:
    return f"{100 * target:g}% +/-{100 * tolerance:g}"
