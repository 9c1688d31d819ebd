"""What every bot does where house rules leave it no way to stop, or turn its goal round."""

from random import Random

from playmat import Lookahead, View
from playmat_cursed.moves import END, PASS, Fight, Move, is_item
from playmat_cursed.rules import Cursed


def new_moves(view: View[Cursed]) -> list[str]:
    return [move for move in view.legal if isinstance(move, str) and move not in (END, PASS)]


def can_stop(state: Cursed) -> bool:
    """Whether the game is over, or the seat to move may end or pass."""
    return state.result is not None or not {END, PASS}.isdisjoint(state.allowed_moves())


def way_out(view: View[Cursed], rng: Random) -> Move | None:
    """For a seat that may not stop: the new move that frees it and leaves the team most items.

    If none frees it, any move is drawn by chance, so that no seat goes round in a circle.
    None if there are only fights.
    """
    ahead, kept = Lookahead(view, rng), {}
    if not (moves := new_moves(view)):
        return None
    for move in moves:
        if (state := ahead.after(move)) and can_stop(state):
            lost = state.result is not None and view.state.seat not in state.result.winners
            items = [card.value for hand in state.hands.values() for card in hand if is_item(card)]
            kept[move] = not lost, sum(items)
    return max(kept, key=kept.__getitem__) if kept else rng.choice(view.legal)


def spoiling_move(view: View[Cursed], rng: Random) -> Move | None:
    """None, unless the seat wins if the team loses. Then it fights only to waste what it holds."""
    if not view.goals or not Lookahead(view, rng).wants_to_lose():
        return None
    fights = [move for move in view.legal if isinstance(move, Fight)]
    stop = PASS if view.state.attackers else END
    return stop if stop in view.legal else max(fights, key=lambda f: f.waste, default=None)
