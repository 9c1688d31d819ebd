"""The cards that Playmat guessed, in a game that follows real cards.

A deck in the log marks the cards that nobody noted. Each is followed from zone to zone, and stays
a guess until a move names it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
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

Keys = Container[str]

_OTHER_SHUFFLES = 16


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
        self, state: State, journal: Journal, marks: Marks, again: Again, named: Keys | None
    ) -> "Guesses":
        """Where the cards lie once a move has ``named`` some. That is None for the deal."""
        zones = {zone.name: zone for zone in state.kernel.zones}
        room = {name: Counter(map(key, zone)) for name, zone in zones.items()}
        found: dict[str, list[Traced]] = {name: [] for name in zones}

        def put(card: Traced, names: Iterable[str]) -> bool:
            name = next((name for name in names if room[name][card.key] > 0), None)
            if name is not None:
                room[name][card.key] -= 1
                found[name].append(card)
            return name is not None

        for name, cards in self.zones.items() if named is None else ():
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
        moved = []
        for name, cards in () if named is None else self.zones.items():
            is_pile = zones[name].is_face_down
            # Of equal cards in a hand, one that is known leaves first.
            for card in cards if is_pile else sorted(cards, key=lambda card: not card.is_guess):
                if not put(card, [name]):
                    is_known = not is_pile and card.key in (named or ())
                    moved.append(card._replace(is_guess=False) if is_known else card)
        for card in reversed(moved):
            put(card, zones)
        return Guesses({n: [*found[n], *map(Traced, room[n].elements())] for n in zones})


def first_guesses(setup: Setup, state: State, journal: Journal, marks: Marks) -> Guesses:
    """Where the cards lie after the deal. Those that a position names come from no shuffle."""
    named = setup.position.named_cards() if setup.position else {}
    known = Guesses({zone: [Traced(key(card)) for card in named[zone]] for zone in named})
    return known.after(state, journal, marks, setup.deal, None)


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
    """For each place of a shuffle, how surely each zone gets its card in other orders."""
    counts = defaultdict[Spot, Counter[str]](Counter)
    first: dict[tuple[Spot, str], int] = {}
    for seed in range(_OTHER_SHUFFLES):
        state = again(Shuffler(seed), journal := Journal())
        holders = defaultdict[str, dict[str, int]](dict)
        for zone in state.kernel.zones:
            for depth, card in enumerate(zone):
                holders[key(card)][zone.name] = depth
        for number, deck in _keyed_decks(state, journal).items():
            for place, card in enumerate(deck):
                for name, depth in holders[card].items():  # A large pile holds it by chance.
                    is_as_deep = first.setdefault(((number, place), name), depth) == depth
                    counts[number, place][name] += _OTHER_SHUFFLES + is_as_deep
    return counts


def named_by(setup: Setup, state: State, move: Any) -> set[str]:
    """The keys of the cards that a move, which is about to be made, names."""
    texts = {part.text for part in setup.notation.outline(state, move).parts if part.kind == "card"}
    zones = [zone for zone in state.kernel.zones if texts and not zone.is_face_down]
    return {key(card) for zone in zones for card in zone if str(card) in texts}


def words_of(move: str) -> list[str]:
    """The words of a move that could name cards."""
    return re.findall(r"[^\s,+]+", move.lower())


def spellings(card: Any) -> set[str]:
    return {str(card).lower(), re.sub(r"^[a-z]+(?=\d)", "", str(card).lower())}


@lru_cache(maxsize=4096, typed=True)
def key(card: Any) -> str:
    """A card's text, the same whichever way up it lies."""
    return min(map(str, _sides(card)))


def _sides(card: Any) -> tuple[Any, ...]:
    return (card, card.turned()) if is_two_ended(card) else (card,)
