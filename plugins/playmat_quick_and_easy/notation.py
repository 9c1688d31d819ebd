"""Parsing and describing the moves of Quick & Easy."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from playmat import Notation, Outline, Part, UnreadableMoveError
from playmat_quick_and_easy.moves import COLOURS, END, Card, Move, Place
from playmat_quick_and_easy.rules import QuickAndEasy

_COLOUR = "|".join([*COLOURS, *(colour[0] for colour in COLOURS)])
_PLACEMENT = re.compile(rf"(\d{{1,9}}) ?({_COLOUR})(?: (?:on )?([a-z]+\d{{0,9}}))?")
_SHORT = {"u": "up", "d": "down", "dn": "down"}


class QuickAndEasyNotation(Notation[QuickAndEasy, Move]):
    moves: ClassVar = {
        "7r up": "place the red 7 on a row; 7r u does too, or just 7r where only one row fits",
        "end": "finish the turn and refill your hand",
    }
    sentences: ClassVar = {"draw": "{seat} draws {cards}."}
    talk: ClassVar = {
        "avoid": "please don't play on this row",
        "careful": "small steps only on this row",
        "backwards": "go backwards on this row if you can; with no row, anywhere",
        **{colour: f"I would like a {colour} card on top of this row" for colour in COLOURS},
    }

    def parse(self, state: QuickAndEasy, text: str) -> Move:
        if text == END:
            return END
        word = text.partition(" ")[0]
        added = None if word[:1].isdigit() else self.card_named(state, word)  # Such as a joker.
        match = _PLACEMENT.fullmatch(text if added is None else text.replace(word, "0r", 1))
        if match is None:
            raise self.unreadable(text)
        colour = next(colour for colour in COLOURS if colour.startswith(match[2]))
        card, named = added or Card(int(match[1]), colour), _SHORT.get(match[3], match[3])
        placements: list[Move] = [Place(card, row) for row in state.rows if named in (None, row)]
        if not placements:
            raise UnreadableMoveError(f"there is no row {named}; use up or down")
        if named or card not in state.hand or state.placed >= state.options.max_play:
            return placements[0]
        fits = [move for move in placements if not state.why_refused(move)]
        tops = ", ".join(f"{row} shows {state.top(row) or 'nothing'}" for row in state.rows)
        return self.only(text, fits, f"{card} fits no row: {tops}")

    def describe(self, state: QuickAndEasy, move: Move) -> str:
        if not isinstance(move, Place):
            return "ends the turn"
        how = " (backwards)" if state.gap(*move) < 0 else ""
        return f"places {move.card} on {move.row}{how}"

    def outline(self, state: QuickAndEasy, move: Move) -> Outline:
        if not isinstance(move, Place):
            return Outline(END, (), "End the turn", ends_turn=True)
        card, row = move
        parts = Part("card", str(card), state.hand.name), Part("place", row)
        name = f"the {card.colour} {card.number}" if card.colour else card
        return Outline(
            "place", parts, f"Play {name} on the {'rising' if row == 'up' else 'falling'} row"
        )

    def subjects(self, state: QuickAndEasy, word: str) -> Mapping[str, Sequence[str]]:
        if word in COLOURS and word not in state.colours:
            return {}
        subjects = {row: [row] for row in state.rows}
        if word == "backwards":
            subjects[""] = [""]
        return subjects
