"""Parsing and describing the moves of The Game."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from playmat import Outline
from playmat_the_game.family.notation import RowNotation
from playmat_the_game.look import row_name
from playmat_the_game.moves import PASS, START, Move, Place
from playmat_the_game.rules import TheGame


class TheGameNotation(RowNotation[TheGame]):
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
        return text if text in (START, PASS) else super().parse(state, text)

    def describe(self, state: TheGame, move: Move) -> str:
        if move in (START, PASS):
            return "offers to start" if move == START else "passes"
        return super().describe(state, move)

    def outline(self, state: TheGame, move: Move) -> Outline:
        if move in (START, PASS):
            return Outline(str(move), (), "I will start" if move == START else "Let another start")
        return super().outline(state, move)

    def label(self, state: TheGame, move: Place) -> str:
        return f"Play {move.card} on {row_name(move.row)}"

    def subjects(self, state: TheGame, word: str) -> Mapping[str, Sequence[str]]:
        subjects = {row: [row] for row in state.rows}
        for row in state.rows:
            subjects.setdefault(row[:-1], []).append(row)
        if word == "backwards":
            subjects[""] = [""]
        return subjects
