"""The fixed baseline, which also plays out the games that ``search`` imagines."""

from random import Random

from playmat import Bot, Lookahead, View
from playmat_quick_and_easy.moves import END, Move, Place
from playmat_quick_and_easy.rules import QuickAndEasy


class Greedy(Bot[QuickAndEasy]):
    """Places the card with the smallest gap, and another only if that turns a row back."""

    def choose(self, view: View[QuickAndEasy], rng: Random) -> Move:
        state = view.state
        placements = [move for move in view.legal if isinstance(move, Place)]
        if not placements:  # It gives up where passing gets nowhere.
            may_only_end = END in view.legal and "resign" not in view.legal
            return END if may_only_end else rng.choice(view.legal)
        pick = max if view.goals and Lookahead(view, rng).wants_to_lose() else min
        best = pick(placements, key=lambda move: state.gap(*move))
        return END if state.placed and END in view.legal and state.gap(*best) >= 0 else best
