"""The rows and moves of Face to Face."""

from typing import NamedTuple

OWNERS = {"up1": 1, "down1": 1, "up2": 2, "down2": 2}
DIRECTIONS = {"up1": +1, "down1": -1, "up2": +1, "down2": -1}


class Place(NamedTuple):
    card: int
    row: str

    def __str__(self) -> str:
        return f"{self.card} {self.row}"


END = "end"
Move = Place | str
