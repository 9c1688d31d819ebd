"""The fixed baseline: the policy of luisrslz/TGEngine, whose published figures check our rules."""

from random import Random

from playmat import Bot, View
from playmat_the_game.moves import END, START, Move, Place
from playmat_the_game.rules import TheGame

_WIDEST_EXTRA_GAP = 3
_JUMP = 10


class Greedy(Bot[TheGame]):
    """Places the card with the smallest gap, jumping ahead when it can come straight back."""

    def choose(self, view: View[TheGame], rng: Random) -> Move:
        state, legal = view.state, view.legal
        tops, directions = state.tops, state.directions
        best, smallest = None, 0
        for move in legal:
            if type(move) is Place:
                card, row = move
                gap = (card - tops[row]) * directions[row]  # This is gap(), spelled out for speed.
                if best is None or gap < smallest:
                    best, smallest = move, gap
        if best is None:
            return without_placing(legal, rng)
        if smallest > _WIDEST_EXTRA_GAP and state.placed and END in legal:
            return END
        if _JUMP in state.options.backwards_steps:
            hand, (card, row) = state.hand, best
            while (card := card + _JUMP * directions[row]) in hand and (card, row) in legal:
                best = Place(card, row)
        return best


def without_placing(legal: list[Move], rng: Random) -> Move:
    """The plain move if there is one. Among the moves of house rules, any, so as not to loop."""
    for move in (END, START):
        if move in legal:
            return move
    return rng.choice(legal)
