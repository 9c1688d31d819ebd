"""The fixed baseline, which also plays out the games that ``search`` imagines."""

from random import Random

from playmat import Bot, Lookahead, View
from playmat_face_to_face.moves import END, OWNERS, Move, Place
from playmat_face_to_face.rules import FaceToFace

_DEAREST_EXTRA_CARD = 1


class Greedy(Bot[FaceToFace]):
    """Makes the cheapest placement: the room that it uses up, or else gives to the rival."""

    def choose(self, view: View[FaceToFace], rng: Random) -> Move:
        state = view.state

        def cost(move: Place) -> int:
            gap = state.gap(*move)
            return gap if OWNERS[move.row] == state.seat else -gap

        placements = [move for move in view.legal if isinstance(move, Place)]
        if not placements:  # It gives up where passing gets nowhere.
            may_only_end = END in view.legal and "resign" not in view.legal
            return END if may_only_end else rng.choice(view.legal)
        pick = max if view.goals and Lookahead(view, rng).wants_to_lose() else min
        best = pick(placements, key=cost)
        return (
            END if state.placed and END in view.legal and cost(best) > _DEAREST_EXTRA_CARD else best
        )
