"""A quick estimate of the chance to win, for ``search`` and reviews."""

from math import exp, sqrt
from operator import mul

from playmat import View
from playmat_the_game.bots.masks import Knowledge, ahead, between, first, fitting_fewer
from playmat_the_game.rules import TheGame

WEIGHTS = (6.289, -1.329, 0.15, 0.123, -2.305, -1.352, -0.442, -0.11, 2.245, 0.808, -0.193, -0.16)
"""One for each of the ``features``. ``python -m training.evaluations`` prints them."""

_LONGEST_ODDS = 30.0


def evaluate(view: View[TheGame]) -> float:
    """The chance of a ``skilled`` team, as far as the viewer can tell."""
    log_odds = sum(map(mul, WEIGHTS, features(view)))
    return 1 / (1 + exp(-max(-_LONGEST_ODDS, min(log_odds, _LONGEST_ODDS))))


def features(view: View[TheGame]) -> tuple[float, ...]:
    """The cards left, how few rows they fit, and how cheaply the viewer can place its own."""
    state, seat = view.state, view.you or view.state.seat
    known = Knowledge.of(view, seat)
    left, rows = known.unplayed, list(zip(known.tops, known.directions, strict=True))
    reaches = [ahead(top, direction) for top, direction in rows]
    none, one, two = (left & cards for cards in fitting_fewer(reaches))
    ways_back = rescuers = 0
    for top, direction in rows:
        ways_back |= known.behind(top, direction)
    for step in known.steps:
        rescuers |= left << step | left >> step
    skips = _skips(known, ways_back)
    owed = max(state.minimum - state.placed, 0) if seat == state.seat else 0
    count, stranded = left.bit_count(), (none & ~ways_back).bit_count()
    scale = 1 / sqrt(count + 4)  # One card matters more when few are left.
    return (
        1.0,
        sqrt(count),
        count * scale * bool(state.pile),
        scale * sum([(left & cards).bit_count() for cards in reaches]),
        scale * stranded,
        min((none & ~rescuers & ~ways_back).bit_count(), 2),
        scale * one.bit_count(),
        scale * two.bit_count(),
        scale * (ways_back & known.hand).bit_count(),
        scale * (ways_back & known.unseen).bit_count(),
        scale * sum(skips[:owed]),
        scale * sum(map(sqrt, skips[owed : owed + 2])),
    )


def _skips(known: Knowledge, ways_back: int) -> list[int]:
    """For the cards in hand that are nearest to a row, how many unseen cards each would pass."""
    skips = [0] * (ways_back & known.hand).bit_count()
    for top, direction in zip(known.tops, known.directions, strict=True):
        cards = known.hand & ahead(top, direction)
        for _ in range(2):
            if cards:
                card = first(cards, direction)
                skips.append((known.unseen & between(top, card)).bit_count())
                cards, top = cards ^ 1 << card, card
    return sorted(skips)
