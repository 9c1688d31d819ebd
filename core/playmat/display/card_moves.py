"""Which cards have gone where between two positions, as far as one viewer knows."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from playmat.kernel import HIDDEN, copy_state, is_two_ended
from playmat.logs import RecordedGame, history_of

Cards = Mapping[str, Counter[Any]]
"""The cards in each zone, with ``HIDDEN`` for those that the viewer does not know."""


class Trip(NamedTuple):
    """A card that left one zone for another, or was turned over where it lay."""

    source: str
    target: str
    before: Any
    after: Any


def cards_at(game: RecordedGame, viewer: int | None, moves: int) -> Cards:
    zones = copy_state(history_of(game).frames[moves].state, viewer).kernel.zones
    return {zone.name: Counter(zone) for zone in zones}


def arrivals(before: Cards, after: Cards) -> dict[str, Counter[str]]:
    """The known cards that each zone has gained. One that was only turned over is not new."""
    found = {}
    for zone, cards in after.items():
        if cards.items() != before[zone].items():
            turned = [
                card.turned() for card in (before[zone] - cards).elements() if is_two_ended(card)
            ]
            gained = cards - before[zone] - Counter(turned)
            found[zone] = Counter(str(card) for card in gained.elements() if card is not HIDDEN)
    return found


def trips(before: Cards, after: Cards) -> list[Trip]:
    """Each card that a zone has gained, paired with the likeliest one that a zone has lost."""
    changed = [zone for zone in after if after[zone].items() != before[zone].items()]
    lost = [(zone, card) for zone in changed for card in (before[zone] - after[zone]).elements()]
    gained = [(zone, card) for zone in changed for card in (after[zone] - before[zone]).elements()]
    found = []
    for are_one in (_are_equal, _is_turned, _may_be_one):
        for target, card in gained[:]:
            fits = [(zone, old) for zone, old in lost if are_one(old, card)]
            if fits:
                source, old = max(fits, key=lambda fit: fit[0] == target)
                found.append(Trip(source, target, old, card))
                lost.remove((source, old))
                gained.remove((target, card))
    # A card that has only become known, or been forgotten, has not moved.
    return [t for t in found if t.source != t.target or _is_turned(t.before, t.after)]


def _are_equal(old: Any, new: Any) -> bool:
    return old is not HIDDEN and bool(old == new)


def _is_turned(old: Any, new: Any) -> bool:
    return is_two_ended(old) and bool(old.turned() == new)


def _may_be_one(old: Any, new: Any) -> bool:
    return old is HIDDEN or new is HIDDEN
