"""Quick & Easy in a browser: its goal, its tips, and the names of its cards and rows."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from playmat import Face, Look, Note, View
from playmat_quick_and_easy.cards import COLOURS, Card
from playmat_quick_and_easy.rules import QuickAndEasy
from playmat_the_game.moves import END, Place

WAYS = {"up": "rising", "down": "falling"}
_COLOURS = {colour[0]: colour for colour in COLOURS}


def face_of(card: Card) -> Face:
    if not card.colour:
        return Face(str(card))
    return Face(Note(str(card), str(card.number)), card.colour, card=str(card), kind=card.colour)


class QuickAndEasyLook(Look[QuickAndEasy]):
    folder = Path(__file__).with_name("static")
    unsaid = ("draw",)

    def goal(self, view: View[QuickAndEasy]) -> str:
        spare = view.state.options.win_at
        cards = f"all but {spare} cards" if spare else "every card"
        return f"Together, get {cards} onto the two rows."

    def tips(self, view: View[QuickAndEasy]) -> Iterator[str]:
        state = view.state
        yield "Put a higher card on the rising row, or a lower card on the falling row."
        places = [move for move in view.legal if isinstance(move, Place)]
        if any(state.gap(*move) <= 0 and state.fits(*move) for move in places):
            yield "A card of the same colour may go the wrong way, which wins room back."
        if END in view.legal and places:
            yield "You may end your turn now and draw, or place another card first."
        yield "Small jumps leave room. The game ends when someone cannot place enough cards."

    def face(self, card: Card) -> Face:
        return face_of(card)

    def words(self, text: str, names: Mapping[int, str]) -> str:
        text = re.sub(r"\b(\d+)([rygbw])\b", lambda card: f"{_COLOURS[card[2]]} {card[1]}", text)
        row = rf"\b(on|avoid|careful|backwards|{'|'.join(COLOURS)}) (up|down)\b"
        text = re.sub(row, lambda found: f"{found[1]} the {WAYS[found[2]]} row", text)
        return re.sub(r"\b(up|down) shows", lambda way: f"the {WAYS[way[1]]} row shows", text)
