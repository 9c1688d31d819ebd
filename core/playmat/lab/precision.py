"""When enough games have been played for a wanted interval.

Stopping when an interval first looks narrow would favour the runs whose luck has made it so. These
rules use the largest spread that the games still allow, and never look at what a result says.
"""

import math
from numbers import Real

from playmat.errors import InputError
from playmat.lab.runs import MOST_GAMES
from playmat.lab.statistics import CONFIDENCE, Sums, student_t, wilson

_FEWEST_GAMES = 30
_FINEST, _COARSEST = 0.0005, 0.25


def read_share(given: object, what: str, *, percent_above: float = 1) -> float:
    """A share from 0 to 1, given as ``0.5`` or ``50%``, or as a number too large to be a share."""
    text = str(given).strip() if isinstance(given, str | Real) else ""
    try:
        number = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        number = math.nan
    share = number / 100 if text.endswith("%") or number > percent_above else number
    if not 0 <= share <= 1:
        raise InputError(f"{what} runs from 0% to 100%, or from 0 to 1, not {given!r:.40}")
    return share


def read_precision(given: object, what: str = "the precision") -> float | None:
    """A margin on either side of a rate. ``1``, ``1%`` and ``0.01`` are all one point."""
    if given is None:
        return None
    margin = read_share(given, what, percent_above=0.999)
    if not _FINEST <= margin <= _COARSEST:
        limits = f"from {_FINEST:.2%} to {_COARSEST:.0%}, and 0.01 means 1%"
        raise InputError(f"{what} runs {limits}; {given!r:.40} is {100 * margin:g}%")
    return margin


def games_at_most(margin: float) -> int:
    """More than any difference needs."""
    return min(MOST_GAMES, math.ceil((4 / margin) ** 2))


def games_expected(most: int, margin: float | None) -> int:
    """How many a run will probably play: what a rate near 50% needs, if it has a precision."""
    return most if margin is None else min(most, math.ceil(margin**-2))


def rate_is_precise(wins: int, games: int, margin: float) -> bool:
    """Whether Wilson's interval is within ``margin`` on each side, for any rate inside it."""
    rate = wilson(wins, games)
    if rate is None or games < _FEWEST_GAMES:
        return False
    hardest = min(max(0.5, rate.low), rate.high)
    return _is_within(hardest * (1 - hardest), games, margin, CONFIDENCE)


def difference_is_precise(changes: Sums, margin: float, confidence: float = CONFIDENCE) -> bool:
    """The same for Student's interval of a mean of changes that are each -1, 0 or 1."""
    changed = wilson(int(changes.squares), changes.count)
    if changed is None or changes.count < _FEWEST_GAMES:
        return False
    least_mean = max(0, abs(changes.total) / changes.count - margin)
    return _is_within(changed.high - least_mean**2, changes.count - 1, margin, confidence)


def _is_within(variance: float, count: int, margin: float, confidence: float) -> bool:
    freedom = 1 << count.bit_length() - 1  # Rounded down, so that few values of t are worked out.
    return student_t(freedom, confidence) ** 2 * variance <= count * margin * margin
