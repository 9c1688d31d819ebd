"""The general encoding: any view as a fixed number of values between -1 and 1."""

from collections.abc import Iterable, Iterator
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from playmat.kernel import HIDDEN, ONLOOKER, View, Zone
from playmat.rl.survey import card_texts

_SPARE = 32

Reading = tuple[str, str, float]
"""A place such as ``facts/tops/up1``, the card or word that is there if any, and an amount."""


class Features:
    """Gives a slot to each reading that some views have, and to each card wherever one was.

    Any other reading is hashed into a few spare slots, so that the size never changes.
    """

    def __init__(self, views: Iterable[View[Any]]) -> None:
        largest: dict[tuple[str, str], float] = {}
        kinds: dict[str, Iterable[str]] = {}
        cards: set[str] = set()
        for view in views:
            cards = cards or card_texts(view)
            for place, word, amount in _readings(view):
                largest[place, word] = max(abs(amount), largest.get((place, word), 1.0))
            for zone in view.zones.values():
                kinds[_place_of(zone, view)] = list(map(str, zone.faces)) or cards
        for place in {place for place, word in largest if word}:
            for card in kinds.get(place.rpartition("/")[0], ()):
                largest.setdefault((place, card), 1.0)
        self._slots = {key: slot for slot, key in enumerate(sorted(largest))}
        self._scales = np.array([largest[key] for key in self._slots] + [1.0] * _SPARE)

    def __call__(self, view: View[Any]) -> NDArray[np.float64]:
        values, slots = np.zeros(len(self._scales)), self._slots
        for place, word, amount in _readings(view):
            slot = slots.get((place, word))
            if slot is None:
                slot = len(slots) + crc32(f"{place} {word}".encode()) % _SPARE
            values[slot] += amount
        # This keeps every amount in bounds, and still tells large ones apart.
        squashed: NDArray[np.float64] = values / (np.abs(values) + self._scales)
        return squashed


def _readings(view: View[Any]) -> Iterator[Reading]:
    yield "you", str(view.you), 1
    yield "active", _relative(view.state.active, view), 1
    for seat in view.seats_to_move:
        yield "to move", _relative(seat, view), 1
    for seat, choice in view.choices.items():
        for word in str(choice).split():
            yield f"choice/{_relative(seat, view)}", word, 1
    for zone in view.zones.values():
        yield from _zone_readings(zone, _place_of(zone, view))
    facts = view.facts
    del facts["active"]
    yield from _fact_readings(facts, "facts", view)


def _zone_readings(zone: Zone[Any], place: str) -> list[Reading]:
    known = [(at, str(card)) for at, card in enumerate(zone) if card is not HIDDEN]
    readings: list[Reading] = [(f"{place}/size", "", len(zone))]
    if zone.is_ordered:
        return readings + [(f"{place}/{at}", card, 1) for at, card in known]
    if known and zone.is_seen_by(ONLOOKER):
        readings.append((f"{place}/top", known[-1][1], 1))
    holds = f"{place}/holds"
    return readings + [(holds, card, 1) for _, card in known]


def _fact_readings(value: Any, place: str, view: View[Any]) -> Iterator[Reading]:
    if isinstance(value, dict):
        by_seat = len(value) == view.state.players and list(value) == [*map(str, view.state.seats)]
        for key, item in value.items():
            name = _relative(int(key), view) if by_seat else key
            yield from _fact_readings(item, f"{place}/{name}", view)
    elif isinstance(value, list | tuple):
        yield f"{place}/length", "", len(value)
        for at, item in enumerate(value):
            yield from _fact_readings(item, f"{place}/{at}", view)
    elif isinstance(value, int | float) and abs(value) < 1e300:
        yield place, "", value
    else:
        yield place, repr(value), 1


def _place_of(zone: Zone[Any], view: View[Any]) -> str:
    if zone.owner is None:
        return f"zones/{zone.name}"
    return f"zones/{zone.name.replace(str(zone.owner), _relative(zone.owner, view), 1)}"


def _relative(seat: int, view: View[Any]) -> str:
    """Seats count on from the viewer's, so that one policy finds its own hand in every seat."""
    return f"+{(seat - (view.you or 1)) % view.state.players}"
