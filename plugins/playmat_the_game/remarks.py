"""What the expert says, and what it takes from the remarks of others."""

from collections.abc import Iterator, Mapping

from playmat_the_game.masks import Knowledge, ahead, between, first, leading
from playmat_the_game.rules import TheGame

AVOID, CAREFUL, BACKWARDS = "avoid", "careful", "backwards"

_FEWEST_COVERED = 2  # A remark that only one card could prompt would name its number.
_CAREFUL_CARDS = 3


def conditions(known: Knowledge, row: int) -> Iterator[tuple[str, int]]:
    """Each word for a row, most urgent first, with the cards whose holder says it.

    They depend on the open cards alone, and no card prompts two words.
    """
    top, direction = known.tops[row], known.directions[row]
    coming = known.unplayed & ahead(top, direction)
    behind = known.behind(top, direction)
    urgent = behind | leading(coming, direction, 1 if behind else 2)
    close = leading(coming & ~urgent, direction, _CAREFUL_CARDS)
    passed = 0
    if behind:
        passed = known.unplayed & ~behind & between(top, first(behind, direction))
        for other, way in zip(known.tops, known.directions, strict=True):
            if way == direction:
                passed &= ~ahead(other, way)
    for word, cards in ((AVOID, urgent), (CAREFUL, close), (BACKWARDS, passed)):
        if cards.bit_count() >= _FEWEST_COVERED:
            yield word, cards


def remarks(known: Knowledge) -> Iterator[str]:
    """At most one remark a row."""
    for row, name in enumerate(known.rows):
        for word, cards in conditions(known, row):
            if known.hand & cards:
                yield f"{word} {name}"
                break


def heard(state: TheGame, row: str) -> Mapping[str, list[int]]:
    """The words that other seats stand by for a row, with who said each."""
    words: dict[str, list[int]] = {}
    for seat, word, subject in state.remarks:
        if seat != state.seat and subject in (row, ""):
            words.setdefault(word, []).append(seat)
    return words
