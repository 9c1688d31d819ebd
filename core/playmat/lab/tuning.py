"""Finding the values of options or parameters that give a wanted win rate."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from playmat.errors import InputError, PlaymatError
from playmat.inputs import seed_json
from playmat.kernel import GameSpec
from playmat.lab.candidates import Evidence, chances, change_sizes
from playmat.lab.jobs import Job, play_deals
from playmat.lab.precision import read_precision, read_share
from playmat.lab.results import Simulation, Standing, interval_of, value_of
from playmat.lab.runs import BUDGET, RunSpec, check_games
from playmat.lab.statistics import Estimate
from playmat.lab.sweeps import Row, Varied, row_label, sweep_rows, values_in
from playmat.lab.tally import Tally
from playmat.lab.tuned_file import save_variant
from playmat.session import MOVE_TIMEOUT, Seats
from playmat.variants import Variants
from playmat.workers import Workers, open_workers

_FEWEST_EACH = 4  # The budget has at least so many games for each candidate.
_MOST_CONFIRMING = 4_000
_ROUNDS = 40
_CONTENDERS = 3
_SURE = 0.98


class Candidate(NamedTuple):
    """Some ``options``, and how they did in the search. A winner's figure there is flattered."""

    options: dict[str, Any]
    win_rate: Estimate | None
    simulation: Simulation

    def to_json(self) -> dict[str, Any]:
        return {
            "candidate": self.options,
            "games": self.simulation.games,
            "failed": self.simulation.failed,
            "win_rate": value_of(self.win_rate),
            "win_interval": interval_of(self.win_rate),
        }


@dataclass(frozen=True, kw_only=True)
class Tuning:
    """The values that were chosen, and how they did on deals that played no part in the choice."""

    options: dict[str, Any]
    """The varied options and parameters."""
    win_rate: Estimate
    """The team's or the first bot's; seat 1's where a bot plays against itself."""
    target: float
    tolerance: float
    simulation: Simulation = field(repr=False)
    """The games that confirm it."""
    candidates: tuple[Candidate, ...] = field(repr=False)
    refused: tuple[str, ...] = field(repr=False)
    """Why each combination that could not be played was left out."""
    _row: Row = field(repr=False, compare=False)

    @property
    def near(self) -> bool:
        """Whether the confirmed win rate is within ``tolerance`` of the target."""
        return abs(self.win_rate.value - self.target) <= self.tolerance + 1e-9

    def save(self, name: str | PathLike[str], *, force: bool = False) -> Path:
        """Write a variant that extends those given, and return its path."""
        return save_variant(self._row, self.win_rate, name, force=force)

    def to_json(self) -> dict[str, Any]:
        run = self.simulation
        return {
            "game": run.spec.name,
            "players": run.players,
            "seats": list(run.seats),
            **seed_json(run.seed),
            "target": self.target,
            "tolerance": self.tolerance,
            "options": self.options,
            "win_rate": self.win_rate.value,
            "win_interval": interval_of(self.win_rate),
            "near": self.near,
            "games": run.games,
            "search_games": sum(each.simulation.games for each in self.candidates),
            "house_rules": [use._asdict() for use in run.house_rules],
        }


def tune(
    game: str | GameSpec,
    players: int | None = None,
    *,
    target: float | str,
    vary: Varied,
    tolerance: float | str | None = None,
    seats: Seats | None = None,
    games: int | None = None,
    seed: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    move_timeout: float = MOVE_TIMEOUT,
    progress: Callable[[tuple[Candidate, ...]], object] | None = None,
) -> Tuning:
    """Find the smallest change among ``vary`` whose win rate is within ``tolerance`` of ``target``.

    ``vary`` is as for ``sweep``. ``games`` is the most to play in all: by default, about two
    minutes' worth on two cores. If no candidate is near, the result is the nearest.
    """
    run_spec = RunSpec.of(game, players, seats, variant, options, seed, move_timeout)
    tuner = Tuner(run_spec, vary, "vary", target, tolerance, games)
    with open_workers(jobs, cluster) as workers:
        return tuner.run(workers, lambda: progress and progress(tuner.candidates()))


