"""The fixed baseline for Cursed!"""

from random import Random

from playmat import Bot, View, shortcut
from playmat_cursed.bots.new_moves import way_out
from playmat_cursed.moves import END, PASS, Fight, Move
from playmat_cursed.rules import Cursed

_SLIGHT_WASTE = 2


def least_wasteful(legal: list[Move]) -> Fight | None:
    best, least = None, None
    for move in legal:
        if isinstance(move, Fight):
            cost = abs(sum(move.items) - move.creature), -move.creature, len(move.items)
            if least is None or cost < least:
                best, least = move, cost
    return best


def obvious(legal: list[Move]) -> Move | None:
    """The only move, or a fight that wastes too little to think about."""
    if len(legal) == 1:
        return legal[0]
    fight = least_wasteful(legal)
    return fight if fight and abs(fight.waste) <= _SLIGHT_WASTE else None


class Greedy(Bot[Cursed]):
    """Makes the fight that wastes least, and puts up with more waste as the display fills."""

    @shortcut(obvious)
    def choose(self, view: View[Cursed], rng: Random) -> Move:
        state, legal = view.state, view.legal
        best: Move = least_wasteful(legal) or legal[0]
        if len(legal) == 1:
            return best
        bearable = _SLIGHT_WASTE + 2 * len(state.display)
        if isinstance(best, Fight) and (state.phase != "turn" or abs(best.waste) <= bearable):
            return best
        stop = PASS if state.attackers else END
        return stop if stop in legal else way_out(view, rng) or best
