"""A new move in words and as data."""

import re
from typing import Any

from playmat.house_rules.kinds import Offer
from playmat.kernel import Outline, Part, Rules, visible_card


def describe_new_move(offer: Offer, text: str) -> str:
    """What a seat does, to follow its name: ``trades 3 with seat 2``."""
    verb, *rest = _with_seats(offer, text)
    verb = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|z|o)$", r"\1e", verb))
    return " ".join([f"{verb}s", *rest])


def outline_new_move(offer: Offer, text: str, state: Rules[Any, Any]) -> Outline:
    """Its kind is its plain words, such as ``trade-with``. Its parts are its names."""
    parts, places = [], {zone.name for zone in state.kernel.zones}
    for word, form in list(zip(text.split(), offer.words, strict=True))[1:]:
        name = form[1:-1] if form[0] == "{" else ""
        if offer.is_seat(name):
            parts.append(Part("seat", word))
        elif name in offer.cards and (card := visible_card(state, word)):
            parts.append(card)
        elif name and word in places:
            parts.append(Part("place", word))
        elif name:
            parts.append(Part("number" if word.lstrip("-").isdecimal() else "word", word))
    label = " ".join(_with_seats(offer, text))
    kind = "-".join(word for word in offer.words if word[0] != "{")
    return Outline(kind, tuple(parts), label[0].upper() + label[1:], offer.ends_turn)


def _with_seats(offer: Offer, text: str) -> list[str]:
    pairs = zip(text.split(), offer.words, strict=True)
    return [f"seat {w}" if form[0] == "{" and offer.is_seat(form[1:-1]) else w for w, form in pairs]
