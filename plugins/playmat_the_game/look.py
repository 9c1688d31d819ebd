"""The Game in a browser: its goal, its tips, and the names of its rows."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from playmat import Face, Look, NamedCard, View
from playmat_the_game.moves import END, Place
from playmat_the_game.rules import TheGame

_ROW = r"\b(?:up|down)\d\b"


def row_name(row: str) -> str:
    return f"{'Rising' if row.startswith('up') else 'Falling'} {row[-1]}"


def face_of(card: int) -> Face:
    return Face(str(card), kind="named" if isinstance(card, NamedCard) else "")


class TheGameLook(Look[TheGame]):
    folder = Path(__file__).with_name("static")
    unsaid = ("draw",)

    def goal(self, view: View[TheGame]) -> str:
        spare = view.state.options.win_at
        cards = f"all but {spare} cards" if spare else "every card"
        return f"{'Together, get' if view.state.players > 1 else 'Get'} {cards} onto the rows."

    def tips(self, view: View[TheGame]) -> Iterator[str]:
        state = view.state
        if state.choosing_starter:
            yield "Offer to start if you hold cards that are close to where the rows begin."
            return
        yield "Put a higher card on a rising row, or a lower card on a falling row."
        places = [move for move in view.legal if isinstance(move, Place)]
        if any(-state.gap(*move) in state.options.backwards_steps for move in places):
            steps = " or ".join(map(str, state.options.backwards_steps))
            yield f"A card that is exactly {steps} the wrong way wins room back. Yours is green."
        if END in view.legal and places:
            yield "You may end your turn now and draw, or place more cards first."
        if state.options.when_stuck == "end":
            yield "Small jumps leave room. The game ends when someone cannot place enough cards."
        if any(remark.seat != view.you for remark in view.remarks):
            yield "A white bubble under a row is a partner's wish. Use Talk to make your own."

    def face(self, card: int) -> Face:
        return face_of(card)

    def words(self, text: str, names: Mapping[int, str]) -> str:
        text = re.sub(rf" on ({_ROW})(?=(?:,| and) \d+ on \1(?! \())", "", text)
        text = re.sub(r"\b(avoid|careful|backwards) up\b", r"\1 every rising row", text)
        text = re.sub(r"\b(avoid|careful|backwards) down\b", r"\1 every falling row", text)
        return re.sub(_ROW, lambda row: row_name(row[0]), text)
