"""The cards and moves of Quick & Easy."""

from typing import NamedTuple

from playmat import NamedCard

COLOURS = ("red", "yellow", "green", "blue", "white")
DIRECTIONS = {"up": +1, "down": -1}


class Card(NamedTuple):
    number: int
    colour: str

    def __str__(self) -> str:
        return f"{self.number}{self.colour[0]}"


class AddedCard(NamedCard):
    """A card that a variant adds by a word. It has no colour."""

    number, colour = 0, ""


class Place(NamedTuple):
    card: Card
    row: str

    def __str__(self) -> str:
        return f"{self.card} {self.row}"


END = "end"
Move = Place | str
