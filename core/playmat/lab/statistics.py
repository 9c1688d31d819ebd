"""Rates and means with their intervals, from sums that can be added up in any order."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95


class Estimate(NamedTuple):
    """A measured value and its interval. With one sample, the ends are infinite."""

    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        """For a difference: whether it is more than noise."""
        return self.low > 0 or self.high < 0


def wilson(successes: int, trials: int, confidence: float = CONFIDENCE) -> Estimate | None:
    """A rate with Wilson's interval, which stays sound near 0 and 1. None without trials."""
    if not trials:
        return None
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = successes + z * z / 2
    margin = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4)
    scale = trials + z * z
    low = (centre - margin) / scale if successes else 0.0
    high = (centre + margin) / scale if successes < trials else 1.0
    return Estimate(successes / trials, low, high)


@dataclass(slots=True)
class Sums:
    """Running sums for a mean and its interval. With whole numbers the sums are exact."""

    count: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, values: Iterable[float]) -> "Sums":
        sums = cls()
        for value in values:
            sums.add(value)
        return sums

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self, confidence: float = CONFIDENCE) -> Estimate | None:
        """The mean with Student's t interval. None without values."""
        count = self.count
        if not count:
            return None
        mean = self.total / count
        if count == 1:
            return Estimate(mean, -math.inf, math.inf)
        spread = max(0, count * self.squares - self.total * self.total)
        error = math.sqrt(spread / (count * count * (count - 1)))
        margin = student_t(count - 1, confidence) * error
        return Estimate(mean, mean - margin, mean + margin)


def paired_difference(
    pairs: Iterable[tuple[float, float]], confidence: float = CONFIDENCE
) -> Estimate | None:
    """How much higher the second of each pair is than the first, on average."""
    return Sums.of(second - first for first, second in pairs).mean(confidence)


@lru_cache(maxsize=256)
def student_t(freedom: int, confidence: float = CONFIDENCE) -> float:
    """The t for which Student's distribution holds ``confidence`` between -t and t."""
    from scipy.special import stdtrit  # Slow to import, and a plain game never needs it.

    return float(stdtrit(freedom, (1 + confidence) / 2))
