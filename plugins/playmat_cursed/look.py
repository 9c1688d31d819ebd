"""Cursed! in a browser: its goal, its tips, and the pictures on its cards."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from playmat import Face, Look, Part, View
from playmat_cursed.moves import Card, Fight, NamedItem, is_item
from playmat_cursed.rules import Cursed

_CREATURES = ("bat", "spider", "ghost", "demon")
_ITEMS = ("candle", "potion", "sword", "shield")


def face_of(card: Card) -> Face:
    """The stronger the card, the grander its picture."""
    rank = min(max(card.value - 1, 0) // 10, 3)
    if is_item(card):
        text = str(card if isinstance(card, NamedItem) else card.value)
        return Face(text, tone="cool", card=str(card), kind=f"item {_ITEMS[rank]}")
    return Face(str(card.value), tone="warm", card=str(card), kind=f"creature {_CREATURES[rank]}")


class CursedLook(Look[Cursed]):
    folder = Path(__file__).with_name("static")
    unsaid = ("spent", "take-back")
    takes_more = ("fight",)

    def goal(self, view: View[Cursed]) -> str:
        who = "Together, hold" if view.state.players > 1 else "Hold"
        return f"{who} off the creatures until the pool is empty."

    def tips(self, view: View[Cursed]) -> Iterator[str]:
        state, options = view.state, view.state.options
        if any(isinstance(move, Fight) for move in view.legal):
            yield "To fight, tap a creature and then items that add up to at least its number."
        if state.phase == "group-attack":
            yield "Fight the attackers that you can, then pass. Any left over cost the team a seal."
        elif state.phase == "lone-attack":
            yield f"With {options.display_limit} creatures out, the highest attacks you alone."
        elif state.phase == "last-round":
            yield "You have won. The fewer creatures are left, the better your score."
        elif len(view.legal) > 1:
            yield "You need not fight yet. Keep items for attacks, but let few creatures pile up."
        else:
            yield "Each turn begins with a card: an item for you, or a creature for the table."
        if not state.seals and state.pool:
            yield "No seal is left. The next attack that gets through loses the game."

    def face(self, card: Card) -> Face:
        return face_of(card)

    def words(self, text: str, names: Mapping[int, str]) -> str:
        text = text.replace("a card (an item)", "an item").replace(" (an item)", "")
        for letter, kind in (("i", "items"), ("c", "creatures")):
            for run in re.findall(rf"\b{letter}\d+(?:[ -]{letter}\d+)+\b", text):
                text = text.replace(run, f"{kind} {run.replace(letter, '').replace(' ', ', ')}", 1)
        text = re.sub(r"\bi(\d+)\b", r"item \1", text)
        return re.sub(r"\bc(\d+)\b", r"creature \1", text)

    def move_for(self, view: View[Cursed], parts: Sequence[Part]) -> str:
        targets = [part.text for part in parts if part.zone == view.state.display.name]
        items = [part.text for part in parts if part.zone != view.state.display.name]
        return " ".join(["fight", *targets, *items]) if len(targets) == 1 else ""
