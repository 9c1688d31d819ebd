"""The team's chance of winning, which lets ``search`` look just one round ahead."""

from math import exp

from playmat import HIDDEN, View
from playmat_quick_and_easy.cards import Card
from playmat_quick_and_easy.rules import QuickAndEasy

WEIGHTS = (1.93, -0.82, -3.53, 0.41, -0.28, -0.6, -0.44, -0.19, 0.17)
"""From ``python -m training.evaluations``, which fits them to games of ``greedy``."""


def evaluate(view: View[QuickAndEasy]) -> float:
    total = sum(weight * value for weight, value in zip(WEIGHTS, measures(view), strict=True))
    return 1 / (1 + exp(-max(-20, min(20, total))))


def measures(view: View[QuickAndEasy]) -> list[float]:
    """How far there is to go, the room on the rows, and how well the cards fit them."""
    state, highest = view.state, view.state.options.highest_card
    up, down = state.top("up") or Card(0, ""), state.top("down") or Card(highest + 1, "")

    def cost(card: Card) -> float:
        """The card's smallest jump as a share of a row, or 1 if it fits neither."""
        on_up, on_down = card.number - up.number, down.number - card.number
        return min(
            on_up if on_up > 0 or card.colour == up.colour else highest,
            on_down if on_down > 0 or card.colour == down.colour else highest,
        ) / highest  # fmt: skip

    hand = [card for card in state.hands[view.you or 1] if card is not HIDDEN]
    own = sorted(map(cost, hand)) or [0.0]
    unseen = list(map(cost, view.unseen)) or [0.0]
    left = max(state.cards_left - state.options.win_at, 0) / 50
    room = (down.number - up.number) / highest
    blocked = unseen.count(1) / len(unseen)
    one_colour = len(hand) > len({card.colour for card in hand})
    return [1, left, left**0.5, room, blocked, blocked**2, own[0], own[-1], one_colour]
