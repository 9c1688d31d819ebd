"""The same deals under several arms, so that luck largely cancels out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any, NamedTuple

from playmat.errors import InputError
from playmat.kernel import GameSpec
from playmat.lab.arms import Plan, plan_arms
from playmat.lab.differences import FEWEST_PAIRS, Difference, Pairing
from playmat.lab.executors import Executor, make_executor
from playmat.lab.results import Simulation
from playmat.lab.runs import RunSpec, check_games
from playmat.lab.tally import Tally
from playmat.session import MOVE_TIMEOUT, Seats, seat_label
from playmat.variants import Variants

# Nominal milliseconds a game; the budget is a minute on two cores. Timing the bots instead would
# make the number of games, and so the figures, depend on the machine.
_COSTS = {"random": 6, "greedy": 6, "search": 2_000}
_USUAL_COST = 120
_BUDGET = 120_000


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
    """How any name with two meanings was read."""


def compare(
    game: str | GameSpec,
    *arms: str | PathLike[str],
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
) -> Comparison:
    """Play ``games`` deals under each arm, and measure each against the first.

    An arm is a bot, a variant, ``KEY=VALUE``, or several joined by ``+``. The rest is as for
    ``simulate``, and applies to every arm.
    """
    for arm in arms:
        if not isinstance(arm, str | PathLike):
            message = f"an arm is text or a path, not {arm!r:.60}; give a Bot object in seats"
            raise InputError(message, code="bad-arm")
    run_spec = RunSpec.of(
        game, players, seats, variant, options=options, seed=seed, move_timeout=move_timeout
    )
    plans = plan_arms(run_spec, [fspath(arm) for arm in arms])
    games = games_for(plans, games)
    with make_executor(jobs, cluster) as executor:
        return measure_arms(plans, games, executor, progress)


def games_for(plans: Sequence[Plan], asked: int | None) -> int:
    """The number that was asked for, or else about a minute's worth."""
    if asked is not None:
        check_games(asked)
        return asked
    tables = [[seat_label(seat).partition(":")[0] for seat in plan.run.seats] for plan in plans]
    cost = sum(max(_COSTS.get(bot, _USUAL_COST) for bot in table) for table in tables)
    return max(FEWEST_PAIRS, round(_BUDGET // cost, -1))


def measure_arms(
    plans: Sequence[Plan],
    games: int,
    executor: Executor,
    progress: Callable[[Comparison], object] | None,
) -> Comparison:
    runs = [plan.run for plan in plans]
    tallies = [Tally(run) for run in runs]
    pairings = [Pairing(runs[0], run) for run in runs[1:]]

    def summary() -> Comparison:
        first, *others = (tally.summary() for tally in tallies)
        arms = [Arm(plans[0].label, first, None)]
        for plan, pairing, other in zip(plans[1:], pairings, others, strict=True):
            arms.append(Arm(plan.label, other, pairing.difference(first, other)))
        notes = dict.fromkeys(note for plan in plans for note in plan.notes)
        return Comparison(tuple(arms), tuple(notes))

    for deals in executor.play(runs, games):
        for deal in deals:
            if any(tally.all_failed for tally in tallies):
                break
            for tally, outcome in zip(tallies, deal, strict=True):
                tally.add(outcome)
            for pairing, outcome in zip(pairings, deal[1:], strict=True):
                pairing.add(deal[0], outcome)
        if progress is not None:
            progress(summary())
        if any(tally.all_failed for tally in tallies):
            break
    return summary()
