"""The fixed baseline for dnup."""

from random import Random

from playmat import Bot, View
from playmat_dnup.moves import FLIP, Move
from playmat_dnup.rules import Dnup


class Greedy(Bot[Dnup]):
    """Sheds the most cards it can, of the highest number; flips when it cannot."""

    def choose(self, view: View[Dnup], rng: Random) -> Move:
        shedding: list[Move] = [move for move in view.legal if move.cards]
        return max(
            shedding,
            key=lambda move: (len(move.cards), move.cards[0].up, move.action == "add"),
            default=FLIP,
        )
