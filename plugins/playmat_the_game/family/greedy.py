"""The fixed baseline of The Game's relatives. It also plays out what ``search`` imagines."""

from random import Random

from playmat import Bot, Lookahead, View
from playmat_the_game.family.rules import GameT
from playmat_the_game.moves import END, Move, Place


class SmallestGap(Bot[GameT]):
    """Places the card with the smallest gap, and another only if that turns a row back."""

    dearest_extra = -1
    """The most that a card may cost, once the turn could end."""

    def choose(self, view: View[GameT], rng: Random) -> Move:
        state = view.state
        costs = {move: self.cost(state, move) for move in view.legal if isinstance(move, Place)}
        if not costs:  # It gives up where passing gets nowhere.
            may_only_end = END in view.legal and "resign" not in view.legal
            return END if may_only_end else rng.choice(view.legal)
        pick = max if view.goals and Lookahead(view, rng).wants_to_lose() else min
        best = pick(costs, key=costs.__getitem__)
        may_stop = state.placed and END in view.legal
        return END if may_stop and costs[best] > self.dearest_extra else best

    def cost(self, state: GameT, move: Place) -> int:
        return state.gap(*move)
