"""The moves of The Game and its relatives."""

from functools import lru_cache
from typing import Any, NamedTuple


class Place(NamedTuple):
    card: Any  # A number, except in Quick & Easy.
    row: str

    def __str__(self) -> str:
        return f"{self.card} {self.row}"


END, START, PASS = "end", "start", "pass"
Move = Place | str


@lru_cache(maxsize=64)
def placements(row: str, highest_card: int) -> tuple[Place, ...]:
    """Every placement on a row, by card. Cached, since a lookup is quicker than building."""
    return tuple(Place(card, row) for card in range(highest_card + 1))


@lru_cache(maxsize=64)
def placements_by_row(rows: str, highest_card: int) -> dict[str, tuple[Place, ...]]:
    return {row: placements(row, highest_card) for row in rows.split()}
