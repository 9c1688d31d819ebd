"""The moves of The Game."""

from functools import lru_cache
from typing import NamedTuple


class Place(NamedTuple):
    card: int
    row: str

    def __str__(self) -> str:
        return f"{self.card} {self.row}"


END, START, PASS = "end", "start", "pass"
Move = Place | str

place = lru_cache(maxsize=20_000)(Place)  # Finding a placement again is quicker than making it.
