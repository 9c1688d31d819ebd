"""Joker cards for The Game, as a house rule in Python."""

from pathlib import Path
from typing import Any

from pydantic import Field

from playmat import Options, PythonRule, hookimpl

PLAYMAT_API = 1


class Joker(int):
    """The cards of The Game are numbers, so a joker is one too. It sorts before the others."""

    def __str__(self) -> str:
        return "joker"


JOKER = Joker(0)


class JokerOptions(Options):
    count: int = Field(2, ge=0, le=20, description="Jokers in the deck")


def with_jokers(rules: Any, options: JokerOptions) -> type:
    class WithJokers(rules):
        def deck(self) -> list[int]:
            return [*super().deck(), *[JOKER] * options.count]

        def fits(self, card: int, row: str) -> bool:
            return card == JOKER or super().fits(card, row)

        def gap(self, card: int, row: str) -> int:
            return 0 if card == JOKER else super().gap(card, row)

        def place(self, card: int, row: str) -> None:
            top = self.tops[row]
            super().place(card, row)
            if card == JOKER:
                self.tops[row] = top

    return WithJokers


@hookimpl
def playmat_rules(game: str) -> dict[str, PythonRule]:
    sentence = "{count} jokers go on any row, and leave its number as it was"
    return {"jokers": PythonRule(sentence, with_jokers, JokerOptions)} if game == "the-game" else {}


@hookimpl
def playmat_variants(game: str) -> list[Path]:
    return [Path(__file__).with_name("jokers.yaml")] if game == "the-game" else []
