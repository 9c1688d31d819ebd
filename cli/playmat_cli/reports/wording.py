"""Figures, seats and rules as the reports write them."""

import math
from collections.abc import Sequence
from itertools import groupby

from playmat.kernel import Setup, Teams
from playmat.lab import Estimate, RunSpec, Simulation
from playmat.variants import stacked
from playmat_cli.output import counted


def percent(estimate: Estimate | None) -> str:
    """A rate and its interval."""
    if estimate is None:
        return "-"
    return f"{estimate.value:.1%} ({100 * estimate.low:.1f} to {100 * estimate.high:.1f})"


def mean(estimate: Estimate | None, digits: int = 2) -> str:
    """A mean and its margin of error."""
    if estimate is None:
        return "-"
    margin = estimate.high - estimate.value
    shown = f"{estimate.value:.{digits}f}"
    return shown if math.isinf(margin) else f"{shown} +/-{margin:.{digits}f}"


def score_order(rules: Simulation | Setup) -> str:
    return f"{'lower' if rules.lower_is_better else 'higher'} is better"


def players_label(teams: Teams) -> str:
    """The table, as in ``3 players`` or ``seats 1+3 against 2+4``."""
    players = sum(map(len, teams))
    if 1 < len(teams) < players:
        return "seats " + " against ".join("+".join(map(str, team)) for team in teams)
    return counted(players, "player")


def seats_label(seats: Sequence[str]) -> str:
    """Who plays, as in ``expert, 3 x greedy``."""
    runs = [(seat, len(list(same))) for seat, same in groupby(seats)]
    return ", ".join(seat if count == 1 else f"{count} x {seat}" for seat, count in runs)


def rules_label(run_spec: RunSpec, variants: Sequence[str] = ()) -> str:
    """The game and what changes its rules, as in ``The Game (master, talk=false)``."""
    changes = [*dict.fromkeys(variants or stacked(run_spec.spec, run_spec.variants).variants)]
    changes += [override.text for override in run_spec.overrides]
    return run_spec.spec.title + (f" ({', '.join(changes)})" if changes else "")
