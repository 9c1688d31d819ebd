"""The fixed baseline for dnup."""

from collections.abc import Sequence
from random import Random

from playmat import Bot, View, shortcut
from playmat_dnup.bots.goals import helpful_moves
from playmat_dnup.moves import FLIP, Move
from playmat_dnup.rules import Dnup


def best_shed(legal: Sequence[Move | str]) -> Move | None:
    """None if there is nothing to shed, and a house rule has forbidden the flip."""
    best, most = FLIP, (0, 0, False)
    for move in legal:
        if isinstance(move, Move) and (cards := move.cards) and len(cards) >= most[0]:
            gain = len(cards), cards[0].up, move.action == "add"
            if gain > most:
                best, most = move, gain
    return best if best.cards or FLIP in legal else None


class Greedy(Bot[Dnup]):
    """Sheds the most cards it can, of the highest number; flips when it cannot."""

    @shortcut(best_shed)
    def choose(self, view: View[Dnup], rng: Random) -> Move | str:
        move: Move | str = best_shed(helpful_moves(view, rng)) or rng.choice(view.legal)
        return move
