"""The fixed baseline for dnup."""

from random import Random

from playmat import Bot, View
from playmat_dnup.moves import FLIP, Move
from playmat_dnup.rules import Dnup


class Greedy(Bot[Dnup]):
    """Sheds the most cards it can, of the highest number; flips when it cannot."""

    def choose(self, view: View[Dnup], rng: Random) -> Move | str:
        best, most = FLIP, (0, 0, False)
        for move in view.legal:
            if isinstance(move, Move) and (cards := move.cards) and len(cards) >= most[0]:
                gain = len(cards), cards[0].up, move.action == "add"
                if gain > most:
                    best, most = move, gain
        if best.cards or FLIP in view.legal:
            return best
        forced: Move | str = rng.choice(view.legal)  # A house rule has forbidden the flip.
        return forced
