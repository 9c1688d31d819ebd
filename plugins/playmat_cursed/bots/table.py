"""Reading the cards of a view as sets of values."""

from collections.abc import Iterable
from functools import lru_cache

from playmat import HIDDEN
from playmat_cursed.moves import Card
from playmat_cursed.rules import Cursed


def highest_item(state: Cursed) -> int:
    return state.options.highest_item or state.options.highest_value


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
