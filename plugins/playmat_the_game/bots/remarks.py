"""What the expert says, and what it takes from the remarks of others."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from playmat_the_game.bots.masks import Knowledge, ahead, behind, between, first, leading
from playmat_the_game.rules import TheGame

AVOID, CAREFUL, BACKWARDS = "avoid", "careful", "backwards"

_FEWEST_COVERED = 2  # A remark that only one card could prompt would name its number.
_CAREFUL_CARDS = 3

Conditions = tuple[tuple[str, int], ...]
"""The words for one row, each with the cards whose holder says it. No card prompts two words."""


@lru_cache(maxsize=1)  # Every seat asks in turn about the same open cards.
def conditions(
    unplayed: int, tops: tuple[int, ...], directions: tuple[int, ...], steps: tuple[int, ...]
) -> tuple[Conditions, ...]:
    """What prompts a remark on each row."""
    rows = list(zip(tops, directions, strict=True))
    reach = {+1: 0, -1: 0}
    for top, direction in rows:
        reach[direction] |= ahead(top, direction)
    table = []
    for top, direction in rows:
        coming, back = unplayed & ahead(top, direction), unplayed & behind(top, direction, steps)
        urgent = back | leading(coming, direction, 1 if back else 2)
        close = leading(coming & ~urgent, direction, _CAREFUL_CARDS)
        reopened = between(top, first(back, direction)) if back else 0
        passed = unplayed & reopened & ~back & ~reach[direction]
        words = (AVOID, urgent), (CAREFUL, close), (BACKWARDS, passed)
        table.append(tuple([entry for entry in words if entry[1].bit_count() >= _FEWEST_COVERED]))
    return tuple(table)


def remarks(known: Knowledge) -> Iterator[str]:
    """At most one remark a row."""
    table = conditions(known.unplayed, known.tops, known.directions, known.steps)
    for row, words in zip(known.rows, table, strict=True):
        for word, cards in words:
            if known.hand & cards:
                yield f"{word} {row}"
                break


def heard(state: TheGame, row: str) -> Mapping[str, list[int]]:
    """The words that other seats stand by for a row, with who said each."""
    words: dict[str, list[int]] = {}
    for seat, word, subject in state.remarks:
        if seat != state.seat and subject in (row, ""):
            words.setdefault(word, []).append(seat)
    return words
