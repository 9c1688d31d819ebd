"""The fixed baseline, which also plays out the games that ``search`` imagines."""

from playmat_face_to_face.rules import OWNERS, FaceToFace
from playmat_the_game.family.greedy import SmallestGap
from playmat_the_game.moves import Place


class Greedy(SmallestGap[FaceToFace]):
    """Makes the cheapest placement: the room that it uses up, or else gives to the rival."""

    dearest_extra = 1

    def cost(self, state: FaceToFace, move: Place) -> int:
        gap = state.gap(*move)
        return gap if OWNERS[move.row] == state.seat else -gap
