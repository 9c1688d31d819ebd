"""What the other seats may hold, from the cards seen going into their hands and the unseen rest."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import zip_longest
from math import fsum, prod
from operator import itemgetter

from playmat import HIDDEN, View
from playmat_dnup.moves import Card
from playmat_dnup.rules import Dnup

_NEGLIGIBLE = 0.005

_Lacks = tuple[float, float, float]
"""The chances that a hand does not show a number exactly, at least, and more than so many times."""
_SURELY_LACKS = 1.0, 1.0, 1.0
_NOT_MORE = itemgetter(2)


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
        as_it_lies, flipped, by_number = 0.0, 1.0, []
        for number, copies in unseen.items():
            held = ups.count(number)
            chances, lacks, any_of_them, all_of_them = _showing(held, copies, hidden, ends)
            self.counts[number] = chances
            by_number.append(lacks)
            as_it_lies += 1 if held else any_of_them
            flipped += 1 if number in downs else any_of_them
            if held == len(known) and all_of_them > _NEGLIGIBLE:
                self.last_sets[number] = all_of_them
        self.turns = max(1.0, min(as_it_lies, flipped))
        """About how many turns it needs to go out."""
        self.lacks = list(zip_longest(*reversed(by_number), fillvalue=_SURELY_LACKS))
        """For each size of set that it may hold, and each number from the strongest down."""

    def holds(self, number: int, count: int) -> float:
        """The chance that exactly this many of its cards show a number."""
        chances = self.counts[number]
        return chances[count] if count < len(chances) else 0.0

    def delay(self, beaten: list[Card]) -> float:
        """The turns that it loses when these cards come back turned: one for each new number."""
        return fsum(self.counts[number][0] for number in {card.down for card in beaten})


class Dangers(dict[int, dict[int, float]]):
    """How likely the rivals are to top any set. A size is worked out when it is first asked for.

    ``dangers[size][number]`` is that as the turns which the set takes: one, and more if topped.
    """

    def __init__(self, rivals: list[Rival], numbers: list[int]) -> None:
        self._rivals, self._numbers = rivals, numbers[::-1]
        self._topped: dict[int, dict[int, tuple[float, float]]] = {}
        self[0] = dict.fromkeys(numbers, 0.0)

    def __missing__(self, size: int) -> dict[int, float]:
        safe, safe_from_clean = [1.0] * len(self._numbers), [1.0] * len(self._numbers)
        for rival in self._rivals:
            if size < len(rival.lacks):
                none_at_all = none_clean = 1.0
                for place, (not_exactly, fewer, _) in enumerate(rival.lacks[size]):
                    safe[place] *= none_at_all  # Only a stronger number tops a set.
                    safe_from_clean[place] *= none_clean
                    none_at_all *= fewer
                    none_clean *= not_exactly
        turns = self[size] = {}
        topped = self._topped[size] = {}
        for place, number in enumerate(self._numbers):
            at_all, cleanly = topped[number] = 1 - safe[place], 1 - safe_from_clean[place]
            turns[number] = 1 + (at_all + cleanly) / 2
        return turns

    def topped(self, size: int, number: int) -> tuple[float, float]:
        """The chances that some rival can top a set: at all, and without breaking up a larger."""
        if size not in self:
            self.__missing__(size)
        return self._topped[size][number]

    def topped_at_all(self, size: int, number: int) -> float:
        return self.topped(size, number)[0]

    def topped_eagerly(self, size: int, number: int) -> float:
        """The chance that some rival can top a set with the largest that it has."""
        higher, safe = self._numbers.index(number), 1.0
        for rival in self._rivals:
            if size < len(rival.lacks):
                lacks, none_clean = rival.lacks[size], 1.0
                for not_exactly, _, _ in lacks[:higher]:
                    none_clean *= not_exactly
                safe *= 1 - (1 - none_clean) * prod(map(_NOT_MORE, lacks))
        return 1 - safe


def read_rivals(view: View[Dnup], ends: Mapping[int, int]) -> dict[int, Rival]:
    """The other seats that are not out. ``ends`` counts how often the deck shows each number."""
    state, unseen = view.state, dict(ends)
    for zone in view.zones.values():  # Quicker than ``view.unseen``, which turns and sorts them.
        for card in zone:
            if type(card) is Card:
                up, down = card
                unseen[up] -= 1
                unseen[down] -= 1
    others = state.seats_after(view.you or state.seat)[:-1]
    return {seat: Rival(state.hands[seat], unseen) for seat in others if seat not in state.out}


@lru_cache(maxsize=8192)
def _showing(
    held: int, copies: int, hidden: int, ends: int
) -> tuple[tuple[float, ...], tuple[_Lacks, ...], float, float]:
    """As ``_draw``, for a hand that is known to show the number ``held`` times already.

    The chances of each count, of lacking each count, of any hidden one, and of all.
    """
    drawn, all_of_them = _draw(copies, hidden, ends)
    chances = (0.0,) * held + drawn
    lacks = []
    for count, exactly in enumerate(chances):
        more = fsum(chances[count + 1 :])
        lacks.append((1 - exactly, 1 - exactly - more, 1 - more))
    return chances, tuple(lacks), 1 - drawn[0], all_of_them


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
