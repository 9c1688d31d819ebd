"""Parsing and describing the moves of Face to Face."""

from typing import ClassVar

from playmat_face_to_face.look import way_of
from playmat_face_to_face.rules import OWNERS, FaceToFace
from playmat_the_game.family.notation import RowNotation
from playmat_the_game.moves import Move, Place


class FaceToFaceNotation(RowNotation[FaceToFace]):
    moves: ClassVar = {
        "45 up1": "place a card on a row; 45 up is your own, and just 45 does where one row fits",
        "end": "finish the turn and draw",
    }

    def rows_named(self, state: FaceToFace, name: str) -> list[str]:
        return super().rows_named(state, f"{name}{state.seat}" if name in ("up", "down") else name)

    def describe(self, state: FaceToFace, move: Move) -> str:
        if isinstance(move, Place) and OWNERS[move.row] != state.seat:
            return f"places {move.card} on {move.row} (helping)"
        return super().describe(state, move)

    def label(self, state: FaceToFace, move: Place) -> str:
        whose = "your" if OWNERS[move.row] == state.seat else "your rival's"
        return f"Play {move.card} on {whose} {way_of(move.row)} row"
