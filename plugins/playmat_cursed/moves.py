"""The cards and moves of Cursed!"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from playmat import NamedCard


class Card(NamedTuple):
    kind: str
    value: int

    def __str__(self) -> str:
        return f"{self.kind}{self.value}"


class NamedItem(NamedCard):
    """An item that a variant adds by a word. It is worth 0, and stands for its own value."""

    kind = "i"

    @property
    def value(self) -> int:
        return self


@cache
def creature(value: int) -> Card:
    return Card("c", value)


@cache
def item(value: int) -> Any:
    return value if isinstance(value, NamedItem) else Card("i", value)


def is_item(card: Card) -> bool:
    return card.kind == "i"


class Fight(NamedTuple):
    """A creature's value, and the values of the items spent on it, ascending."""

    creature: int
    items: tuple[int, ...]

    @property
    def waste(self) -> int:
        return sum(self.items) - self.creature

    def __str__(self) -> str:
        return f"fight {self.creature} with {' '.join(map(str, self.items))}"


END, PASS = "end", "pass"
Move = Fight | str


@lru_cache(maxsize=256)  # A hand meets the same creatures turn after turn.
def fights(target: int, hand: tuple[int, ...]) -> tuple[Fight, ...]:
    """Every way to fight a creature with no item to spare, from ascending item values."""
    if sum(hand) < target:
        return ()
    return tuple([Fight(target, items) for items in _payments(target, hand)])


def _payments(due: int, hand: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Take the largest item first, and stop with the one that settles what is due."""
    within_reach = 0
    for position, value in enumerate(hand):
        within_reach += value
        if value >= due:
            yield (value,)
        elif within_reach >= due:
            for rest in _payments(due - value, hand[:position]):
                yield (*rest, value)
