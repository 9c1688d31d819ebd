"""What the expert says, and what it takes from the remarks of others."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from playmat import Remark, View
from playmat_the_game.bots.masks import Knowledge, ahead, behind, between, first, leading, mask
from playmat_the_game.rules import TheGame

AVOID, CAREFUL, BACKWARDS = "avoid", "careful", "backwards"

_FEWEST_COVERED = 2  # A remark that only one card could prompt would name its number.
_CAREFUL_CARDS = 3

Words = dict[str, list[int]]
"""The words for one row, each with the seats that say it."""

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


def remarks(view: View[TheGame]) -> list[str]:
    """At most one remark a row."""
    if view.you is None or not view.state.may_talk:
        return []
    known = Knowledge.of(view, view.you)
    return [f"{word} {row}" for word, row in _prompted(known, known.own)]


def heard(state: TheGame, known: Knowledge, seen: Iterable[int] = ()) -> dict[str, Words]:
    """The words of other seats for each row, with what the ``seen`` hands would prompt.

    Empty if nothing is heard or seen, since silence means something only among those who talk.
    """
    said = [remark for remark in state.remarks if remark.seat != known.seat]
    for seat in seen:
        prompted = _prompted(known, mask(state.hands[seat]))
        said += [Remark(seat, word, row) for word, row in prompted]
    by_row: dict[str, Words] = {row: {} for row in known.rows} if said or seen else {}
    for seat, word, subject in said:
        for row in [subject] if subject else by_row:
            by_row[row].setdefault(word, []).append(seat)
    return by_row


def _prompted(known: Knowledge, hand: int) -> Iterator[tuple[str, str]]:
    table = conditions(known.unplayed, known.tops, known.directions, known.steps)
    for row, words in zip(known.rows, table, strict=True):
        for word, cards in words:
            if hand & cards:
                yield word, row
                break
