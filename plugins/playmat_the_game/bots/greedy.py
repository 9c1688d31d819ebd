"""The fixed baseline: the policy of luisrslz/TGEngine, whose published figures check our rules."""

from random import Random

from playmat import Bot, Lookahead, View, shortcut
from playmat_the_game.bots.whole_turns import without_placing, worst_move
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.options import TheGameOptions
from playmat_the_game.rules import TheGame

_WIDEST_EXTRA_GAP = 3
_JUMP = 10


def smallest_gap(
    legal: list[Move],
    tops: dict[str, int],
    directions: dict[str, int],
    placed: int,
    options: TheGameOptions,
) -> Move | None:
    """The best placement, or ``end`` if that is too wide. None if there is no placement."""
    best, smallest = None, 0
    for move in legal:
        if type(move) is Place:
            row = move.row
            gap = (move.card - tops[row]) * directions[row]  # This is gap(), spelled out for speed.
            if best is None or gap < smallest:
                best, smallest = move, gap
    if best is None:
        return None
    if smallest > _WIDEST_EXTRA_GAP and placed and END in legal:
        return END
    if _JUMP in options.backwards_steps:
        card, row = best
        while (card := card + _JUMP * directions[row], row) in legal:
            best = Place(card, row)
    return best


class Greedy(Bot[TheGame]):
    """Places the card with the smallest gap, jumping ahead when it can come straight back."""

    @shortcut(smallest_gap, "tops", "directions", "placed", "options")
    def choose(self, view: View[TheGame], rng: Random) -> Move:
        if Lookahead(view, rng).wants_to_lose():
            return worst_move(view, rng)
        state, legal = view.state, view.legal
        move = smallest_gap(legal, state.tops, state.directions, state.placed, state.options)
        return move or without_placing(legal, rng)
