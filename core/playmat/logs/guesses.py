"""The cards that Playmat guessed, in a game that follows real cards.

A deck in the log marks the cards that nobody noted. Each is followed from zone to zone, and stays
a guess until a move names it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from playmat.kernel import Journal, Rules, Setup, Shuffler, copy_state, is_two_ended

State = Rules[Any, Any]

Marks = Mapping[tuple[str, ...], Sequence[int]]
"""For each deck that has guessed cards, their places in it, counted from 0 at the top."""

Spot = tuple[int, int]
"""The number of a shuffle, and a place in the deck that it gave."""

Again = Callable[[Shuffler, Journal], State]
"""Makes a move, or the deal, once more with other shuffles."""

_OTHER_SHUFFLES = 24


class Traced(NamedTuple):
    """A card, and where its latest shuffle put it."""

    key: str
    spot: Spot | None = None
    is_guess: bool = False


class Guesses(NamedTuple):
    """The cards of one position, zone by zone. It is empty in a game that has no guesses."""

    zones: Mapping[str, list[Traced]] = {}

    def seen_by(self, viewer: int | None, state: State) -> dict[str, list[Any]]:
        """By zone, the guessed cards that a viewer sees."""
        found: dict[str, list[Any]] = {}
        for zone in state.kernel.zones if self.zones else ():
            if viewer is None or zone.is_seen_by(viewer):
                count = Counter(card.key for card in self.zones[zone.name] if card.is_guess)
                for card in zone:
                    count[key(card)] -= 1
                    if count[key(card)] >= 0:
                        found.setdefault(zone.name, []).append(card)
        return found

    def after(
        self, move: str, state: State, journal: Journal, marks: Marks, again: Again
    ) -> "Guesses":
        """Where the cards lie once a move, or with no text the deal, has led to ``state``."""
        zones = {zone.name: zone for zone in state.kernel.zones}
        room = {name: Counter(map(key, zone)) for name, zone in zones.items()}
        found: dict[str, list[Traced]] = {name: [] for name in zones}

        def put(card: Traced, names: Iterable[str]) -> bool:
            name = next((name for name in names if room[name][card.key] > 0), None)
            if name is not None:
                room[name][card.key] -= 1
                found[name].append(card)
            return name is not None

        for name, cards in () if move else self.zones.items():
            for card in cards:
                put(card, [name])
        usual, decks = cache(partial(_usual_zones, again)), numbered_decks(state, journal)
        for number, deck in reversed(_keyed_decks(state, journal).items()):
            guessed = {*marks.get(tuple(decks[number]), ())}
            for place in reversed(range(len(deck))):
                names = [name for name in zones if room[name][deck[place]] > 0]
                if names[1:]:  # Of equal cards, each goes where that place goes in any shuffle.
                    names.sort(key=usual()[number, place].__getitem__, reverse=True)
                put(Traced(deck[place], (number, place), place in guessed), names)
        moved, words = list[Traced](), words_of(move)
        for name, cards in self.zones.items() if move else ():
            is_pile = zones[name].is_face_down
            # Of equal cards in a hand, one that is known leaves first.
            for card in cards if is_pile else sorted(cards, key=lambda card: not card.is_guess):
                if not put(card, [name]):
                    is_known = not is_pile and is_named(card.key, words, state)
                    moved.append(card._replace(is_guess=False) if is_known else card)
        for card in reversed(moved):
            put(card, zones)
        return Guesses({n: [*found[n], *map(Traced, room[n].elements())] for n in zones})


def first_guesses(setup: Setup, state: State, journal: Journal, marks: Marks) -> Guesses:
    """Where the cards lie after the deal. Those that a position names come from no shuffle."""
    named = setup.position.named_cards() if setup.position else {}
    known = Guesses({zone: [Traced(key(card)) for card in named[zone]] for zone in named})
    return known.after("", state, journal, marks, setup.deal)


def redo(before: State, move: Any, shuffler: Shuffler, journal: Journal) -> State:
    state = copy_state(before)
    state.kernel.shuffler, state.kernel.journal = shuffler, journal
    state.make_move(move)
    return state


def numbered_decks(state: State, journal: Journal) -> dict[int, list[str]]:
    """The decks in a journal by the numbers of their shuffles, which have led to ``state``."""
    own = enumerate(journal.own_decks, state.kernel.own_shuffles - len(journal.own_decks))
    decks = enumerate(journal.decks, state.kernel.shuffles - len(journal.decks))
    return dict(decks) | {-1 - number: deck for number, deck in own}


def _keyed_decks(state: State, journal: Journal) -> dict[int, list[str]]:
    decks = numbered_decks(state, journal)
    keys = {str(side): key(c) for c in state.kernel.cards for side in _sides(c)} if decks else {}
    return {number: [keys.get(text, text) for text in deck] for number, deck in decks.items()}


def _usual_zones(again: Again) -> dict[Spot, Counter[str]]:
    """For each place of a shuffle, how often each zone gets its card in other orders."""
    counts = defaultdict[Spot, Counter[str]](Counter)
    for seed in range(_OTHER_SHUFFLES):
        state = again(Shuffler(seed), journal := Journal())
        holders: dict[str, set[str]] = {}
        for zone in state.kernel.zones:
            for card in zone:
                holders.setdefault(key(card), set()).add(zone.name)
        for number, deck in _keyed_decks(state, journal).items():
            for place, card in enumerate(deck):
                counts[number, place].update(holders.get(card, ()))
    return counts


def words_of(move: str) -> list[str]:
    """The words of a move that could name cards."""
    return re.findall(r"[^\s,+]+", move.lower())


def is_named(card_key: str, words: Sequence[str], state: State) -> bool:
    """Whether a card is among a move's words, either way up, with or without its first letters."""
    sides = [side for c in state.kernel.cards if key(c) == card_key for side in _sides(c)]
    return any(name in words for side in sides for name in spellings(side))


def spellings(card: Any) -> set[str]:
    return {str(card).lower(), re.sub(r"^[a-z]+(?=\d)", "", str(card).lower())}


@lru_cache(maxsize=4096, typed=True)
def key(card: Any) -> str:
    """A card's text, the same whichever way up it lies."""
    return min(map(str, _sides(card)))


def _sides(card: Any) -> tuple[Any, ...]:
    return (card, card.turned()) if is_two_ended(card) else (card,)
