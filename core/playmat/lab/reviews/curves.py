"""Learning what a game's own estimate means at one table, by logistic regression."""

from collections.abc import Sequence
from math import exp, log, sqrt
from operator import mul
from typing import NamedTuple

_TRUST = (0.3, 1.0, 0.3)  # In examples, how firmly each weight is held to that of ``Curve()``.
_WEIGHT = 0.15  # The examples of one playout share its outcome, so each counts for little.
_LEAST_SLOPE = 0.1
_TINY = 1e-9


class Example(NamedTuple):
    estimate: float
    to_come: float
    """The share of the game that is still to be played."""
    outcome: float
    """From 0 to 1."""


class Curve(NamedTuple):
    """Shifts and stretches an estimate's log-odds. Skill counts for more when more is to come."""

    shift: float = 0.0
    slope: float = 1.0
    early_shift: float = 0.0

    def __call__(self, estimate: float, to_come: float) -> float:
        return _chance(sum(map(mul, self, _inputs(estimate, to_come))))


def fit(examples: Sequence[Example]) -> Curve:
    """Newton's method, with a short step. A higher estimate always stays the better one."""
    rows = [(_inputs(e.estimate, e.to_come), e.outcome) for e in examples]
    weights = list(usual := Curve())
    for _ in range(30):
        slopes = [trust * (u - w) for trust, u, w in zip(_TRUST, usual, weights, strict=True)]
        bends = [[_TRUST[i] * (i == j) for j in range(3)] for i in range(3)]
        for inputs, outcome in rows:
            chance = _chance(sum(map(mul, weights, inputs)))
            for i, value in enumerate(inputs):
                slopes[i] += _WEIGHT * (outcome - chance) * value
                bend = _WEIGHT * chance * (1 - chance) * value
                for j in range(3):
                    bends[i][j] += bend * inputs[j]
        if weights[1] <= _LEAST_SLOPE and slopes[1] < 0:  # It stays there, and the others move.
            slopes[1], bends[1] = 0.0, [0.0, 1.0, 0.0]
        step = _solve(bends, slopes)
        longest = max(abs(step[0]), 4 * abs(step[1]), abs(step[2]))
        weights = [w + part / max(1, longest) for w, part in zip(weights, step, strict=True)]
        weights[1] = max(weights[1], _LEAST_SLOPE)
        if longest < 0.01:
            break
    return Curve(*weights)


def _solve(matrix: list[list[float]], vector: list[float]) -> list[float]:
    """Gauss and Jordan's elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, vector, strict=True)]
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def _inputs(estimate: float, to_come: float) -> tuple[float, float, float]:
    return 1.0, log(max(estimate, _TINY) / max(1 - estimate, _TINY)), sqrt(to_come)


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -50)))
