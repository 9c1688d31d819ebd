"""A move described as data, for pages, bots and house rules."""

from typing import Any, Literal, NamedTuple

from playmat.kernel.cards import HIDDEN
from playmat.kernel.rules import Rules


class Part(NamedTuple):
    """One thing that a person chooses in making a move."""

    kind: Literal["card", "place", "seat", "number", "word"]
    text: str
    """The card's own text, the ``name`` of the place's group, or the seat, number or word."""
    zone: str = ""
    """The name of the zone that a card lies in."""


class Outline(NamedTuple):
    """What a move is made of. No two legal moves have the same ``kind`` and ``parts``."""

    kind: str
    """One word, such as ``place`` or ``end``."""
    parts: tuple[Part, ...]
    """In the order that a person chooses them."""
    label: str
    """The whole move in a player's words, as on a button."""
    ends_turn: bool = False
    """Whether the seat that makes it has then finished its turn."""

    def to_json(self) -> dict[str, Any]:
        parts = [{key: text for key, text in part._asdict().items() if text} for part in self.parts]
        return {**self._asdict(), "parts": parts}


def visible_card(state: Rules[Any, Any], word: str) -> Part | None:
    """The card with this text among those that the seat to move sees. Its own come first."""
    zones = [zone for zone in state.kernel.zones if zone.is_seen_by(state.seat) and not zone.faces]
    for zone in sorted(zones, key=lambda zone: (zone.owner != state.seat, not zone.is_private)):
        for card in zone:
            if card is not HIDDEN and str(card).lower() == word.lower():
                return Part("card", str(card), zone.name)
    return None


def read_outline(state: Rules[Any, Any], text: str, *, has_end_move: bool) -> Outline:
    """An outline from a move's words. Its kind is the first, or ``play`` if that is a card."""
    words, parts = text.split(), list[Part]()
    places = {zone.name for zone in state.kernel.zones}
    has_verb = words[0][0].isalpha() and visible_card(state, words[0]) is None
    for before, word in list(zip(["", *words], words, strict=False))[has_verb:]:
        if before == "seat" and word.isdecimal():
            parts.append(Part("seat", word))
        elif card := visible_card(state, word):
            parts.append(card)
        elif word in places:
            parts.append(Part("place", word))
        elif word != "seat":
            parts.append(Part("number" if word.isdecimal() else "word", word))
    kind = words[0].lower() if has_verb else "play"
    label = text[0].upper() + text[1:] if has_verb else f"Play {text}"
    return Outline(kind, tuple(parts), label, kind == "end" or not has_end_move)
