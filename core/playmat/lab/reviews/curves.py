"""Learning what a game's own estimate means at one table, by logistic regression."""

from collections.abc import Sequence
from math import exp, log, sqrt
from operator import mul
from typing import Any, NamedTuple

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
        log_odds = sum(map(mul, self, _inputs(estimate, to_come)))
        return 1 / (1 + exp(-max(log_odds, -50)))


def fit(examples: Sequence[Example]) -> Curve:
    """The likeliest curve. A higher estimate always stays the better one."""
    import numpy as np  # Imported late: a simulation needs neither.
    from scipy import optimize, special

    inputs = np.array([_inputs(e.estimate, e.to_come) for e in examples]).reshape(-1, 3)
    outcomes, usual = np.array([e.outcome for e in examples]), np.array(Curve())

    def loss_and_gradient(weights: Any) -> tuple[float, Any]:
        log_odds, pull = inputs @ weights, _TRUST * (weights - usual)
        misfit = np.logaddexp(0, log_odds) - outcomes * log_odds
        gradient = _WEIGHT * (special.expit(log_odds) - outcomes) @ inputs + pull
        return _WEIGHT * misfit.sum() + pull @ (weights - usual) / 2, gradient

    bounds = [(None, None), (_LEAST_SLOPE, None), (None, None)]
    best = optimize.minimize(loss_and_gradient, usual, jac=True, bounds=bounds)
    return Curve(*best.x.round(3).tolist())  # Rounded, so that every machine agrees.


def _inputs(estimate: float, to_come: float) -> tuple[float, float, float]:
    return 1.0, log(max(estimate, _TINY) / max(1 - estimate, _TINY)), sqrt(to_come)
