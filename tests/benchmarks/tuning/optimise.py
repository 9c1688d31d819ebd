"""The cross-entropy method over named weights, and a way to play the deals that judge them.

The outcome depends on the arguments alone, not on the number of jobs, the hash seed or the version
of Python: chance comes only from ``Random.random``, sums are exact, and every weight is rounded.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from math import fsum, sqrt
from random import Random

import playmat

FIRST_SEED = 1_000_000
"""Tuning deals start here. Lower seeds are kept for measuring."""

DIGITS = 3


def play(game, players, seats, seeds, **rules):
    """The result of each deal. ``seats`` are as for ``playmat.run``, ``rules`` for ``new_game``."""
    return [
        playmat.run(playmat.new_game(game, players, seed=seed, **rules), seats) for seed in seeds
    ]


def optimise(
    fitness,
    start,
    spread,
    *,
    generations,
    population,
    elite,
    deals,
    step=0.7,
    first_seed=FIRST_SEED,
    jobs=1,
):
    """The weights that the search settles on, from ``start``.

    ``fitness(weights, seeds)`` is higher for better weights; other processes must be able to import
    it. ``spread`` has the first standard deviation of each weight to tune, and the rest stay fixed.
    In a generation every candidate plays the same ``deals`` new deals. Then each mean and spread
    goes ``step`` of the way to that of the ``elite`` best candidates.
    """
    rng = Random(first_seed)
    mean, spread = dict(start), dict(spread)
    with workers(jobs) as map_in_order:
        for generation in range(generations):
            seeds = range(first_seed + generation * deals, first_seed + (generation + 1) * deals)
            candidates = _candidates(mean, spread, population, rng)
            scores = list(map_in_order(fitness, candidates, [seeds] * population))
            order = sorted(range(population), key=lambda number: -scores[number])
            for name in spread:
                best = [candidates[number][name] for number in order[:elite]]
                # Measured from the old mean, so that a weight on the move keeps its spread.
                deviation = sqrt(_mean([(x - mean[name]) * (x - mean[name]) for x in best]))
                spread[name] += step * (deviation - spread[name])
                mean[name] = round(mean[name] + step * (_mean(best) - mean[name]), DIGITS)
            print(
                f"generation {generation + 1} of {generations}: "
                f"mean {_mean(scores):.3f}, best {max(scores):.3f}",
                file=sys.stderr,
            )
    return mean


@contextmanager
def workers(jobs):
    """A ``map`` that runs in so many processes."""
    if jobs == 1:
        yield map
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield pool.map


def _candidates(mean, spread, population, rng):
    """Pairs on opposite sides of the mean, so that the luck of the draw does not move it."""
    candidates = []
    while len(candidates) < population:
        offsets = {name: spread[name] * _normal(rng) for name in sorted(spread)}
        for sign in (1, -1):
            moved = {name: round(mean[name] + sign * by, DIGITS) for name, by in offsets.items()}
            candidates.append(mean | moved)
    return candidates[:population]


def _normal(rng):
    """Close to a standard normal draw. ``Random.gauss`` rests on the platform's logarithm."""
    return fsum(rng.random() for _ in range(12)) - 6


def _mean(values):
    return fsum(values) / len(values)
