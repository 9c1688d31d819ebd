"""Parsing and describing the moves of Face to Face."""

import re
from typing import ClassVar

from playmat import Notation, Outline, Part, UnreadableMoveError
from playmat_face_to_face.moves import END, OWNERS, Move, Place
from playmat_face_to_face.rules import FaceToFace

_PLACEMENT = re.compile(r"(\d{1,9})(?: ?(?:on )?([a-z]+) ?(\d{0,9}))?")
_SHORT = {"u": "up", "d": "down", "dn": "down"}


class FaceToFaceNotation(Notation[FaceToFace, Move]):
    moves: ClassVar = {
        "45 up1": "place a card on a row; 45 up is your own, and just 45 does where one row fits",
        "end": "finish the turn and draw",
    }
    sentences: ClassVar = {"draw": "{seat} draws {cards}."}

    def parse(self, state: FaceToFace, text: str) -> Move:
        if text == END:
            return END
        word = text.partition(" ")[0]
        added = None if word[:1].isdigit() else self.card_named(state, word)  # Such as a joker.
        match = _PLACEMENT.fullmatch(text if added is None else text.replace(word, "0", 1))
        if match is None:
            raise self.unreadable(text)
        card, way = int(match[1]) if added is None else added, match[2]
        if way:
            row = _SHORT.get(way, way) + (match[3] or str(state.seat))
            if row not in state.rows:
                message = f"there is no row {way}{match[3]}; use {', '.join(state.rows)}"
                raise UnreadableMoveError(message)
            return Place(card, row)
        placements: list[Move] = [Place(card, row) for row in state.rows]
        if card not in state.hand:
            return placements[0]
        fits = [move for move in placements if not state.why_refused(move)]
        tops = ", ".join(f"{row} shows {top}" for row, top in state.tops.items())
        return self.only(text, fits, f"{card} fits no row: {tops}")

    def describe(self, state: FaceToFace, move: Move) -> str:
        if not isinstance(move, Place):
            return "ends the turn"
        if OWNERS[move.row] != state.seat:
            return f"places {move.card} on {move.row} (helping)"
        how = " (backwards)" if state.gap(*move) < 0 else ""
        return f"places {move.card} on {move.row}{how}"

    def outline(self, state: FaceToFace, move: Move) -> Outline:
        if not isinstance(move, Place):
            return Outline(END, (), "End the turn", ends_turn=True)
        card, row = move
        parts = Part("card", str(card), state.hand.name), Part("place", row)
        whose = "your" if OWNERS[row] == state.seat else "your rival's"
        way = "rising" if row.startswith("up") else "falling"
        return Outline("place", parts, f"Play {card} on {whose} {way} row")
