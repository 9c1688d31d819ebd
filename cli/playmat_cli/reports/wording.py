"""Figures, tables and commands as the reports write them."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from shutil import get_terminal_size
from textwrap import wrap

from playmat.lab.results import Example, Simulation
from playmat.lab.statistics import Estimate
from playmat.lab.trial import Terms
from playmat.seats.lineup import MOVE_TIMEOUT
from playmat.seats.names import join_list
from playmat_cli.output import command_line, echo, warn

_FAILURES_SHOWN = 3


def percent(estimate: Estimate | None) -> str:
    """A rate and its interval."""
    if estimate is None:
        return "-"
    return f"{estimate.value:.1%} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def mean(estimate: Estimate | None, digits: int = 2) -> str:
    """A mean and the reach of its interval, which is the same both ways."""
    if estimate is None:
        return "-"
    reach = estimate.high - estimate.value
    shown = f"{estimate.value:.{digits}f}"
    return shown if math.isinf(reach) else f"{shown} +/-{reach:.{digits}f}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def better(simulation: Simulation) -> str:
    return f"{'lower' if simulation.spec.lower_is_better else 'higher'} is better"


def table_of(seats: Sequence[str]) -> str:
    """Who plays, as in ``expert, 3 x greedy``."""
    runs = [(seat, len(list(same))) for seat, same in groupby(seats)]
    return ", ".join(seat if count == 1 else f"{count} x {seat}" for seat, count in runs)


def named_seats(seats: Sequence[str]) -> list[str]:
    """The fewest that ``--seats`` needs, given that its last entry fills the table."""
    named = list(seats)
    while named[-2:-1] == named[-1:]:
        named.pop()
    return named


def rules_of(terms: Terms) -> str:
    """The game and what changes its rules, as in ``The Game (master, talk=false)``."""
    changes = [*map(str, terms.variants), *(override.text for override in terms.overrides)]
    return terms.spec.title + (f" ({', '.join(changes)})" if changes else "")


def say(text: str, indent: str = "", hanging: str = "") -> None:
    """Print a paragraph, folded between words."""
    width = max(40, min(get_terminal_size().columns, 100))
    for line in wrap(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=hanging or indent,
        break_long_words=False,
        break_on_hyphens=False,
    ):
        echo(line)


def play_command(example: Example, terms: Terms) -> str:
    """The command that plays one game of a run again, move for move."""
    words = ["play", terms.spec.name, "--players", len(example.seats), "--seed", example.seed]
    words += ["--seats", join_list(named_seats(example.seats))]
    words += _repeated("--variant", map(str, terms.variants))
    words += _repeated("--set", (override.text for override in terms.overrides))
    if terms.move_timeout != MOVE_TIMEOUT:
        words += ["--move-timeout", terms.move_timeout]
    return command_line(*words)


def warn_of_gaps(runs: Sequence[tuple[Simulation, Terms]], planned: int) -> None:
    """Tell of the games that were not played, and of those that failed."""
    failed = sum(run.failed for run, _ in runs)
    played = failed + sum(run.games for run, _ in runs)
    if played < planned:
        warn(f"\nStopped after {played:,} of {counted(planned, 'game')}.")
    if failed:
        warn(f"\nerror: {counted(failed, 'game')} failed. A failed game is no win and no loss.")
    failures = [(failure, terms) for run, terms in runs for failure in run.failures]
    for failure, terms in failures[:_FAILURES_SHOWN]:
        warn(f"Game {failure.number}: {failure.fault}")
        warn(f"  {play_command(failure, terms)}")


def with_commands(
    data: dict[str, object], simulation: Simulation, terms: Terms
) -> dict[str, object]:
    """A simulation's JSON, where each game that it singles out has the command that plays it."""

    def told(example: Example | None) -> object:
        return example and example.to_json() | {"command": play_command(example, terms)}

    return data | {
        "best": told(simulation.best),
        "worst": told(simulation.worst),
        "failures": [told(failure) for failure in simulation.failures],
    }


def _repeated(flag: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]
