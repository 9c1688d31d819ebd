"""Parsing and describing the moves of Quick & Easy."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import ClassVar

from playmat_quick_and_easy.cards import COLOURS, Card
from playmat_quick_and_easy.look import WAYS
from playmat_quick_and_easy.rules import QuickAndEasy
from playmat_the_game.family.notation import RowNotation
from playmat_the_game.moves import Place

_COLOURS = {name: colour for colour in COLOURS for name in (colour, colour[0])}


class QuickAndEasyNotation(RowNotation[QuickAndEasy]):
    card_pattern = rf"\d{{1,9}} ?(?:{'|'.join(_COLOURS)})\b"
    moves: ClassVar = {
        "7r up": "place the red 7 on a row; 7r u does too, or just 7r where only one row fits",
        "end": "finish the turn and refill your hand",
    }
    talk: ClassVar = {
        "avoid": "please don't play on this row",
        "careful": "small steps only on this row",
        "backwards": "go backwards on this row if you can; with no row, anywhere",
        **{colour: f"I would like a {colour} card on top of this row" for colour in COLOURS},
    }

    def read_card(self, text: str) -> Card:
        number = text.rstrip(ascii_lowercase)
        return Card(int(number), _COLOURS[text.removeprefix(number)])

    def top(self, state: QuickAndEasy, row: str) -> object:
        return state.top(row) or "nothing"

    def label(self, state: QuickAndEasy, move: Place) -> str:
        card, row = move
        name = f"the {card.colour} {card.number}" if card.colour else card
        return f"Play {name} on the {WAYS[row]} row"

    def subjects(self, state: QuickAndEasy, word: str) -> Mapping[str, Sequence[str]]:
        if word in COLOURS and word not in state.colours:
            return {}
        subjects = {row: [row] for row in state.rows}
        if word == "backwards":
            subjects[""] = [""]
        return subjects
