"""Any game's cards as numbers, read from their texts."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from playmat.kernel import NamedCard, is_two_ended

_MOST_SUITS = 12
_MOST_TRAITS = 12
_NUMBER = re.compile(r"-?\d{1,6}")


class Card(NamedTuple):
    """``5/7`` has the value 5 and the second value 7. ``QS`` has the suit S, and Q's place."""

    suit: str
    value: int
    second: int
    marks: tuple[int, ...]
    """A 0 or 1 for each suit, and for each option or parameter that lists cards."""


class Deck(dict[Any, Card]):
    """Maps each of a game's cards, or its text, to a ``Card``."""

    def __init__(self, cards: Sequence[Any], options: Mapping[str, Any]) -> None:
        cards = [*cards, *(card.turned() for card in cards if is_two_ended(card))]
        parts = _parts(dict.fromkeys(str(card) for card in cards if type(card) is not NamedCard))
        parts |= {str(card): (str(card), 0, 0) for card in cards if type(card) is NamedCard}
        suits = list(dict.fromkeys(suit for suit, _, _ in parts.values()))[:_MOST_SUITS]
        groups = [{text for text in parts if parts[text][0] == suit} for suit in suits]
        for listed in options.values():
            if isinstance(listed, list) and len(groups) < len(suits) + _MOST_TRAITS:
                groups.append(parts.keys() & map(str, listed))
        groups = [group for group in groups if 0 < len(group) < len(parts)]
        for text, part in parts.items():
            self[text] = Card(*part, tuple(int(text in group) for group in groups))
        self.kinds = len(parts)
        self.blank = Card("", 0, 0, (0,) * len(groups))
        self.summary = lru_cache(maxsize=4096)(self._summary)

    def __missing__(self, card: Any) -> Card:
        self[card] = self.get(str(card), self.blank)
        return self[card]

    def _summary(self, cards: tuple[Any, ...]) -> tuple[int, ...]:
        """Sums, extremes, sets and runs."""
        faces = [self[card] for card in cards]
        if not faces:
            return (0,) * (10 + len(self.blank.marks))
        suits, values, seconds, marks = zip(*faces, strict=True)
        sets, second_sets = list(Counter(values).values()), Counter(seconds).values()
        held = set(zip(suits, values, strict=True))
        return (
            len(faces), sum(values), min(values), max(values),
            len(sets), max(sets), sets.count(1), len(second_sets), max(second_sets),
            sum([(suit, value + 1) in held for suit, value in held]),
            *map(sum, zip(*marks, strict=True)),
        )  # fmt: skip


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
