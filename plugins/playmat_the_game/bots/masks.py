"""Sets of cards as bit masks, with card n as bit n, and what a seat knows in those terms."""

from collections.abc import Iterable
from functools import lru_cache

from playmat_the_game.rules import TheGame


def mask(cards: Iterable[int]) -> int:
    found = 0
    for card in cards:
        found |= 1 << card
    return found


def ahead(top: int, direction: int) -> int:
    """The mask of the numbers that fit a row going forwards."""
    return -2 << top if direction > 0 else (1 << top) - 1


@lru_cache(maxsize=2_048)
def behind(top: int, direction: int, steps: tuple[int, ...]) -> int:
    """The mask of the numbers that take a row backwards."""
    return mask(top - direction * step for step in steps if top > direction * step)


def between(one: int, other: int) -> int:
    return (1 << one) - 1 & -2 << other if one > other else (1 << other) - 1 & -2 << one


def first(cards: int, direction: int) -> int:
    """The card that a row going this way comes to first."""
    return (cards & -cards if direction > 0 else cards).bit_length() - 1


def leading(cards: int, direction: int, count: int) -> int:
    """The first few cards, or all if there are fewer."""
    rest = cards
    while rest and count:
        rest ^= 1 << first(rest, direction)
        count -= 1
    return cards ^ rest


class Knowledge:
    """The rows, a seat's own cards, and the cards that it has not seen."""

    def __init__(self, state: TheGame, seat: int) -> None:
        self.rows = list(state.tops)
        self.tops = tuple(state.tops.values())
        self.directions = tuple(state.directions.values())
        self.steps = state.options.backwards_steps
        self.hand = mask(state.hands[seat])
        self.unplayed = between(1, state.options.highest_card + 1)
        for row in state.rows.values():
            self.unplayed ^= mask(row)
        self.unseen = self.unplayed ^ self.hand

    def behind(self, top: int, direction: int) -> int:
        """The unplayed cards that would take a row backwards."""
        return self.unplayed & behind(top, direction, self.steps)

    def skipped(self, top: int, card: int) -> int:
        """How many unseen cards lie between two numbers."""
        return (self.unseen & between(top, card)).bit_count()
