"""The fixed baseline, which also plays out the games that ``search`` imagines."""

from random import Random

from playmat import Bot, View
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

        best = min((move for move in view.legal if isinstance(move, Place)), key=cost, default=None)
        if END in view.legal and (best is None or cost(best) > _DEAREST_EXTRA_CARD):
            return END
        return best or view.legal[0]
