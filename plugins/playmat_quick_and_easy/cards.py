"""The cards of Quick & Easy."""

from typing import NamedTuple

from playmat import NamedCard

COLOURS = ("red", "yellow", "green", "blue", "white")


class Card(NamedTuple):
    number: int
    colour: str

    def __str__(self) -> str:
        return f"{self.number}{self.colour[0]}"


class AddedCard(NamedCard):
    """A card that a variant adds by a word. It has no colour."""

    number, colour = 0, ""
