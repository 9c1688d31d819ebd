"""Parsing and describing placements."""

import re
from abc import ABC, abstractmethod
from string import digits
from typing import Any, ClassVar

from playmat import Notation, Outline, Part, UnreadableMoveError
from playmat_the_game.family.rules import GameT
from playmat_the_game.moves import END, Move, Place

_ROW = r"(?: ?(?:on )?([a-z]+) ?(\d{0,9}))?"
_SHORT = {"u": "up", "d": "down", "dn": "down"}


class RowNotation(Notation[GameT, Move], ABC):
    sentences: ClassVar = {"draw": "{seat} draws {cards}."}
    card_pattern: ClassVar = r"\d{1,9}"

    def parse(self, state: GameT, text: str) -> Move:
        if text == END:
            return END
        word = text.partition(" ")[0]
        added = None if word[:1].isdigit() else self.card_named(state, word)  # Such as a joker.
        pattern = self.card_pattern if added is None else re.escape(word)
        match = re.fullmatch(f"({pattern}){_ROW}", text)
        if match is None:
            raise self.unreadable(text)
        written, way, number = match.groups("")
        card = self.read_card(written) if added is None else added
        named = _SHORT.get(way, way) + number
        if not (rows := self.rows_named(state, named)):
            raise UnreadableMoveError(f"there is no row {named}; use {', '.join(state.rows)}")
        placements: list[Move] = [Place(card, row) for row in rows]
        if len(rows) == 1 or card not in state.hand:
            return placements[0]
        legal = [move for move in placements if not state.why_refused(move)]
        if not legal and (barred := [row for row in rows if state.fits(card, row)]):
            return Place(card, barred[0])  # Its refusal names the rule that bars it.
        tops = ", ".join(f"{row} shows {self.top(state, row)}" for row in rows)
        return self.only(text, legal, f"{card} fits no row: {tops}")

    def read_card(self, text: str) -> Any:
        return int(text)

    def rows_named(self, state: GameT, name: str) -> list[str]:
        return [row for row in state.rows if name in ("", row, row.rstrip(digits))]

    def top(self, state: Any, row: str) -> object:
        return state.tops[row]

    def describe(self, state: GameT, move: Move) -> str:
        if not isinstance(move, Place):
            return "ends the turn"
        how = " (backwards)" if state.gap(*move) < 0 else ""
        return f"places {move.card} on {move.row}{how}"

    def outline(self, state: GameT, move: Move) -> Outline:
        if not isinstance(move, Place):
            return Outline(END, (), "End the turn", ends_turn=True)
        parts = Part("card", str(move.card), state.hand.name), Part("place", move.row)
        return Outline("place", parts, self.label(state, move))

    @abstractmethod
    def label(self, state: GameT, move: Place) -> str:
        """A placement in a player's words."""
