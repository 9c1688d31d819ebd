"""The same deals under several arms, so that luck largely cancels out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from playmat.kernel import GameSpec
from playmat.lab.arms import ArmGiven, Plan, notes_on, plan_arms
from playmat.lab.chunks import play_deals
from playmat.lab.costs import BUDGET, cost_of
from playmat.lab.differences import FEWEST_PAIRS, Difference, Pairing
from playmat.lab.precision import games_at_most, read_precision
from playmat.lab.results import Simulation
from playmat.lab.runs import RunSpec, check_games
from playmat.lab.tally import Tally
from playmat.session import MOVE_TIMEOUT, Seats
from playmat.variants import Variants
from playmat.workers import Workers, open_workers


class Arm(NamedTuple):
    """One arm's own figures, and how they differ from those of the first, which has None."""

    label: str
    simulation: Simulation
    difference: Difference | None

    def to_json(self) -> dict[str, Any]:
        difference = None if self.difference is None else self.difference.to_json()
        return {"arm": self.label, **self.simulation.to_json(), "difference": difference}


@dataclass(frozen=True)
class Comparison:
    arms: tuple[Arm, ...]
    notes: tuple[str, ...]
    """How any name with two meanings was read, and which arms are the same."""
    from_previous: tuple[Difference | None, ...] = ()
    """How each arm differs from the one before it; None for the first."""
    precise: bool | None = None
    """Whether the precision that was asked for has been reached, or None if none was."""

    def to_json(self) -> list[dict[str, Any]]:
        return [
            arm.to_json() | {"from_previous": step and step.to_json(), "precise": self.precise}
            for arm, step in zip(self.arms, self.from_previous, strict=True)
        ]


def compare(
    game: str | GameSpec,
    *arms: ArmGiven,
    players: int | None = None,
    seats: Seats | None = None,
    games: int | None = None,
    seed: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    move_timeout: float = MOVE_TIMEOUT,
    progress: Callable[[Comparison], object] | None = None,
    precision: float | str | None = None,
) -> Comparison:
    """Play ``games`` deals under each arm, and measure each against the first and the previous.

    An arm is a bot, a team, a variant, ``KEY=VALUE``, or several joined by ``+``; or a ``Bot``
    object, or a list of seats. The rest is as for ``simulate``, and applies to every arm.
    """
    margin = read_precision(precision)
    run_spec = RunSpec.of(
        game, players, seats, variant, options=options, seed=seed, move_timeout=move_timeout
    )
    plans = plan_arms(run_spec, arms)
    games = games_for(plans, games, margin)
    with open_workers(jobs, cluster) as workers:
        return measure_arms(plans, games, workers, progress, margin)


def games_for(plans: Sequence[Plan], asked: int | None, precision: float | None = None) -> int:
    """The number that was asked for, or else the most that is needed, or a minute's worth."""
    if asked is not None:
        return check_games(asked)
    if precision is not None:
        return games_at_most(precision)
    return max(FEWEST_PAIRS, round(BUDGET // sum(cost_of(plan.run) for plan in plans), -1))


def measure_arms(
    plans: Sequence[Plan],
    games: int,
    workers: Workers,
    progress: Callable[[Comparison], object] | None,
    precision: float | None = None,
) -> Comparison:
    runs = [plan.run for plan in plans]
    tallies = [Tally(run, precision) for run in runs]
    pairs = {(before, arm) for arm in range(1, len(runs)) for before in (0, arm - 1)}
    pairings = {(before, arm): Pairing(runs[before], runs[arm]) for before, arm in pairs}
    notes = notes_on(plans)

    def precise() -> bool | None:
        if precision is None:
            return None
        rates = all(tally.precise for tally in tallies)
        return rates and all(pairing.is_precise(precision) for pairing in pairings.values())

    def finished() -> bool:
        return bool(precise()) or any(tally.all_failed for tally in tallies)

    def summary() -> Comparison:
        played = [tally.summary() for tally in tallies]
        found = {(a, b): each.difference(played[a], played[b]) for (a, b), each in pairings.items()}
        arms = (Arm(plan.label, played[n], found.get((0, n))) for n, plan in enumerate(plans))
        steps = (found.get((n - 1, n)) for n in range(len(plans)))
        return Comparison(tuple(arms), notes, tuple(steps), precise())

    for deals in play_deals(workers, runs, games):
        for deal in deals:
            if finished():
                break
            for tally, outcome in zip(tallies, deal, strict=True):
                tally.add(outcome)
            for (before, arm), pairing in pairings.items():
                pairing.add(deal[before], deal[arm])
        if progress is not None:
            progress(summary())
        if finished():
            break
    return summary()
