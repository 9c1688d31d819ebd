"""Bradley-Terry ratings on Elo's scale, fitted by choix."""

from math import log

import numpy as np
from choix import ilsr_pairwise_dense
from numpy.typing import NDArray

from playmat.lab.statistics import CONFIDENCE, Estimate

_AVERAGE, _SCALE = 1500, 400 / log(10)
_REFITS = 400
_PRIOR = 0.5  # Each pair starts with one drawn game, so that an unbeaten bot has a rating.

Array = NDArray[np.float64]


def rate(batches: Array) -> list[tuple[int, Estimate, bool]]:
    """Each bot's number, its rating, and whether it is clearly ahead of the next. Best first.

    ``batches[n, a, b]`` is how often ``a`` beat ``b`` in some whole deals. The games of one deal
    share their luck, so the intervals come from refitting with each batch given a random weight.
    """
    rng, shape = np.random.default_rng(0), batches.shape[1:]

    def reweighted() -> Array:
        weights = rng.exponential(size=len(batches))
        return np.tensordot(weights, batches, 1) + rng.gamma(_PRIOR, size=shape)

    ratings = _fit(batches.sum(0) + _PRIOR)
    refits = np.array([_fit(reweighted()) for _ in range(_REFITS)])
    tails = (1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2
    low, high = np.quantile(refits, tails, axis=0)
    order = np.argsort(-ratings.round(6), kind="stable")
    leads = np.quantile(refits[:, order[:-1]] - refits[:, order[1:]], tails[0], axis=0)
    return [
        (int(n), Estimate(*(round(float(each[n]), 1) for each in (ratings, low, high))), lead > 0)
        for n, lead in zip(order, [*leads.tolist(), 0], strict=True)
    ]


def _fit(wins: Array) -> Array:
    np.fill_diagonal(wins, 0)
    strengths: Array = ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-5)
    return _AVERAGE + _SCALE * strengths
