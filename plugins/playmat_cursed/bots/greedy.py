"""The fixed baseline for Cursed!"""

from random import Random

from playmat import Bot, View
from playmat_cursed.bots.new_moves import way_out
from playmat_cursed.moves import END, PASS, Fight, Move
from playmat_cursed.rules import Cursed


class Greedy(Bot[Cursed]):
    """Makes the fight that wastes least, and puts up with more waste as the display fills."""

    def choose(self, view: View[Cursed], rng: Random) -> Move:
        state, legal = view.state, view.legal
        best: Move = legal[0]
        if len(legal) == 1:
            return best
        least = None
        for move in legal:
            if isinstance(move, Fight):
                creature, items = move
                cost = abs(sum(items) - creature), -creature, len(items)
                if least is None or cost < least:
                    best, least = move, cost
        if least and (state.phase != "turn" or least[0] <= 2 + 2 * len(state.display)):
            return best
        stop = PASS if state.attackers else END
        return stop if stop in legal else way_out(view, rng) or best
