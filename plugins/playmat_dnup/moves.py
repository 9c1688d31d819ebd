"""The cards and moves of dnup."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple


class Card(NamedTuple):
    """Only the number that is up counts."""

    up: int
    down: int

    @cache  # noqa: B019  (A deck has few cards, and they are turned all the time.)
    def turned(self) -> "Card":
        return read_card(f"{self.down}/{self.up}")  # One object for each card compares sooner.

    @cache  # noqa: B019  (Every event and position names them.)
    def __str__(self) -> str:
        return f"{self.up}/{self.down}"


@cache
def read_card(text: str) -> Card:
    up, down = text.split("/")
    return Card(int(up), int(down))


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
        number = card[0]  # This is card.up, which is slower to read.
        if number in groups:
            groups[number] += (card,)
        else:
            groups[number] = (card,)
    return groups


@lru_cache(maxsize=4096)  # The same few groups come up again and again.
def plays(group: tuple[Card, ...]) -> list[tuple[int, list[Move]]]:
    """Every set that sorted cards of one number can make, by size. Equal cards give one move."""
    sets: list[tuple[Card, ...]] = [()]
    for card in dict.fromkeys(group):
        sets = [cards + (card,) * n for n in range(group.count(card) + 1) for cards in sets]
    by_size: dict[int, list[Move]] = {size: [] for size in range(1, len(group) + 1)}
    for cards in sets[1:]:
        by_size[len(cards)].append(Move("play", cards))
    return list(by_size.items())


@lru_cache(maxsize=4096)
def adds(group: tuple[Card, ...], area: str) -> tuple[Move, ...]:
    return tuple(Move("add", (card,), area) for card in dict.fromkeys(group))


@cache
def take(area: str) -> Move:
    return Move("take", (), area)
