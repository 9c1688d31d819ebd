"""The cards that Playmat guessed, in a game that was written down from real cards.

A deck in the log marks the cards that nobody noted. Such a card stays a guess until a move names it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from playmat.kernel import ONLOOKER, Rules, Zone, is_face_down, is_two_ended, sees, zones_of

Marks = Mapping[tuple[str, ...], Sequence[int]]
"""For each deck that has guessed cards, their places in it, counted from 0 at the top."""

_NUMBER = re.compile(r"\d+")


def guesses_after(
    before: Counter[str], marks: Marks, decks: Iterable[Sequence[str]], state: Rules[Any, Any]
) -> Counter[str]:
    """The guesses once some decks have been shuffled. Each card is counted by its ``key``."""
    guesses = before
    for deck in decks:
        keys = _keys(state)
        cards = [keys.get(name, name) for name in deck]
        guesses = guesses - Counter(cards) + Counter(cards[n] for n in marks.get(tuple(deck), ()))
    return guesses


def named_by(move: str, before: Rules[Any, Any], after: Rules[Any, Any]) -> Counter[str]:
    """The cards that a move names and takes out of a zone, with or without their first letters."""
    words = {*re.findall(r"[^\s,+]+", move.lower()), *_NUMBER.findall(move)}
    gone: Counter[str] = Counter()
    for old, new in zip(zones_of(before), zones_of(after), strict=False):
        if is_face_down(old):
            continue
        named = [card for card in old if words & {*_spellings(card)}]
        gone += Counter(map(key, named)) - Counter(map(key, new))
    return gone


def guesses_by_zone(state: Rules[Any, Any], guesses: Counter[str]) -> dict[str, list[Any]]:
    """Where the guesses lie. Of cards that look alike, the least known copies count as guessed."""

    def how_well_known(zone: Zone[Any]) -> tuple[bool, bool, float]:
        share = sum(key(card) in guesses for card in zone) / len(zone)
        return sees(ONLOOKER, zone), not is_face_down(zone), -share

    left, found = guesses.copy(), dict[str, list[Any]]()
    for zone in sorted(filter(None, zones_of(state)), key=how_well_known) if guesses else ():
        for card in zone:
            if left[key(card)] > 0:
                left[key(card)] -= 1
                found.setdefault(zone.name, []).append(card)
    return found


def key(card: Any) -> str:
    """A card's text, the same whichever way up it lies."""
    return min(str(card), str(card.turned())) if is_two_ended(card) else str(card)


def _keys(state: Rules[Any, Any]) -> dict[str, str]:
    two_ended = [card for zone in zones_of(state) for card in zone if is_two_ended(card)]
    return {str(side): key(card) for card in two_ended for side in (card, card.turned())}


def _spellings(card: Any) -> tuple[str, str]:
    name = str(card).lower()
    return name, re.sub(r"^[a-z]+", "", name)
