"""Parsing and describing the moves of The Game."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from playmat import Notation, Outline, Part, UnreadableMoveError
from playmat_the_game.look import row_name
from playmat_the_game.moves import END, PASS, START, Move, Place
from playmat_the_game.rules import TheGame

_PLACEMENT = re.compile(r"(\d{1,9})(?: ?(?:on )?([a-z]+) ?(\d{0,9}))?")
_SHORT = {"u": "up", "d": "down", "dn": "down"}


class TheGameNotation(Notation[TheGame, Move]):
    moves: ClassVar = {
        "45 up1": "place a card on a row; 45 u1 does too, or just 45 where only one row fits",
        "end": "finish the turn and refill your hand",
    }
    sentences: ClassVar = {
        "draw": "{seat} draws {cards}.",
        "fire": "{row} is on fire: cover it by the end of the next turn.",
        "endgame": "The draw pile is empty. The minimum for a turn is now {minimum}.",
    }
    talk: ClassVar = {
        "avoid": "please don't play on this row; up or down names both",
        "careful": "small steps only on this row",
        "backwards": "go backwards on this row if you can; with no row, anywhere",
    }

    def parse(self, state: TheGame, text: str) -> Move:
        if text in (END, START, PASS):
            return text
        word = text.partition(" ")[0]
        added = None if word[:1].isdigit() else self.card_named(state, word)  # Such as a joker.
        match = _PLACEMENT.fullmatch(text if added is None else text.replace(word, "0", 1))
        if match is None:
            raise self.unreadable(text)
        card = int(match[1]) if added is None else added
        way, number = match[2] or "", match[3] or ""
        named = _SHORT.get(way, way) + number
        rows = [row for row in state.rows if named in ("", row, row[:-1])]
        if not rows:
            raise UnreadableMoveError(f"there is no row {named}; use {', '.join(state.rows)}")
        placements: list[Move] = [Place(card, row) for row in rows]
        if len(rows) == 1 or card not in state.hand or state.choosing_starter:
            return placements[0]
        fits = [move for move in placements if not state.why_refused(move)]
        tops = ", ".join(f"{row} shows {state.tops[row]}" for row in rows)
        if not fits and (barred := [Place(card, row) for row in rows if state.fits(card, row)]):
            return barred[0]  # Its refusal quotes the house rule.
        return self.only(text, fits, f"{card} fits no row: {tops}")

    def describe(self, state: TheGame, move: Move) -> str:
        if isinstance(move, Place):
            how = " (backwards)" if state.gap(*move) < 0 else ""
            return f"places {move.card} on {move.row}{how}"
        return {END: "ends the turn", START: "offers to start", PASS: "passes"}[move]

    def outline(self, state: TheGame, move: Move) -> Outline:
        if not isinstance(move, Place):
            label = {END: "End the turn", START: "I will start", PASS: "Let another start"}[move]
            return Outline(move, (), label, ends_turn=move == END)
        card, row = move
        parts = Part("card", str(card), state.hand.name), Part("place", row)
        return Outline("place", parts, f"Play {card} on {row_name(row)}")

    def subjects(self, state: TheGame, word: str) -> Mapping[str, Sequence[str]]:
        subjects = {row: [row] for row in state.rows}
        for row in state.rows:
            subjects.setdefault(row[:-1], []).append(row)
        if word == "backwards":
            subjects[""] = [""]
        return subjects
