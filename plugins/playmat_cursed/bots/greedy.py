"""The fixed baseline for Cursed!"""

from random import Random

from playmat import Bot, View
from playmat_cursed.moves import END, PASS, Fight, Move
from playmat_cursed.rules import Cursed


class Greedy(Bot[Cursed]):
    """Makes the fight that wastes least, and puts up with more waste as the display fills."""

    def choose(self, view: View[Cursed], rng: Random) -> Move:
        state = view.state
        if fights := [move for move in view.legal if isinstance(move, Fight)]:
            best = min(fights, key=lambda fight: (fight.waste, -fight.creature, len(fight.items)))
            if state.phase != "turn" or best.waste <= 2 + 2 * len(state.display):
                return best
        return PASS if state.attackers else END
