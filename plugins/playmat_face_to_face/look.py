"""Face to Face in a browser: its goal, its tips, and the names of its rows."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from playmat import Look, View
from playmat_face_to_face.rules import DIRECTIONS, OWNERS, FaceToFace
from playmat_the_game.moves import END, Place

_ROW = r"\b(?:up|down)[12]\b"


def way_of(row: str) -> str:
    return "rising" if DIRECTIONS[row] > 0 else "falling"


class FaceToFaceLook(Look[FaceToFace]):
    folder = Path(__file__).with_name("static")
    unsaid = ("draw",)

    def goal(self, view: View[FaceToFace]) -> str:
        return "Place all your cards first, or last until your rival is stuck."

    def tips(self, view: View[FaceToFace]) -> Iterator[str]:
        state, options = view.state, view.state.options
        yield "Put a higher card on your rising row, or a lower card on your falling row."
        places = [move for move in view.legal if isinstance(move, Place)]
        own = [move for move in places if OWNERS[move.row] == view.you]
        if any(-state.gap(*move) in options.backwards_steps for move in own):
            steps = " or ".join(map(str, options.backwards_steps))
            yield f"A card that is exactly {steps} the wrong way wins room back. Yours is green."
        if len(own) < len(places):
            yield "Move one of your rival's rows back, and you refill your whole hand this turn."
        if END in view.legal and not state.helped:
            yield f"If you end your turn without helping, you draw {options.draw_count} at most."

    def words(self, text: str, names: Mapping[int, str]) -> str:
        text = re.sub(rf" on ({_ROW})(?=(?:,| and) \d+ on \1(?! \())", "", text)

        def row_name(row: re.Match[str]) -> str:
            owner = names[OWNERS[row[0]]]
            whose = "their" if text.startswith(f"{owner} places") else f"{owner}'s"
            return f"{whose} {way_of(row[0])} row"

        return re.sub(_ROW, row_name, text)
