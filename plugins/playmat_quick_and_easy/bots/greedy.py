"""The fixed baseline, which also plays out the games that ``search`` imagines."""

from random import Random

from playmat import Bot, View
from playmat_quick_and_easy.moves import END, Move, Place
from playmat_quick_and_easy.rules import QuickAndEasy


class Greedy(Bot[QuickAndEasy]):
    """Places the card with the smallest gap, and another only if that turns a row back."""

    def choose(self, view: View[QuickAndEasy], rng: Random) -> Move:
        state = view.state
        placements = [move for move in view.legal if isinstance(move, Place)]
        best = min(placements, key=lambda move: state.gap(*move), default=None)
        if END in view.legal and (best is None or state.gap(*best) >= 0):
            return END
        return best or view.legal[0]
