"""All chance in a game: numbered shuffles and rolls, from a seed or stacked in advance."""

import struct
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from hashlib import shake_128
from typing import Any, NamedTuple

from playmat.errors import InputError, listing, quoted, suggestion
from playmat.kernel.cards import HIDDEN, in_order, is_two_ended, upright


class StackedDeck(NamedTuple):
    """Cards to put on top at a shuffle, top first, as text. ``?`` leaves one to chance."""

    cards: tuple[str, ...]
    place: str = ""
    """Where a user wrote it. A stack that does not fit is an error if this is set, else ignored."""
    whole: bool = False
    """It fits only if it names every card being shuffled."""
    own: bool = False
    """It is for a shuffle of a variant's own deck."""

    def mistake(self, message: str) -> InputError:
        return InputError(message, code="bad-deck", place=self.place)


_Stacker = Callable[[list[Any], StackedDeck], list[Any]]


class Shuffler(NamedTuple):
    """Decides shuffle 0, 1, 2, ... of one game. Each depends on the seed and its number alone.

    A variant's own decks have shuffles -1, -2, ..., which leave the game's as they were.
    """

    seed: int
    stacks: Mapping[int, StackedDeck] = {}

    def arrange(self, cards: Sequence[Any], number: int) -> list[Any]:
        """The cards in their new order, top first."""
        shuffled = _shuffled(cards, f"{self.seed}/{number}")
        return self._as_stacked(number, shuffled, _stacked) if self.stacks else shuffled

    def roll(self, faces: Sequence[Any], count: int, number: int) -> list[Any]:
        """The faces that some dice come up with. A roll is numbered and stacked as a shuffle is."""
        rolled = [faces[key % len(faces)] for key in _keys(f"{self.seed}/{number}", count)]
        return self._as_stacked(number, rolled, partial(_loaded, faces))

    def _as_stacked(self, number: int, outcome: list[Any], stack_it: _Stacker) -> list[Any]:
        if (stack := self.stacks.get(number)) is not None:
            try:
                return stack_it(outcome, stack)
            except InputError:
                if stack.place:
                    raise
        return outcome


def _shuffled(cards: Sequence[Any], key: str) -> list[Any]:
    """Sort by 64-bit keys from SHAKE-128, which no Python version or platform can change.

    Seeds that users have noted rely on every detail of this.
    """
    keys = _keys(key, len(cards))
    if cards and is_two_ended(cards[0]):
        pairs = zip(sorted([min(card, card.turned()) for card in cards]), keys, strict=True)
        shuffled = [card.turned() if key & 1 else card for card, key in pairs]
    else:
        shuffled = in_order(cards)
    shuffled.sort(key=partial(next, iter(keys)))  # Each card takes the next key.
    return shuffled


def _keys(key: str, count: int) -> tuple[int, ...]:
    return struct.unpack(f"<{count}Q", shake_128(key.encode()).digest(8 * count))


def _loaded(faces: Sequence[Any], rolled: list[Any], stack: StackedDeck) -> list[Any]:
    named, names = stack.cards, card_names(faces)
    if len(named) > len(rolled) or (stack.whole and (len(named) < len(rolled) or "?" in named)):
        raise stack.mistake(f"{len(named)} dice are named, but {len(rolled)} are being rolled")
    loaded = rolled.copy()
    for die, word in enumerate(named):
        if word.lower() in names:
            loaded[die] = names[word.lower()]
        elif word != "?":
            raise stack.mistake(
                f"the dice have no face {quoted(word)}; they have {listing([*names])}"
            )
    return loaded


def _stacked(shuffled: list[Any], stack: StackedDeck) -> list[Any]:
    top = read_cards(stack, shuffled)
    if stack.whole and (len(top) != len(shuffled) or HIDDEN in top):
        raise stack.mistake(
            f"the deck names {len(top)} cards, but {len(shuffled)} are being shuffled"
        )
    if len(top) == len(shuffled) and HIDDEN not in top:
        return top
    named = Counter(map(upright, top))
    others = []
    for card in reversed(shuffled):
        if named[upright(card)]:
            named[upright(card)] -= 1
        else:
            others.append(card)
    return [others.pop() if card is HIDDEN else card for card in top] + others[::-1]


def read_cards(stack: StackedDeck, cards: Sequence[Any]) -> list[Any]:
    """The cards that a stack names, which must all be among ``cards``."""
    names = card_names(cards)
    available = Counter(map(upright, cards))
    used: Counter[Any] = Counter()
    found = []
    for word in stack.cards:
        card = HIDDEN if word == "?" else names.get(word.lower(), names.get(word.lstrip("0")))
        if card is None:
            hint = suggestion(word, map(str, names.values()))
            raise stack.mistake(
                f"there is no card {quoted(word)} among those being shuffled; {hint}"
            )
        found.append(card)
        card = upright(card)
        used[card] += 1
        if card is not HIDDEN and used[card] > available[card]:
            raise stack.mistake(
                f"{word} is named {used[card]} times, but the deck has {available[card]}"
            )
    if len(found) > len(cards):
        raise stack.mistake(
            f"{len(found)} cards are named, but only {len(cards)} are being shuffled"
        )
    return found


def card_names(cards: Iterable[Any]) -> dict[str, Any]:
    """Each card by its text in lower case; a two-ended card both ways up."""
    names = {}
    for card in in_order(list(cards)):
        names[str(card).lower()] = card
        if is_two_ended(card):
            names[str(card.turned()).lower()] = card.turned()
    return names
