"""The fixed baseline for Cursed!"""

from random import Random

from playmat import Bot, View, shortcut
from playmat_cursed.bots.new_moves import spoiling_move, way_out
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


def pick(legal: list[Move], phase: str, attackers: tuple[int, ...], on_display: int) -> Move | None:
    """None where house rules leave no way to stop, and no fight that it likes."""
    if len(legal) == 1:
        return legal[0]
    best = least_wasteful(legal)
    if best and (phase != "turn" or abs(best.waste) <= _SLIGHT_WASTE + 2 * on_display):
        return best
    stop = PASS if attackers else END
    return stop if stop in legal else None


class Greedy(Bot[Cursed]):
    """Makes the fight that wastes least, and puts up with more waste as the display fills."""

    @shortcut(pick, "phase", "attackers", "display")
    def choose(self, view: View[Cursed], rng: Random) -> Move:
        state, legal = view.state, view.legal
        move = spoiling_move(view, rng) or pick(
            legal, state.phase, state.attackers, len(state.display)
        )
        return move or way_out(view, rng) or least_wasteful(legal) or legal[0]
