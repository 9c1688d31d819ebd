"""What the kernel asks of a card.

A card is any small, hashable, sortable value whose ``str()`` is one word: a number, a string or a
named tuple. A card that has a ``turned()`` method is two-ended, and can lie either way up.
"""

from collections.abc import Collection
from typing import Any, Final


class _Hidden:
    def __repr__(self) -> str:
        return "?"

    __str__ = __repr__

    def __reduce__(self) -> str:
        return "HIDDEN"


HIDDEN: Final[Any] = _Hidden()
"""Stands for a card that a seat cannot see. It prints as ``?``."""


def is_two_ended(card: object) -> bool:
    return hasattr(card, "turned")


def upright(card: Any) -> Any:
    """The same value for a card whichever way it lies."""
    return min(card, card.turned()) if is_two_ended(card) else card


def in_order(cards: Collection[Any]) -> list[Any]:
    """Cards sorted, even where two decks have cards that cannot be compared, such as 5 and QS."""
    try:
        return sorted(cards)
    except TypeError:
        return sorted(cards, key=repr)
