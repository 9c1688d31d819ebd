"""Altering a game in a way that a seat cannot see: two cards swapped, or a die turned."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from playmat.kernel import HIDDEN, Rules, copy_state, upright

_CHANCE_OF_A_LIKELY_CARD = 0.7


class Slot(NamedTuple):
    """Where a card lies that a seat neither sees nor remembers."""

    zone: int
    place: int
    card: Any


Pair = tuple[Slot, Slot]
"""Two cards of one deck. For a die, both are its own place, with two of its faces."""


def hidden_slots(state: Rules[Any, Any], seat: int) -> list[Slot]:
    slots = []
    for number, (real, known) in enumerate(
        zip(state.kernel.zones, copy_state(state, seat).kernel.zones, strict=True)
    ):
        by_place, unaccounted = real.is_ordered, Counter(known)
        for place, card in enumerate(real):
            if known[place] is not HIDDEN if by_place else unaccounted[card]:
                unaccounted[card] -= 1
            else:
                slots.append(Slot(number, place, card))
    return slots


def pick_pair(
    state: Rules[Any, Any], slots: list[Slot], likely: list[Slot], rng: Random
) -> Pair | None:
    """Two different cards, the first more often than not from those ``likely`` to leak."""
    if not slots:
        return None
    first = rng.choice(likely if likely and rng.random() < _CHANCE_OF_A_LIKELY_CARD else slots)
    zones = state.kernel.zones
    if faces := zones[first.zone].faces:
        others = [first._replace(card=face) for face in faces]
    else:
        others = [slot for slot in slots if zones[slot.zone].deck == zones[first.zone].deck]
    others = [slot for slot in others if slot.card != first.card]
    return (first, rng.choice(others)) if others else None


def swapped_state(state: Rules[Any, Any], pair: Pair) -> Rules[Any, Any]:
    state, (first, second) = copy_state(state), pair
    state.kernel.zones[second.zone][second.place] = first.card
    state.kernel.zones[first.zone][first.place] = second.card
    return state


def swapped_words(words: list[str], pair: Pair) -> list[str]:
    """Only the first of equal cards is swapped."""
    remaining = {str(one.card): str(other.card) for one, other in (pair, pair[::-1])}
    return [remaining.pop(word, word) for word in words]


def swapped_chance(state: Rules[Any, Any], decks: list[list[str]], pair: Pair) -> list[list[str]]:
    """The shuffles and rolls that led to ``state``, altered so that they lead to the swap."""
    zone, (first, second) = state.kernel.zones[pair[0].zone], pair
    if not zone.faces:
        return [swapped_words(deck, pair) for deck in decks]
    roll = list(map(str, zone))
    other = [*roll[: first.place], str(second.card), *roll[first.place + 1 :]]
    return [other if deck == roll else deck for deck in decks]


def layout(state: Rules[Any, Any], blanked: Sequence[Slot] = ()) -> list[list[Any]]:
    """The cards of each zone, with None for those that are ``blanked``."""
    if not blanked:
        return [list(zone) for zone in state.kernel.zones]
    blanks = [upright(slot.card) for slot in blanked]
    return [
        [None if upright(card) in blanks else card for card in zone] for zone in state.kernel.zones
    ]
