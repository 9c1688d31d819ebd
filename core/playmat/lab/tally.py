"""Counting games as they come in, in memory that does not grow with their number."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from playmat.kernel import Result, Setup
from playmat.lab.precision import rate_is_precise
from playmat.lab.results import Example, RuleUse, Simulation, Standing
from playmat.lab.runs import Outcome, Run
from playmat.lab.statistics import Sums, wilson
from playmat.session import seat_label

FAILURES_KEPT = 10

Merit = tuple[bool, bool, int]


def as_counted(result: Result) -> Result:
    """A game that was cut off or abandoned is one that nobody won, and that has no scores."""
    return result if result.decided else result._replace(winners=(), scores=None)


def merit(setup: Setup, result: Result, seat: int) -> Merit:
    """It grows with how well a seat did. A win beats a loss, and any score beats none."""
    score = 0 if result.scores is None else result.scores[seat - 1]
    signed = -score if setup.lower_is_better else score
    return seat in result.winners, result.scores is not None, signed


def example_of(run: Run, outcome: Outcome, log: Path | None = None) -> Example:
    number = outcome.number
    seats = tuple(map(seat_label, run.seating(number)))
    seed, seat = run.seed_of(number), run.shift(number) + 1
    return Example(number, seed, seats, seat, outcome.result, outcome.fault, log)


@dataclass
class Totals:
    """The games, wins and scores of one bot, seat or partnership."""

    games: int = 0
    wins: int = 0
    scores: Sums = field(default_factory=Sums)

    def add(self, result: Result, seat: int) -> None:
        self.games += 1
        self.wins += seat in result.winners
        if result.scores is not None:
            self.scores.add(result.scores[seat - 1])


def _standings(totals: Sequence[Totals], name: Callable[[int], str]) -> tuple[Standing, ...]:
    return tuple(
        Standing(name(place), each.wins, wilson(each.wins, each.games), each.scores.mean())
        for place, each in enumerate(totals, 1)
    )


def _place_name(place: int) -> str:
    ending = "th" if place // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


class Tally:
    """The running totals of one run. Add its games in the order of their numbers."""

    def __init__(self, run: Run, precision: float | None = None) -> None:
        self._run, self._precision = run, precision
        self._began = time.perf_counter()
        self._bots, self._seats, self._turns = ([Totals() for _ in run.seats] for _ in range(3))
        self._decided = 0
        self._failure_codes: Counter[str] = Counter()
        self._rule_times: Counter[str] = Counter()
        self._rule_games: Counter[str] = Counter()
        self._moves = Sums()
        self._endings: Counter[str] = Counter()
        self._score_counts: Counter[int] = Counter()
        self._move_counts: Counter[int] = Counter()
        self._best: tuple[Merit, Example] | None = None
        self._worst: tuple[Merit, Example] | None = None
        self._failures: list[Example] = []

    @property
    def all_failed(self) -> bool:
        """Whether the first games have all failed, so that playing on would only waste time."""
        return len(self._failures) == FAILURES_KEPT and not self._moves.count

    @property
    def precise(self) -> bool | None:
        """Whether every win rate has the precision that was asked for, or None if none was."""
        if self._precision is None:
            return None
        totals, games = (*self._bots, *self._seats, *self._turns), self._moves.count
        hardest = min((each.wins for each in totals), key=lambda n: abs(2 * n - games))
        return rate_is_precise(hardest, games, self._precision)

    def add(self, outcome: Outcome, log: Path | None = None) -> None:
        result = outcome.result
        if result is None:
            self._failure_codes[outcome.code] += 1
            if len(self._failures) < FAILURES_KEPT:
                self._failures.append(example_of(self._run, outcome, log))
            return
        self._endings[result.ending] += 1
        self._moves.add(outcome.moves)
        self._move_counts[outcome.moves] += 1
        for rule, times in outcome.acted.items():
            self._rule_times[rule] += times
            self._rule_games[rule] += times > 0
        self._decided += result.decided
        result = as_counted(result)
        shift = self._run.shift(outcome.number)
        for index, place in enumerate(self._seats):
            place.add(result, index + 1)
            self._bots[index - shift].add(result, index + 1)
            self._turns[index + 1 - outcome.starter].add(result, index + 1)
        if result.scores is not None:
            self._score_counts[result.scores[shift]] += 1
        rank = merit(self._run.setup, result, shift + 1)
        if self._best is None or rank > self._best[0]:
            self._best = rank, example_of(self._run, outcome, log)
        if self._worst is None or rank < self._worst[0]:
            self._worst = rank, example_of(self._run, outcome, log)

    def summary(self) -> Simulation:
        setup = self._run.setup
        return Simulation(
            spec=setup.spec,
            players=setup.players,
            options=setup.options,
            variants=setup.variants,
            teams=setup.teams,
            cooperative=setup.cooperative,
            lower_is_better=setup.lower_is_better,
            seed=self._run.seed,
            games=self._moves.count,
            decided=self._decided,
            scored=self._score_counts.total(),
            failed=self._failure_codes.total(),
            endings=dict(self._endings.most_common()),
            by_bot=_standings(self._bots, lambda n: seat_label(self._run.seats[n - 1])),
            by_seat=_standings(self._seats, "Seat {}".format),
            moves=int(self._moves.total),
            mean_moves=self._moves.mean(),
            score_counts=dict(sorted(self._score_counts.items())),
            move_counts=dict(sorted(self._move_counts.items())),
            best=None if self._best is None else self._best[1],
            worst=None if self._worst is None else self._worst[1],
            failures=tuple(self._failures),
            seconds=time.perf_counter() - self._began,
            by_turn_order=_standings(self._turns, _place_name),
            parameters=dict(setup.house_rules.parameters) if setup.house_rules else {},
            house_rules=tuple(
                RuleUse(rule, times, self._rule_games[rule])
                for rule, times in self._rule_times.items()
            ),
            failure_codes=dict(self._failure_codes),
            precise=self.precise,
        )
