"""Sets of cards as bit masks, with card n as bit n, and what a seat knows in those terms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Self

from playmat import HIDDEN, View, once_for_rules
from playmat_the_game.rules import TheGame


def mask(cards: Iterable[int]) -> int:
    found = 0
    for card in cards:
        found |= 1 << card
    return found


cached_mask = lru_cache(maxsize=512)(mask)  # For rows and their tops, which are read very often.


def cards_in(cards: int, direction: int = +1) -> Iterator[int]:
    """The cards of a mask, in the order that a row going this way comes to them."""
    while cards:
        yield (card := first(cards, direction))
        cards ^= 1 << card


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


def fitting_fewer(reaches: Iterable[int]) -> tuple[int, int, int]:
    """The numbers that are in fewer than one, two and three of these masks."""
    once = twice = thrice = 0
    for cards in reaches:
        once, twice, thrice = once | cards, twice | once & cards, thrice | twice & cards
    return ~once, ~twice, ~thrice


def scarce(tops: Iterable[int], directions: Iterable[int]) -> list[tuple[int, int, int]]:
    """For each row, the numbers that fit fewer than one, two and three of the other rows."""
    reach = list(map(ahead, tops, directions))
    return [fitting_fewer(reach[:row] + reach[row + 1 :]) for row in range(len(reach))]


def leading(cards: int, direction: int, count: int) -> int:
    """The first few cards, or all if there are fewer."""
    rest = cards
    while rest and count:
        rest ^= 1 << first(rest, direction)
        count -= 1
    return cards ^ rest


class Deck(NamedTuple):
    """The numbers that are in play, and the count of each that is there more than once."""

    numbers: int = -1
    twins: tuple[tuple[int, int], ...] = ()


_USUAL_DECK = Deck()


class Knowledge:
    """The rows, the cards that a seat may place, and the cards that it has not seen.

    It leaves out any card that a house rule adds to the usual numbers, such as a joker.
    """

    def __init__(self, state: TheGame, seat: int, deck: Deck = _USUAL_DECK) -> None:
        options, held = state.options_for(seat), state.hands[seat]
        self.seat = seat
        self.rows = list(state.tops)
        self.tops = tuple(state.tops.values())
        self.directions = tuple(state.directions.values())
        self.steps = options.backwards_steps
        self.playable = [card for card in state.playable_cards(seat) if card is not HIDDEN]
        numbers = between(1, options.highest_card + 1)
        self.own = mask(held) & numbers
        self.hand = gone = self.own | mask(self.playable) & numbers
        for row in state.rows.values():
            gone |= cached_mask(tuple(row))
        self.unseen = numbers & deck.numbers & ~gone
        if deck.twins:
            seen = Counter(chain(held, self.playable, *state.rows.values()))
            self.unseen |= numbers & mask(card for card, count in deck.twins if seen[card] < count)
        if not state.pile and state.cards_left <= len(held) + len(self.playable):
            self.unseen = 0
        self.unplayed = self.unseen | self.hand

    @classmethod
    def of(cls, view: View[TheGame], seat: int) -> Self:
        return cls(view.state, seat, deck_of(view))

    def behind(self, top: int, direction: int) -> int:
        """The unplayed cards that would take a row backwards."""
        return self.unplayed & behind(top, direction, self.steps)

    def skipped(self, top: int, card: int) -> int:
        """How many unseen cards lie between two numbers."""
        return (self.unseen & between(top, card)).bit_count()


def deck_of(view: View[TheGame]) -> Deck:
    """The deck, less the cards that the viewer knows to be out of play."""
    state = view.state
    deck, size = _dealt(view) if view.house_rules else (_USUAL_DECK, state.options.highest_card - 1)
    if state.cards_left + sum(map(len, state.rows.values())) == size:
        return deck
    zones = *state.rows.values(), *state.hands.values(), state.pile, *state.added_zones()
    return _counted([card for card in chain(view.unseen, *zones) if card is not HIDDEN])


@once_for_rules
def _dealt(view: View[TheGame]) -> tuple[Deck, int]:
    cards = [card for zone in view.zones.values() if not zone.is_own_deck for card in zone]
    return _counted(cards), len(cards)


def _counted(cards: list[int]) -> Deck:
    return Deck(mask(cards), tuple([twin for twin in Counter(cards).items() if twin[1] > 1]))


def is_number(state: TheGame, card: int) -> bool:
    """False for a card that a house rule has added, such as a joker."""
    return 2 <= card <= state.options.highest_card
