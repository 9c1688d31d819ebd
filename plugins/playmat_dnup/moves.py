"""The cards and moves of dnup."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple


class Card(NamedTuple):
    """Only the number that is up counts."""

    up: int
    down: int

    def turned(self) -> "Card":
        return _card(self.down, self.up)

    def __str__(self) -> str:
        return f"{self.up}/{self.down}"


_card = cache(Card)


@cache
def read_card(text: str) -> Card:
    up, down = text.split("/")
    return _card(int(up), int(down))


class Move(NamedTuple):
    action: Literal["play", "add", "take", "flip"]
    cards: tuple[Card, ...] = ()
    area: str = ""

    def __str__(self) -> str:
        target = ["to", self.area] if self.action == "add" else [self.area]
        return " ".join([self.action, *map(str, self.cards), *target]).strip()


FLIP = Move("flip")


def by_number(cards: Iterable[Card]) -> dict[int, tuple[Card, ...]]:
    """Cards grouped by the number that is up, all in ascending order."""
    groups: dict[int, tuple[Card, ...]] = {}
    for card in sorted(cards):
        groups[card.up] = (*groups.get(card.up, ()), card)
    return groups


@lru_cache(maxsize=1024)  # The same few groups come up again and again.
def plays(group: tuple[Card, ...]) -> tuple[Move, ...]:
    """Every set that sorted cards of one number can make. Equal cards give one move."""
    sets: list[tuple[Card, ...]] = [()]
    for card in dict.fromkeys(group):
        sets = [cards + (card,) * n for n in range(group.count(card) + 1) for cards in sets]
    return tuple(Move("play", cards) for cards in sorted(sets[1:], key=len))
