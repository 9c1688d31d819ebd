"""The words of Hearts. A move is a card, which the default notation can read."""

from typing import ClassVar

from playmat import HIDDEN, Notation
from playmat_hearts.rules import Card, Hearts


class HeartsNotation(Notation[Hearts, Card]):
    moves: ClassVar = {"QS": "play or pass a card: its rank (2 to 9, T, J, Q, K, A), then its suit"}
    sentences: ClassVar = {
        "receive": "{seat} receives {cards} from {owner}.",
        "trick": "{seat} takes the trick (points so far: {points}).",
    }

    def parse(self, state: Hearts, text: str) -> Card:
        return super().parse(state, text.replace("10", "t"))

    def describe(self, state: Hearts, move: Card) -> str:
        if state.passing:
            return "passes a card" if move is HIDDEN else f"passes {move}"
        return f"plays {move}" if state.trick else f"leads {move}"

    def mask(self, state: Hearts, move: Card) -> Card:
        return HIDDEN if state.passing else move
