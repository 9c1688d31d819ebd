"""Reading the cards of a view as sets of values."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from playmat import HIDDEN, View
from playmat_cursed.moves import Card
from playmat_cursed.rules import Cursed


def highest_item(state: Cursed) -> int:
    return state.options.highest_item or state.options.highest_value


def in_play(view: View[Cursed]) -> tuple[int, int]:
    """The items and the creatures, less those that the viewer knows to be out of play."""
    state = view.state
    zones = state.pool, state.display, state.discard, *state.hands.values(), *state.aside.values()
    is_whole = sum(map(len, zones)) == highest_item(state) + state.options.highest_value
    if is_whole and not view.house_rules:
        return -1, -1
    return sort_cards(chain(view.unseen, *zones, *state.added_zones()))


def sort_cards(cards: Iterable[Card]) -> tuple[int, int]:
    """The items and the creatures among the cards that are known."""
    return _sort_cards(tuple(cards))


@lru_cache(maxsize=64)  # Every seat reads the same discards, turn after turn.
def _sort_cards(cards: tuple[Card, ...]) -> tuple[int, int]:
    items = creatures = 0
    for card in cards:
        if card is not HIDDEN:
            if card.kind == "i":
                items |= 1 << card.value
            else:
                creatures |= 1 << card.value
    return items & ~1, creatures  # An item that a variant adds by a word is worth 0.
