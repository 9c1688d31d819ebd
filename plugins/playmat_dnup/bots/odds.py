"""What the other seats may hold, from the cards seen going into their hands and the unseen rest."""

from collections import Counter
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from playmat import HIDDEN, View
from playmat_dnup.moves import Card
from playmat_dnup.rules import Dnup

_NEGLIGIBLE = 0.005


class Rival:
    """A seat that still has cards, as far as another seat can tell."""

    def __init__(self, hand: list[Card], unseen: dict[int, int]) -> None:
        """``unseen`` counts, for each number in the deck, the ends of unseen cards that show it."""
        known = [card for card in hand if card is not HIDDEN]
        hidden, ends = len(hand) - len(known), sum(unseen.values())
        ups, downs = [card.up for card in known], {card.down for card in known}
        self.size = len(hand)
        self.counts: dict[int, tuple[float, ...]] = {}
        """For each number, the chances that the hand shows it 0, 1, 2, ... times."""
        self.last_sets: dict[int, float] = {}
        """For each number that may be the only one in the hand, the chance of that."""
        as_it_lies, flipped = 0.0, 1.0
        for number, copies in unseen.items():
            chances, all_of_them = _draw(copies, hidden, ends)
            held = ups.count(number)
            self.counts[number] = (0.0,) * held + chances
            as_it_lies += 1 if held else 1 - chances[0]
            flipped += 1 if number in downs else 1 - chances[0]
            if held == len(known) and all_of_them > _NEGLIGIBLE:
                self.last_sets[number] = all_of_them
        self.turns = max(1.0, min(as_it_lies, flipped))
        """About how many turns it needs to go out."""

    def holds(self, number: int, count: int) -> float:
        """The chance that exactly this many of its cards show a number."""
        chances = self.counts[number]
        return chances[count] if count < len(chances) else 0.0

    def delay(self, beaten: list[Card]) -> float:
        """The turns that it loses when these cards come back turned: one for each new number."""
        return fsum(self.counts[number][0] for number in {card.down for card in beaten})


class Danger(NamedTuple):
    """The chances that some rival can top a set, by how readily it would."""

    at_all: float
    cleanly: float
    """With all its cards of a number, so that it need not break up a larger set."""
    eagerly: float
    """With the largest set that it has."""


class Dangers(dict[int, dict[int, Danger]]):
    """``dangers[size][number]`` for any set. A size is worked out when it is first asked for."""

    def __init__(self, rivals: list[Rival], numbers: list[int]) -> None:
        self._rivals, self._numbers = rivals, numbers

    def __missing__(self, size: int) -> dict[int, Danger]:
        safe = dict.fromkeys(self._numbers, (1.0, 1.0, 1.0))
        for rival in self._rivals:
            if rival.size < size:
                continue
            more = {number: fsum(chances[size + 1 :]) for number, chances in rival.counts.items()}
            nothing_larger = none_at_all = none_clean = 1.0
            for chance in more.values():
                nothing_larger *= 1 - chance
            for number in reversed(self._numbers):
                at_all, cleanly, eagerly = safe[number]
                not_eager = 1 - (1 - none_clean) * nothing_larger
                safe[number] = at_all * none_at_all, cleanly * none_clean, eagerly * not_eager
                exactly = rival.holds(number, size)
                none_clean *= 1 - exactly
                none_at_all *= 1 - exactly - more[number]
        self[size] = {number: Danger(1 - a, 1 - b, 1 - c) for number, (a, b, c) in safe.items()}
        return self[size]


def read_rivals(view: View[Dnup], numbers: list[int]) -> dict[int, Rival]:
    """The other seats that are not out. ``numbers`` are all those in the deck."""
    state = view.state
    ends = Counter([number for card in view.unseen for number in card])
    unseen = {number: ends.get(number, 0) for number in numbers}
    others = state.seats_after(state.seat)[:-1]
    return {seat: Rival(state.hands[seat], unseen) for seat in others if seat not in state.out}


@lru_cache(maxsize=4096)
def _draw(copies: int, hidden: int, ends: int) -> tuple[tuple[float, ...], float]:
    """The chances that 0, 1, 2, ... hidden cards show a number, and that they all do.

    ``copies`` of the unseen cards' ``ends`` have that number. The first answer is binomial, as if
    each of those were dealt by itself.
    """
    share = hidden / ends if hidden else 0.0
    chances, all_of_them = [1.0], 1.0
    for _ in range(copies):
        chances[0] *= 1 - share
    for count in range(min(copies, hidden)):
        chances.append(chances[-1] * (copies - count) / (count + 1) * share / (1 - share))
    for count in range(hidden):
        all_of_them *= max(0, copies - count) / (ends - 2 * count)
    return tuple(chances), all_of_them
