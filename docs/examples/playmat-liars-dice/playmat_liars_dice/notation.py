"""The words of Liar's Dice. A move is its own text, which the default notation can read."""

from typing import ClassVar

from playmat import Notation
from playmat_liars_dice.rules import LIAR, LiarsDice


class LiarsDiceNotation(Notation[LiarsDice, str]):
    moves: ClassVar = {
        "bid 2 5": "claim that at least two of all the dice show 5",
        LIAR: "doubt the last bid",
    }
    sentences: ClassVar = {"show": "{seat} shows {cards}."}

    def describe(self, state: LiarsDice, move: str) -> str:
        if move == LIAR:
            return "calls the last bid a lie"
        _, count, face = move.split()
        return f"bids {count} showing {face}"
