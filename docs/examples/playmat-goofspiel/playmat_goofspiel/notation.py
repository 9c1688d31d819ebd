"""The words of Goofspiel. A move is a card, which the default notation can read."""

from typing import ClassVar

from playmat import Notation
from playmat_goofspiel.rules import Goofspiel


class GoofspielNotation(Notation[Goofspiel, int]):
    moves: ClassVar = {"7": "bid that card for the prize"}
    sentences: ClassVar = {
        "prize": "The prize is {cards}.",
        "won": "{seat} wins the {prize} with a bid of {bid}.",
        "tied": "The highest bids tie, so nobody gets the {prize}.",
    }

    def describe(self, state: Goofspiel, move: int) -> str:
        return f"bids {move}"
