"""What the kernel asks of a card.

A card is any small, hashable, sortable value whose ``str()`` is one word: a number, a string or a
named tuple. A card that has a ``turned()`` method is two-ended, and can lie either way up.
"""

from collections.abc import Collection
from typing import Any, Final, Self


class _Hidden:
    def __repr__(self) -> str:
        return "?"

    __str__ = __repr__

    def __reduce__(self) -> str:
        return "HIDDEN"


HIDDEN: Final[Any] = _Hidden()
"""Stands for a card that a seat cannot see. It prints as ``?``."""


class NamedCard(int):
    """A card that a variant adds by a word, such as ``joker``.

    It equals its word, counts as 0 in sums, and sorts before the game's own cards.
    """

    word: str

    def __new__(cls, word: str) -> Self:
        card = super().__new__(cls, 0)
        card.word = word
        return card

    def __getnewargs__(self) -> Any:
        return (self.word,)

    def __repr__(self) -> str:
        return self.word

    __str__ = __repr__

    def __bool__(self) -> bool:
        return True

    def __hash__(self) -> int:
        return hash(self.word)

    def __eq__(self, other: object) -> bool:
        return self.word == (other.word if isinstance(other, NamedCard) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        if isinstance(other, NamedCard):
            return self.word < other.word
        return not isinstance(other, int) or other > 0

    def __gt__(self, other: Any) -> bool:
        if isinstance(other, NamedCard):
            return self.word > other.word
        return isinstance(other, int) and other < 0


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
