"""How much better each choice turned out than was expected.

The reward would say so too, but under all the luck of the rest of the game. So a regression
predicts the reward from each position, and a choice is credited with how the predictions moved
after it. This is known as generalised advantage estimation.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from training.student import Array

_BENDS = 200
_PASSES = 3


class Record(NamedTuple):
    """One seat's game, with a row for each decision."""

    surprises: Array
    positions: Array
    reward: float


def advantages(records: Sequence[Record], trace: float) -> Array:
    """One for each decision. The credit for what follows fades by ``trace`` at each later one."""
    inputs = _with_bends(np.concatenate([record.positions for record in records]))
    lengths = [len(record.positions) for record in records]
    worths: Array = np.repeat([record.reward for record in records], lengths)
    ridge = inputs.T @ inputs + np.eye(inputs.shape[1])
    for _ in range(_PASSES):
        expected = inputs @ np.linalg.solve(ridge, worths @ inputs)
        pairs = zip(np.split(expected, np.cumsum(lengths)[:-1]), records, strict=True)
        worths = np.concatenate([_hindsight(row, record.reward, trace) for row, record in pairs])
    surprises: Array = worths - expected
    return surprises


def _hindsight(expected: Array, reward: float, trace: float) -> list[float]:
    """What each position was worth, going by the predictions after it and the reward."""
    worths = [reward]
    for later in expected[:0:-1].tolist():
        worths.append(later + trace * (worths[-1] - later))
    return worths[::-1]


def _with_bends(positions: Array) -> Array:
    """Adds fixed random mixtures that are cut off at 0, with which a regression can fit curves."""
    scaled = (positions - positions.mean(axis=0)) / (positions.std(axis=0) + 0.01)
    scaled = np.column_stack([scaled, np.ones(len(scaled))])
    rng, width = Random(0), scaled.shape[1]
    mixtures = np.array([[rng.uniform(-1, 1) for _ in range(_BENDS)] for _ in range(width)])
    return np.column_stack([scaled, np.maximum(scaled @ mixtures, 0) / width**0.5])
