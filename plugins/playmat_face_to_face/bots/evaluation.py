"""A seat's chance of winning, which lets ``search`` look just one round ahead."""

from math import exp

from playmat import HIDDEN, View
from playmat_face_to_face.rules import FaceToFace

WEIGHTS = (0.35, -0.18, -2.14, 2.71, -1.39, 0.22, 0.1, -1.57, -0.76)
"""From ``python -m training.evaluations``, which fits them to games of ``greedy``."""


def evaluate(view: View[FaceToFace]) -> float:
    total = sum(weight * value for weight, value in zip(WEIGHTS, measures(view), strict=True))
    return 1 / (1 + exp(-max(-20, min(20, total))))


def measures(view: View[FaceToFace]) -> list[float]:
    """How the seat stands beside its rival, and how cheap its own next cards are."""
    state, you = view.state, view.you or 1
    mine, theirs = _standing(view, you), _standing(view, state.seat_after(you))
    worst = state.options.highest_card
    rows = f"up{you}", f"down{you}"
    gaps = sorted(
        min((state.gap(card, row) for row in rows if state.fits(card, row, you)), default=worst)
        for card in state.hands[you]
    )
    cheapest = [min(gap / worst, 0.5) for gap in [*gaps, 0, 0][:2]]
    leads = [own - other for own, other in zip(mine, theirs, strict=True)]
    return [1, state.seat == you, *leads, *cheapest]


def _standing(view: View[FaceToFace], seat: int) -> list[float]:
    state = view.state
    hand, deck = state.hands[seat], state.options.highest_card
    cards = view.unseen_in(seat) + [card for card in hand if card is not HIDDEN] or [0]
    up, down = state.tops[f"up{seat}"], state.tops[f"down{seat}"]
    fitting = sum((card > up) + (card < down) for card in cards) / len(cards)
    left = state.cards_left(seat) / deck
    return [left, fitting, fitting * left, (down - up) / deck, min(len(hand), 6) ** 0.5]
