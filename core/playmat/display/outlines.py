"""Moves as a page needs them: each part names a card or a place that the scene shows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from playmat.display.page_words import reworded
from playmat.display.scenes import scene_of
from playmat.kernel import Game, Group, Notation, Outline, Part, View, view_for

Shown = dict[str, dict[str, Part]]
"""For each word, the part that it names in each group. All the places count as one group."""

_PLACES = ""


def outlines_json(
    game: Game, seat: int, moves: Iterable[Any], names: Mapping[int, str]
) -> list[dict[str, Any]]:
    """The outlines of some moves, which are values or texts, of a seat that is to move."""
    view = view_for(game, seat)
    listed = {str(move): view.outline(move) for move in view.legal}
    outlines = {str(m): listed.get(str(m)) or game.outline(m) for m in moves}
    if type(game.spec.notation).outline is Notation.outline:
        listed = _as_drawn(listed | outlines, view, names)
        outlines = {move: listed[move] for move in outlines}
    return [
        outline.to_json()
        | {"label": reworded(outline.label, game.spec, names)}
        | ({"takes_more": True} if outline.kind in game.spec.look.takes_more else {})
        for outline in outlines.values()
    ]


def key_of(group: Group, number: int) -> str:
    """What a card's part calls a group: its zone, or else its number among all the groups."""
    return group.zone or f"#{number}"


def _as_drawn(
    outlines: Mapping[str, Outline], view: View[Any], names: Mapping[int, str]
) -> dict[str, Outline]:
    """A word that is a face's text or ``card`` is that card, and a group's ``name`` that place.

    Where a word could be several things, the words in the same part of the other moves decide.
    """
    groups = [group for band in scene_of(view, names).bands for group in band]
    shown, slots = _shown(groups), defaultdict[tuple[str, int], set[Part]](set)
    for outline in outlines.values():
        for number, part in enumerate(outline.parts):
            if part.kind != "word" or part.text.lower() in shown:
                slots[outline.kind, number].add(part)
    faint = {key_of(group, n) for n, group in enumerate(groups) if group.tone == "faint"}
    meanings = {slot: _meanings(parts, shown, faint) for slot, parts in slots.items()}

    def redrawn(outline: Outline) -> Outline:
        parts: list[Part] = []
        for number, part in enumerate(outline.parts):
            # Straight after a place, as in ``clue 2 3``, a number is what is said about it.
            is_said = part.kind == "number" and bool(parts) and parts[-1].kind == "place"
            meant = {} if is_said else meanings.get((outline.kind, number), {})
            parts.append(meant.get(part) or _unshown(part))
        return outline._replace(parts=tuple(parts))

    return {move: redrawn(outline) for move, outline in outlines.items()}


def _shown(groups: Sequence[Group]) -> Shown:
    shown: Shown = defaultdict(dict)
    for number, group in enumerate(groups):
        for word in filter(None, (group.name, group.zone)):
            shown[word.lower()][_PLACES] = Part("place", word)
        key = key_of(group, number)
        for face in group.faces:
            for word in {face.card, face.text} - {"", "?"}:
                shown[word.lower()][key] = Part("card", face.card or face.text, key)
    return dict(shown)


def _meanings(parts: set[Part], shown: Shown, faint: set[str]) -> dict[Part, Part]:
    """Nothing if some word names nothing, as where a few of the bids happen to match dice."""
    if any(part.kind == "seat" or part.text.lower() not in shown for part in parts):
        return {}
    named = {part: shown[part.text.lower()] for part in parts}

    def meaning(part: Part) -> Part:
        def merit(key: str) -> tuple[bool, int, bool, bool]:
            lies_there = part.kind == "card" and key == part.zone
            words = sum(key in keys for keys in named.values())
            return lies_there, words, key == _PLACES, key not in faint

        return named[part][max(reversed(named[part]), key=merit)]  # Own cards are drawn last.

    return {part: meaning(part) for part in parts}


def _unshown(part: Part) -> Part:
    if part.kind in ("card", "place"):
        return Part("number" if part.text.isdecimal() else "word", part.text)
    return part
