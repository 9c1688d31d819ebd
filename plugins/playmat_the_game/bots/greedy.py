"""The fixed baseline: the policy of luisrslz/TGEngine, whose published figures check our rules."""

from random import Random

from playmat import Bot, View
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.rules import TheGame

_WIDEST_EXTRA_GAP = 3
_JUMP = 10


class Greedy(Bot[TheGame]):
    """Places the card with the smallest gap, jumping ahead when it can come straight back."""

    def choose(self, view: View[TheGame], rng: Random) -> Move:
        state = view.state
        placements = [move for move in view.legal if isinstance(move, Place)]
        if not placements:
            only_word: Move = view.legal[0]
            return only_word
        card, row = min(placements, key=lambda move: state.gap(*move))
        if END in view.legal and state.gap(card, row) > _WIDEST_EXTRA_GAP:
            return END
        if _JUMP in state.options.backwards_steps:
            while (further := card + _JUMP * state.directions[row]) in state.hand:
                card = further
        return Place(card, row)
