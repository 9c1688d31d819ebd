"""An expert that experiments, and keeps a record to learn from."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playmat import Bot, Result

Array = NDArray[Any]
Name = tuple[str, str]
"""The section and term of a weight."""
Weights = dict[str, dict[str, float]]


def names_of(weights: Mapping[str, Mapping[str, float]]) -> list[Name]:
    """In the order of the file."""
    return [(section, term) for section, terms in weights.items() for term in terms]


class Student(Bot[Any]):
    """Chooses at random, the better-scored choices more often. One student serves one game."""

    temperature = 1.0
    """A choice that scores this much less than another is e times less likely."""

    def __init__(self, weights: Weights) -> None:
        self.weights, self.names = weights, names_of(weights)
        self.steps: dict[int, list[tuple[Array, Array]]] = defaultdict(list)
        """For each seat and decision: how the choice differed from the usual, and the position."""

    @abstractmethod
    def reward(self, result: Result, seat: int) -> float:
        """What an ending is worth to a seat."""

    def pick(
        self,
        seat: int,
        scores: Sequence[float],
        slopes: Array,
        context: Sequence[float],
        rng: Random,
    ) -> int:
        """The index of one of the choices that have these scores.

        Row n of ``slopes`` is what score n gains from one more of each weight. ``context`` has
        any further numbers that help to predict the reward.
        """
        best = max(scores)
        odds = [exp((score - best) / self.temperature) for score in scores]
        [index] = rng.choices(range(len(odds)), odds)
        usual = np.array(odds) @ slopes / sum(odds)
        surprise = (slopes[index] - usual) / self.temperature
        self.steps[seat].append((surprise, np.concatenate([usual, context])))
        return index
