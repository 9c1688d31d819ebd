"""Every interval is checked against SciPy's."""

import math
from random import Random

import pytest
from scipy import stats

from playmat.lab.statistics import Estimate, Sums, paired_difference, wilson


@pytest.mark.parametrize("confidence", [0.95, 0.99])
@pytest.mark.parametrize(
    ("wins", "games"), [(0, 1), (1, 1), (0, 50), (50, 50), (3, 7), (369, 10_000), (81_234, 10**6)]
)
def test_wilson_agrees_with_scipy(wins, games, confidence):
    theirs = stats.binomtest(wins, games).proportion_ci(confidence, method="wilson")
    assert wilson(wins, games, confidence) == pytest.approx((wins / games, *theirs), abs=1e-12)


@pytest.mark.parametrize("count", [2, 5, 200, 5000])
def test_means_and_paired_differences_agree_with_scipy(count):
    rng = Random(count)
    first = [rng.randrange(98) for _ in range(count)]
    second = [score + rng.randrange(-9, 12) for score in first]
    alone, paired = stats.ttest_1samp(first, 0), stats.ttest_rel(second, first)
    assert Sums.of(first).mean() == pytest.approx(
        (sum(first) / count, *alone.confidence_interval())
    )
    difference = paired_difference(zip(first, second, strict=True))
    assert difference[1:] == pytest.approx(tuple(paired.confidence_interval()))
    assert difference.excludes_zero == (paired.pvalue < 0.05)


def test_large_whole_numbers_lose_no_precision():
    near, far = Sums.of([1, 2, 6]).mean(), Sums.of(10**9 + n for n in (1, 2, 6)).mean()
    assert far.high - far.value == pytest.approx(near.high - near.value)


def test_too_few_values_claim_nothing():
    assert wilson(0, 0) is None
    assert Sums().mean() is None
    assert Sums.of([4]).mean() == Estimate(4, -math.inf, math.inf)
    assert not Sums.of([4]).mean().excludes_zero