class Tuner(Job[Tuning]):
    """The job of one tuning. Each round plays deals of its own."""

    def __init__(
        self,
        run_spec: RunSpec,
        vary: Varied,
        place: str,
        target: float | str,
        tolerance: float | str | None,
        games: int | None,
    ) -> None:
        self.target = read_share(target, "the target")
        usual = max(0.01, round(math.sqrt(self.target * (1 - self.target)) / 10, 2))
        self.tolerance = read_precision(tolerance, "the tolerance") or usual
        self.rows, self.refused = _playable(run_spec, vary, place)
        self.runs, self.expected = [row.run for row in self.rows], _budget(self.rows, games)
        self.chosen = self.rows[0]
        """The answer, once the search is over."""
        self._dealt = 0
        self._tallies = [Tally(row.run) for row in self.rows]
        now: dict[str, Any] = {}
        with suppress(InputError):  # The game may be playable only with one of the changes.
            now = values_in(run_spec.run(), self.rows[0].values)
        self._changes = change_sizes(now, [row.played() for row in self.rows])

    def candidates(self) -> tuple[Candidate, ...]:
        runs = [tally.summary() for tally in self._tallies]
        return tuple(
            Candidate(row.played(), _measured(row, run).win_rate, run)
            for row, run in zip(self.rows, runs, strict=True)
        )

    def run(self, workers: Workers, progress: Callable[[], object]) -> Tuning:
        def play(tallies: Mapping[int, Tally], games: int) -> None:
            runs = [self.rows[n].run for n in tallies]
            for deals in play_deals(workers, runs, games, self._dealt):
                for deal in deals:
                    for tally, outcome in zip(tallies.values(), deal, strict=True):
                        tally.add(outcome)
                self.played += len(deals) * len(tallies)
                progress()
            self._dealt += games

        confirming = min(self.expected * 3 // 10, _MOST_CONFIRMING)
        chosen = self._search(play, self.expected - confirming)
        row = self.chosen = self.rows[chosen]
        fresh = Tally(row.run)
        play({chosen: fresh}, min(self.expected - self.played, _MOST_CONFIRMING))
        run = fresh.summary()
        if (win_rate := _measured(row, run).win_rate) is None:
            raise _nothing_measured([run])
        return Tuning(
            options={key: value for key, value in row.played().items() if key != "players"},
            win_rate=win_rate,
            target=self.target,
            tolerance=self.tolerance,
            simulation=run,
            candidates=self.candidates(),
            refused=self.refused,
            _row=row,
        )

    def _search(self, play: Callable[[Mapping[int, Tally], int], None], games: int) -> int:
        """Try every candidate a little, and then those that may be the answer, until one is."""
        rng = Random(f"{self.rows[0].run.seed}/tune")
        everyone = dict(enumerate(self._tallies))
        play(everyone, max(1, min(games // (4 * len(everyone)), 50)))
        batch = max(_CONTENDERS, games // max(_ROUNDS, len(everyone) // 2))
        while True:
            ranked = chances(self._evidence(), self.target, self.tolerance, rng)
            likeliest, chance = ranked[0]
            if chance >= _SURE or self.played + batch > games:
                return likeliest
            contenders = {n: everyone[n] for n, _ in ranked[:_CONTENDERS]}
            play(contenders, batch // len(contenders))

    def _evidence(self) -> dict[int, Evidence]:
        """Of the candidates that can be the answer: none failed, and some games were decided."""
        runs = [tally.summary() for tally in self._tallies]
        evidence = {
            index: Evidence(self._changes[index], _measured(row, run).wins, run.games)
            for index, (row, run) in enumerate(zip(self.rows, runs, strict=True))
            if run.decided and not run.failed
        }
        if not evidence:
            raise _nothing_measured(runs)
        return evidence


def _measured(row: Row, run: Simulation) -> Standing:
    return run.by_seat[0] if row.run.is_mirror else run.by_bot[0]


def _nothing_measured(runs: Sequence[Simulation]) -> PlaymatError:
    for run in runs:
        for failure, code in zip(run.failures, run.failure_codes, strict=False):
            message = f"no candidate could be measured. Game {failure.number}: {failure.fault}"
            return PlaymatError(message, code=code)
    return InputError("no candidate could be measured, since no game was won or lost")


def _playable(run_spec: RunSpec, vary: Varied, place: str) -> tuple[list[Row], tuple[str, ...]]:
    """The rows that can be played, each once, and why the others cannot."""
    found, errors = sweep_rows(run_spec, vary, place)
    rows = list({repr(each.played()): each for each in found}.values())
    if not rows:
        raise errors[0]
    if not rows[0].values:
        raise InputError("nothing is varied; give values as in hand_size=4..8", place=place)
    if any(map(run_spec.means_seats, rows[0].values)):
        message = f"a tuning changes the rules, not who plays; sweep {row_label(rows[0].values)}"
        raise InputError(message, place=place)
    return rows, tuple(map(str, errors))


def _budget(rows: Sequence[Row], asked: int | None) -> int:
    fewest = _FEWEST_EACH * len(rows)
    if asked is None:
        return max(2 * BUDGET // rows[0].run.cost, 2 * fewest)
    if check_games(asked) < fewest:
        raise InputError(f"{len(rows):,} candidates need {fewest:,} games or more, not {asked}")
    return int(asked)
