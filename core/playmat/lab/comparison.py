"""The same deals under several arms, so that luck largely cancels out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, NamedTuple

from playmat.kernel import GameSpec
from playmat.lab.arms import ArmGiven, Plan, notes_on, plan_arms
from playmat.lab.differences import FEWEST_PAIRS, Difference, Pairing
from playmat.lab.jobs import Job, play_deals
from playmat.lab.precision import games_at_most, games_expected, read_precision
from playmat.lab.results import Simulation
from playmat.lab.runs import BUDGET, RunSpec, check_games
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
    """The same deals, played under each of several ``arms``."""

    arms: tuple[Arm, ...]
    notes: tuple[str, ...]
    """How any name with two meanings was read, and which arms are the same."""
    from_previous: tuple[Difference | None, ...]
    """How each arm differs from the one before it; None for the first."""
    precise: bool | None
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
    run_spec = RunSpec.of(game, players, seats, variant, options, seed, move_timeout)
    comparer = Comparer(plan_arms(run_spec, arms), games, precision)
    with open_workers(jobs, cluster) as workers:
        return comparer.run(workers, lambda: progress and progress(comparer.summary()))


def games_for(plans: Sequence[Plan], asked: int | None, precision: float | None = None) -> int:
    """The number that was asked for, or else the most that is needed, or a minute's worth."""
    if asked is not None:
        return check_games(asked)
    if precision is not None:
        return games_at_most(precision)
    return max(FEWEST_PAIRS, round(BUDGET // sum(plan.run.cost for plan in plans), -1))


class Comparer(Job[Comparison]):
    """The job of one comparison."""

    def __init__(
        self, plans: Sequence[Plan], games: int | None, precision: float | str | None
    ) -> None:
        self.precision = read_precision(precision)
        self.plans = plans
        self.games = games_for(self.plans, games, self.precision)
        self.notes = notes_on(self.plans)
        self.expected = games_expected(self.games, self.precision)
        runs = self.runs = [plan.run for plan in plans]
        self.rules_differ = any(run.rules != runs[0].rules for run in runs)
        self._watched = [
            replace(run, is_watched=self.rules_differ and run.setup.house_rules is not None)
            for run in runs
        ]
        self._tallies = [Tally(run, self.precision) for run in runs]
        pairs = {(before, arm) for arm in range(1, len(runs)) for before in (0, arm - 1)}
        self._pairings = {(a, b): Pairing(runs[a], runs[b]) for a, b in pairs}

    def run(self, workers: Workers, progress: Callable[[], object]) -> Comparison:
        for deals in play_deals(workers, self._watched, self.games):
            for deal in takewhile(lambda _: not self._is_finished(), deals):
                for tally, outcome in zip(self._tallies, deal, strict=True):
                    tally.add(outcome)
                for (before, arm), pairing in self._pairings.items():
                    pairing.add(deal[before], deal[arm])
                self.played += 1
            progress()
            if self._is_finished():
                break
        return self.summary()

    def summary(self) -> Comparison:
        runs = [tally.summary() for tally in self._tallies]
        found = {
            (a, b): each.difference(runs[a], runs[b]) for (a, b), each in self._pairings.items()
        }
        arms = (Arm(plan.label, runs[n], found.get((0, n))) for n, plan in enumerate(self.plans))
        steps = (found.get((n - 1, n)) for n in range(len(runs)))
        return Comparison(tuple(arms), self.notes, tuple(steps), self._is_precise())

    def _is_precise(self) -> bool | None:
        if (margin := self.precision) is None:
            return None
        rates = all(tally.precise for tally in self._tallies)
        return rates and all(pairing.is_precise(margin) for pairing in self._pairings.values())

    def _is_finished(self) -> bool:
        return bool(self._is_precise()) or any(tally.all_failed for tally in self._tallies)
