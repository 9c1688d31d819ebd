"""The small neural network that turns a position's terms into a chance of winning."""

import json
from collections.abc import Sequence
from math import dist, exp, fsum, hypot
from pathlib import Path

from playmat_cursed.bots.features import TERMS

WEIGHTS = json.loads(Path(__file__).with_name("weights.json").read_bytes())
"""For each term, the weight that ``always`` counts, and its weight in each unit. ``units`` has
what each unit's sum counts for when it is above 0."""


def _column(name: str) -> tuple[tuple[float, ...], float]:
    amounts = tuple([WEIGHTS[term][name] for term in TERMS])
    return amounts, hypot(*amounts) ** 2


_ALWAYS = _column("always")
_UNITS = [(*_column(unit), weight) for unit, weight in WEIGHTS["units"].items()]


def chance_to_win(terms: Sequence[float]) -> float:
    # Twice the sum of products of a and b is |a|² + |b|² - |a - b|². Python 3.11 has a quick
    # function for that distance, and none for the sum.
    terms = tuple(map(float, terms))
    own = hypot(*terms) ** 2
    parts = [
        weight * twice
        for amounts, square, weight in _UNITS
        if (twice := own + square - (apart := dist(terms, amounts)) * apart) > 0
    ]
    amounts, square = _ALWAYS
    log_odds = (fsum(parts) + own + square - dist(terms, amounts) ** 2) / 2
    return 1 / (1 + exp(-log_odds)) if log_odds > -30 else 0.0
