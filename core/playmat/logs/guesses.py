"""The cards that Playmat guessed, in a game that was written down from real cards.

A deck in the log marks the cards that nobody noted. Each stays a guess until a move names it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from playmat.kernel import ONLOOKER, Rules, Zone, is_two_ended

Marks = Mapping[tuple[str, ...], Sequence[int]]
"""For each deck that has guessed cards, their places in it, counted from 0 at the top."""

_MarkedDeck = tuple[Sequence[str], set[int]]


class Guesses(NamedTuple):
    """The guessed cards of one position."""

    by_zone: Mapping[str, list[Any]] = {}
    decks: Sequence[_MarkedDeck] = ()
    """The latest shuffles, of which the piles may still hold the lower part."""

    def seen_by(self, viewer: int | None, state: Rules[Any, Any]) -> dict[str, list[Any]]:
        return {
            zone.name: list(self.by_zone[zone.name])
            for zone in state.kernel.zones
            if zone.name in self.by_zone and (viewer is None or zone.is_seen_by(viewer))
        }

    def without_named(
        self, move: str, before: Rules[Any, Any], after: Rules[Any, Any]
    ) -> "Guesses":
        """A move that names a card and takes it from a hand shows that it was there."""
        words = {*re.findall(r"[^\s,+]+", move.lower()), *re.findall(r"\d+", move)}
        by_zone = dict(self.by_zone)
        for old, new in zip(before.kernel.zones, after.kernel.zones, strict=False):
            if old.name in by_zone and not old.is_face_down:
                left, by_zone[old.name] = Counter(map(key, new)), []
                for card in self.by_zone[old.name]:
                    left[key(card)] -= 1
                    if left[key(card)] >= 0 or not is_named(card, words):
                        by_zone[old.name].append(card)
        return self._replace(by_zone=by_zone)

    def found_in(
        self, state: Rules[Any, Any], shuffled: Iterable[Sequence[str]], marks: Marks
    ) -> "Guesses":
        """Where these guesses lie in a later position, with those of the shuffles in between."""
        count = Counter(key(card) for cards in self.by_zone.values() for card in cards)
        decks = list(self.decks)
        for deck in shuffled:
            keys = {str(side): key(card) for card in state.kernel.cards for side in _sides(card)}
            cards, places = [keys.get(name, name) for name in deck], marks.get(tuple(deck), ())
            count &= Counter(map(key, state.kernel.cards)) - Counter(cards)
            count += Counter(cards[place] for place in places)
            decks = [*decks[-len(state.kernel.zones) :], (deck, set(places))]
        return Guesses(_place(count, state, decks), decks)


def _place(
    count: Counter[str], state: Rules[Any, Any], decks: Sequence[_MarkedDeck]
) -> dict[str, list[Any]]:
    """Find the counted cards. Of several that look alike, the least known count as the guesses."""
    found, rest = dict[str, list[Any]](), list[tuple[Zone[Any], list[Any]]]()

    def take(zone: Zone[Any], cards: Iterable[Any]) -> None:
        for card in cards:
            if count[key(card)] > 0:
                count[key(card)] -= 1
                found.setdefault(zone.name, []).append(card)

    for zone in state.kernel.zones:
        piles = (list(_still_in_order(zone, deck)) for deck in reversed(decks))
        marked = max(piles, key=len, default=[]) if zone.is_face_down else []
        take(zone, (card for card, is_guess in zip(zone, marked, strict=False) if is_guess))
        if others := zone[len(marked) :]:
            rest.append((zone, others))

    def how_well_known(entry: tuple[Zone[Any], list[Any]]) -> tuple[bool, float]:
        zone, cards = entry
        return zone.is_seen_by(ONLOOKER), -sum(count[key(card)] > 0 for card in cards) / len(cards)

    for zone, cards in sorted(rest, key=how_well_known):
        take(zone, cards)
    return found


def _still_in_order(pile: Zone[Any], marked: _MarkedDeck) -> Iterator[bool]:
    """From the bottom up, while a pile lies as a shuffle left it: whether each card is a guess."""
    deck, places = marked
    for card, place in zip(pile, reversed(range(len(deck))), strict=False):
        if str(card) != deck[place]:
            return
        yield place in places


def is_named(card: Any, words: set[str]) -> bool:
    """Whether a card is among a move's words, either way up, with or without its first letters."""
    names = [str(side).lower() for side in _sides(card)]
    return any(name in words or re.sub(r"^[a-z]+", "", name) in words for name in names)


def key(card: Any) -> str:
    """A card's text, the same whichever way up it lies."""
    return min(map(str, _sides(card)))


def _sides(card: Any) -> tuple[Any, ...]:
    return (card, card.turned()) if is_two_ended(card) else (card,)
