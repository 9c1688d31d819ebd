"""What the other seats may hold, from the cards seen going into their hands and the unseen rest."""

from functools import lru_cache
from math import fsum
from typing import NamedTuple
from weakref import proxy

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
        self.more: dict[int, tuple[float, ...]] = {}
        """And that it shows it more than 0, 1, 2, ... times."""
        self.last_sets: dict[int, float] = {}
        """For each number that may be the only one in the hand, the chance of that."""
        as_it_lies, flipped = 0.0, 1.0
        for number, copies in unseen.items():
            held = ups.count(number)
            chances, more, any_of_them, all_of_them = _showing(held, copies, hidden, ends)
            self.counts[number], self.more[number] = chances, more
            as_it_lies += 1 if held else any_of_them
            flipped += 1 if number in downs else any_of_them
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


_NO_DANGER = Danger(0.0, 0.0, 0.0)


class Dangers(dict[int, dict[int, Danger]]):
    """``dangers[size][number]`` for any set. A size is worked out when it is first asked for."""

    def __init__(self, rivals: list[Rival], numbers: list[int]) -> None:
        self._rivals, self._numbers = rivals, numbers
        self.turns = _Turns(self)
        """``turns[size][number]`` to be rid of a set: one, and more if it may be topped."""
        self.turns[0] = dict.fromkeys(numbers, 0.0)

    def __missing__(self, size: int) -> dict[int, Danger]:
        numbers = self._numbers[::-1]
        if not (rivals := [rival for rival in self._rivals if rival.size >= size]):
            return self.setdefault(size, dict.fromkeys(numbers, _NO_DANGER))
        at_all, cleanly, eagerly = [1.0] * len(numbers), [1.0] * len(numbers), [1.0] * len(numbers)
        for rival in rivals:
            nothing_larger = none_at_all = none_clean = 1.0
            not_exactly = []
            for place, number in enumerate(numbers):  # Only a higher number tops a set.
                at_all[place] *= none_at_all
                cleanly[place] *= none_clean
                not_exactly.append(none_clean)
                if size < len(chances := rival.counts[number]):
                    exactly, more = chances[size], rival.more[number][size]
                    none_clean *= 1 - exactly
                    none_at_all *= 1 - exactly - more
                    nothing_larger *= 1 - more
            eagerly = [
                safe * (1 - (1 - none) * nothing_larger)
                for safe, none in zip(eagerly, not_exactly, strict=True)
            ]
        found = self[size] = {
            number: Danger(1 - a, 1 - b, 1 - c)
            for number, a, b, c in zip(numbers, at_all, cleanly, eagerly, strict=True)
        }
        return found


class _Turns(dict[int, dict[int, float]]):
    def __init__(self, dangers: Dangers) -> None:
        self._dangers = proxy(dangers)  # A cycle would keep both for the garbage collector.

    def __missing__(self, size: int) -> dict[int, float]:
        dangers = self._dangers[size].items()
        found = self[size] = {number: 1 + (a + b) / 2 for number, (a, b, _) in dangers}
        return found


def read_rivals(view: View[Dnup], numbers: list[int]) -> dict[int, Rival]:
    """The other seats that are not out. ``numbers`` are all those in the deck."""
    state = view.state
    unseen = dict.fromkeys(numbers, 0)
    for up, down in view.unseen:
        unseen[up] += 1
        unseen[down] += 1
    others = state.seats_after(view.you or state.seat)[:-1]
    return {seat: Rival(state.hands[seat], unseen) for seat in others if seat not in state.out}


@lru_cache(maxsize=8192)
def _showing(
    held: int, copies: int, hidden: int, ends: int
) -> tuple[tuple[float, ...], tuple[float, ...], float, float]:
    """As ``_draw``, for a hand that is known to show the number ``held`` times already.

    The chances of each count, of more than each count, of any hidden one, and of all.
    """
    drawn, all_of_them = _draw(copies, hidden, ends)
    chances = (0.0,) * held + drawn
    more = tuple([fsum(chances[count + 1 :]) for count in range(len(chances))])
    return chances, more, 1 - drawn[0], all_of_them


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
