"""Any game's cards as numbers, read from their texts."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from playmat.kernel import NamedCard, is_two_ended

SUIT_SIZE = 10_000
_MOST_SUITS = 12
_MOST_MARKS = 20
_NUMBER = re.compile(r"-?\d{1,3}")


class Card(NamedTuple):
    """``5/7`` has the value 5 and the second value 7. ``QS`` has the suit S, and Q's place."""

    suit: int
    value: int
    second: int
    place: int
    """Where it lies when the cards are sorted by suit and value."""
    marks: tuple[int, ...]
    """A 0 or 1 for each suit, and for each option or parameter that lists cards."""


class Deck(dict[Any, Card]):
    """Maps each of a game's cards, or its text, to a ``Card``."""

    def __init__(self, cards: Sequence[Any], options: Mapping[str, Any]) -> None:
        cards = [*cards, *(card.turned() for card in cards if is_two_ended(card))]
        parts = _parts(dict.fromkeys(str(card) for card in cards if type(card) is not NamedCard))
        parts |= {str(card): (str(card), 0, 0) for card in cards if type(card) is NamedCard}
        suits = list(dict.fromkeys(suit for suit, _, _ in parts.values()))
        groups = [
            {text for text in parts if parts[text][0] == suit} for suit in suits[:_MOST_SUITS]
        ]
        for listed in options.values():
            if isinstance(listed, list) and len(groups) < _MOST_MARKS:
                groups.append(parts.keys() & map(str, listed))
        groups = [group for group in groups if 0 < len(group) < len(parts)]
        for text, (name, value, second) in parts.items():
            suit, marks = suits.index(name), tuple(int(text in group) for group in groups)
            self[text] = Card(suit, value, second, suit * SUIT_SIZE + SUIT_SIZE // 2 + value, marks)
        self.kinds, self.has_two_ends = len(parts), any(map(is_two_ended, cards))
        self.blank = Card(-1, 0, 0, -1, (0,) * len(groups))
        self.summary = lru_cache(maxsize=4096)(self._summary)

    def __missing__(self, card: Any) -> Card:
        self[card] = self.get(str(card), self.blank)
        return self[card]

    def _summary(self, cards: tuple[Any, ...]) -> tuple[tuple[int, ...], set[int]]:
        """Sums, extremes, sets and runs; and the places next to these cards."""
        if not cards:
            return (0,) * (10 + len(self.blank.marks)), set()
        _, values, seconds, places, marks = zip(*map(self.__getitem__, cards), strict=True)
        sets, second_sets = (list(map(each.count, set(each))) for each in (values, seconds))
        above = {place + 1 for place in places}
        numbers = (
            len(cards), sum(values), min(values), max(values),
            len(sets), max(sets), sets.count(1), len(second_sets), max(second_sets),
            len(above.intersection(places)), *map(sum, zip(*marks, strict=True)),
        )  # fmt: skip
        return numbers, above.union([place - 1 for place in places])


def _parts(texts: Iterable[str]) -> dict[str, tuple[str, int, int]]:
    """Each card's suit and two values. Ranks such as J and Q count in the order of the deck."""
    texts = list(texts)
    if all(2 <= len(text) <= 3 for text in texts) and not all(map(_NUMBER.search, texts)):
        ways = [(t[-1], t[:-1]) for t in texts], [(t[0], t[1:]) for t in texts]
        pairs = min(ways, key=lambda way: len(dict(way)))
        ranks = list(dict.fromkeys(rank for _, rank in pairs))
        return {t: (s, ranks.index(r) + 1, 0) for t, (s, r) in zip(texts, pairs, strict=True)}
    numbers = {text: [*map(int, _NUMBER.findall(text)), 0, 0] for text in texts}
    return {text: (_NUMBER.sub("", text), *numbers[text][:2]) for text in texts}  # type: ignore[misc]
