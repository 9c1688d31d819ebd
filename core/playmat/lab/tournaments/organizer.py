"""Running a tournament."""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from playmat.errors import InputError
from playmat.kernel import GameSpec
from playmat.lab.arms import numbered
from playmat.lab.jobs import Job, play_in_chunks
from playmat.lab.results import Example
from playmat.lab.runs import BUDGET, RunSpec, check_games
from playmat.lab.tally import FAILURES_KEPT, example_of
from playmat.lab.tournaments.results import Tournament
from playmat.lab.tournaments.schedule import Played, Schedule, seatings_for
from playmat.lab.tournaments.scoreboard import Scoreboard
from playmat.session import MOVE_TIMEOUT, Seats, seat_label, seat_list
from playmat.variants import Variants
from playmat.workers import Workers, open_workers

MOST_BOTS = 20
_FEWEST_DEALS = 10
_EXAMPLES_EACH = 3


def tournament(
    game: str | GameSpec,
    players: int | None = None,
    *,
    bots: Seats,
    games: int | None = None,
    seed: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    move_timeout: float = MOVE_TIMEOUT,
    progress: Callable[[Tournament], object] | None = None,
) -> Tournament:
    """Rank ``bots``. Every grouping of them plays the same deals, in each rotation of the seats.

    ``games`` is the number of deals: by default, about a minute's worth on two cores. A bot that
    fails forfeits that game. The rest is as for ``simulate``.
    """
    run_spec = RunSpec.of(game, players, None, variant, options, seed, move_timeout)
    organizer = Organizer(run_spec, bots, games)
    with open_workers(jobs, cluster) as workers:
        organizer.run(workers, lambda: progress and progress(organizer.summary()))
    return organizer.summary()


class Organizer(Job[None]):
    """The job of one tournament. Only whole deals are counted."""

    def __init__(self, run_spec: RunSpec, bots: Seats, deals: int | None) -> None:
        entered = seat_list(bots)
        if not 2 <= len(entered) <= MOST_BOTS:
            message = f"a tournament has from 2 to {MOST_BOTS} bots, and this has {len(entered)}"
            raise InputError(message, code="bad-seats")
        run_spec = run_spec.seeded_for(entered)
        self.runs = [replace(run_spec, seats=(bot,)).run() for bot in entered]
        """Each bot at a table of its own."""
        seatings = seatings_for(self.runs[0], len(entered))
        self._schedule = Schedule(self.runs[0], entered, seatings)
        costs = [run.cost for run in self.runs]
        cost = sum(max(costs[bot] for bot in seating) for seating in seatings)
        usual = max(_FEWEST_DEALS, round(BUDGET // cost, -1))
        self.expected = check_games(usual if deals is None else deals)
        self.failure_codes = Counter[str]()
        """Of the games that failed through no seat's fault."""
        self._board = Scoreboard(self.runs[0].setup)
        self._failures: dict[int | None, list[Example]] = {}
        self._began = time.perf_counter()

    def run(self, workers: Workers, progress: Callable[[], object]) -> None:
        schedule, waiting = self._schedule, list[Played]()
        size = len(schedule.seatings)
        games = range(self.expected * size)
        for outcomes in play_in_chunks(workers, schedule.play, games, self.runs, schedule.name):
            waiting += outcomes
            while len(waiting) >= size:
                self._add(waiting[:size])
                del waiting[:size]
                if self.failure_codes.total() >= FAILURES_KEPT and not self._board.games:
                    return
            if self.played:
                progress()

    def _add(self, deal: Sequence[Played]) -> None:
        self._board.add(deal)
        self.played += 1
        for seating, outcome in deal:
            if outcome.result is None:
                bot = seating[outcome.culprit - 1] if outcome.culprit else None
                if bot is None:
                    self.failure_codes[outcome.code] += 1
                if len(examples := self._failures.setdefault(bot, [])) < _EXAMPLES_EACH:
                    example = example_of(self._schedule.run_of(seating), outcome)
                    examples.append(example._replace(seat=outcome.culprit))

    def summary(self) -> Tournament:
        board, rules = self._board, self.runs[0]
        return Tournament(
            seed=rules.seed,
            deals=board.deals,
            games=board.games,
            unfinished=board.unfinished,
            failed=self.failure_codes.total(),
            failures=tuple(example for kept in self._failures.values() for example in kept),
            seconds=time.perf_counter() - self._began,
            setup=rules.setup,
            _names=tuple(numbered([seat_label(bot) for bot in self._schedule.bots])),
            _board=deepcopy(board, {id(rules.setup): rules.setup}),
        )
