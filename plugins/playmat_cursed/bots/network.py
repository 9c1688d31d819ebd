"""The small neural network that turns a position's terms into a chance of winning."""

from collections.abc import Mapping, Sequence
from math import dist, exp, fsum, hypot

from playmat_cursed.bots.features import TERMS

Weights = Mapping[str, Mapping[str, float]]
"""For each term, the weight that ``always`` counts, and its weight in each unit. ``units`` has
what each unit's sum counts for when it is above 0. A weight that is left out is 0."""


class Network:
    def __init__(self, weights: Weights) -> None:
        def column(name: str) -> tuple[tuple[float, ...], float]:
            amounts = tuple([weights[term].get(name, 0.0) for term in TERMS])
            return amounts, hypot(*amounts) ** 2

        self._always = column("always")
        self._units = [(*column(unit), weight) for unit, weight in weights["units"].items()]

    def chance(self, terms: Sequence[float]) -> float:
        # Twice the sum of products of a and b is |a|² + |b|² - |a - b|². Python 3.11 has a quick
        # function for that distance, and none for the sum.
        terms = tuple(map(float, terms))
        own = hypot(*terms) ** 2
        parts = [
            weight * twice
            for amounts, square, weight in self._units
            if (twice := own + square - (apart := dist(terms, amounts)) * apart) > 0
        ]
        amounts, square = self._always
        log_odds = (fsum(parts) + own + square - dist(terms, amounts) ** 2) / 2
        return 1 / (1 + exp(-log_odds)) if log_odds > -30 else 0.0
