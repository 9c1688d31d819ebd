"""Learning named weights by natural policy gradient.

In each round, students play new deals. The critic gives each of their choices an advantage, and the
weights take a step towards the least-squares fit of those advantages. Weights are rounded after
every step, so that the last bits of a machine's arithmetic do not build up.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any, NamedTuple

import numpy as np

import playmat
from playmat.workers import Workers
from training.critic import Record, advantages
from training.student import Array, Name, Student, Weights, names_of

FIRST_SEED = 1_000_000
"""Training deals start here. Lower seeds are kept for measuring."""

_DIGITS = 3
_CAUTION = 0.003  # Holds back weights whose terms nearly always move together.


class Seating(NamedTuple):
    """Who plays a deal, and by which rules. Any ``rivals`` fill all seats but one."""

    players: int
    options: Mapping[str, Any] | None = None
    rivals: str | None = None
    variant: str | None = None


class Stage(NamedTuple):
    """So many rounds of so many deals. A ``step`` of 1 changes a choice's odds about e-fold."""

    rounds: int
    deals: int
    step: float

    def scaled(self, effort: float) -> "Stage":
        """With a share of the deals, in fewer and smaller rounds."""
        return Stage(ceil(self.rounds * effort**0.5), ceil(self.deals * effort**0.5), self.step)


class Course(NamedTuple):
    game: str
    student: type[Student]
    seatings: list[Seating]
    """The deals go to them in turn."""
    learned: list[Name]
    """The weights to learn, by section and term. The rest stay as they are."""
    stages: list[Stage]
    trace: float


def learn(weights: Weights, course: Course, workers: Workers, effort: float = 1) -> Weights:
    """The weights after a course: their mean over its last stage, which evens out the noise."""
    names, seed = names_of(weights), FIRST_SEED
    columns = [names.index(name) for name in course.learned]
    values = np.array([weights[section][term] for section, term in names], dtype=float)
    for stage in course.stages:
        (rounds, deals, step), visited = stage.scaled(effort), []
        for _ in range(rounds):
            play = partial(_play, by_name(names, values.tolist()), course)
            games = workers.map(play, range(seed, seed + deals))
            records = [record for game in games for record in game]
            values[columns] += step * _direction(records, columns, course.trace)
            visited.append(values.round(_DIGITS))
            values, seed = visited[-1].copy(), seed + deals
            reward = np.mean([record.reward for record in records])
            print(f"{seed - FIRST_SEED:,} deals: mean reward {reward:.3f}", file=sys.stderr)
    return by_name(names, np.mean(visited, axis=0).round(_DIGITS).tolist())


def _play(weights: Weights, course: Course, seed: int) -> list[Record]:
    """The record of each seat that had a choice in one deal."""
    turn, number = divmod(seed, len(course.seatings))
    players, options, rivals, variant = course.seatings[number]
    student = course.student(weights)
    seats: list[str | playmat.Bot[Any]] = [rivals or student] * players
    seats[turn % players] = student
    game = playmat.new_game(course.game, players, seed=seed, variant=variant, options=options)
    result, records = playmat.run(game, seats), []
    assert result is not None
    for seat, steps in sorted(student.steps.items()):
        surprises, positions = map(np.array, zip(*steps, strict=True))
        records.append(Record(surprises, positions, student.reward(result, seat)))
    return records


def _direction(records: Sequence[Record], columns: list[int], trace: float) -> Array:
    """A step of size 1, or none if every game ended alike."""
    surprises = np.concatenate([record.surprises for record in records])[:, columns]
    products = surprises.T @ surprises
    ridge = products + np.diag(_CAUTION * products.diagonal() + 1)
    fit = np.linalg.solve(ridge, advantages(records, trace) @ surprises)
    step: Array = fit / ((surprises @ fit).std() or 1)
    return step


def by_name(names: list[Name], values: Iterable[Any]) -> Weights:
    weights: Weights = {}
    for (section, term), value in zip(names, values, strict=True):
        weights.setdefault(section, {})[term] = value
    return weights
