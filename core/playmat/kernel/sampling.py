"""Filling in the hidden cards of a view, in a way that agrees with all the seat knows."""

from random import Random
from typing import Any

from playmat.errors import PlaymatError
from playmat.kernel.access import sees
from playmat.kernel.cards import HIDDEN, is_two_ended
from playmat.kernel.rules import Rules
from playmat.kernel.zones import Zone

_MOST_SWAPS = 200_000
_CHANCE_OF_A_WORSE_SWAP = 0.01  # Without a few, the search can settle where no single swap helps.

_Slots = list[tuple[Zone[Any], list[int]]]


def fill(state: Rules[Any, Any], unseen: list[Any], viewer: int, rng: Random) -> None:
    """Replace every ``HIDDEN`` in ``state`` with one of the ``unseen`` cards."""
    cards = sorted(unseen, key=lambda _: rng.random())
    if cards and is_two_ended(cards[0]):
        cards = [card.turned() if rng.random() < 0.5 else card for card in cards]
    slots: _Slots = []
    hidden = [zone for zone in state._zones if zone and not sees(viewer, zone)]
    hidden.sort(key=lambda zone: zone._declared.holds is None)  # Restricted zones pick first.
    for zone in hidden:
        if zone._memory:  # A seat remembers that a card is there, but not how deep.
            rng.shuffle(zone)
        places = [place for place, card in enumerate(zone) if card is HIDDEN]
        if places:
            slots.append((zone, places))
            for place, card in zip(places, _take(cards, len(places), zone, rng), strict=True):
                zone[place] = card
    _repair(state, slots, rng)


def _take(cards: list[Any], count: int, zone: Zone[Any], rng: Random) -> list[Any]:
    """Take cards from the shuffled list, as far as possible those that the zone can hold."""
    holds = zone._declared.holds
    if holds is not None:
        cards.sort(key=holds, reverse=True)
    taken = cards[:count]
    del cards[:count]
    if holds is not None:
        cards.sort(key=lambda _: rng.random())
    return taken


def _repair(state: Rules[Any, Any], slots: _Slots, rng: Random) -> None:
    """Swap guessed cards until every zone agrees with its ``holds`` and the game's ``misfit``."""

    def misfit(zone: Zone[Any]) -> int:
        holds = zone._declared.holds
        disallowed = 0 if holds is None else len(zone) - sum(map(holds, zone))
        return disallowed + state.misfit(zone)

    misfits = [misfit(zone) for zone, _ in slots]
    if not any(misfits):
        return
    owners = [number for number, (_, places) in enumerate(slots) for _ in places]
    for _ in range(_MOST_SWAPS):
        wrong = [number for number, amount in enumerate(misfits) if amount]
        if not wrong:
            return
        a, b = rng.choice(wrong), rng.choice(owners)
        (first, first_places), (second, second_places) = slots[a], slots[b]
        i, j = rng.choice(first_places), rng.choice(second_places)
        first[i], second[j] = second[j], first[i]
        after = misfit(first), misfit(second)
        if sum(after) <= misfits[a] + misfits[b] or rng.random() < _CHANCE_OF_A_WORSE_SWAP:
            misfits[a], misfits[b] = after
        else:
            first[i], second[j] = second[j], first[i]
    raise PlaymatError("no deal fits this view; check the game's misfit()", code="no-sample")
