"""Scenes as JSON data, which the browser draws. What is empty or plain is left out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from playmat.display.recorded_scenes import scene_at
from playmat.kernel import HIDDEN, Face, Group, Scene, card_names, cards_of, is_two_ended, view_for
from playmat.logs import RecordedGame, events_for, guessed_cards, history_of

Data = dict[str, Any]
Marks = dict[str, Counter[str]]
"""For each mark, the cards of a group that have yet to get it."""

_BACK = Face(str(HIDDEN))
_BACK_JSON = {"text": _BACK.text}


def scene_json(game: RecordedGame, viewer: int | None, moves: int) -> Data:
    """The table after so many moves.

    A card is marked ``new`` if the last move brought it, and ``guess`` if nobody noted it.
    """
    scene = scene_at(game, viewer, moves, show_guesses=True)
    now, before = _known_cards(game, viewer, moves), _known_cards(game, viewer, max(moves - 1, 0))
    guessed = guessed_cards(game, moves, viewer)
    groups = [group for band in scene.bands for group in band]
    zones = _zones(groups, now)

    def marks_in(zone: str) -> Marks:
        arrived = now[zone] - before[zone] if zone and now[zone] != before[zone] else None
        marks = {"new": arrived, "guess": Counter(map(str, guessed.get(zone, ())))}
        return {mark: cards for mark, cards in marks.items() if cards}

    bands = [[_group_json(group, marks_in(next(zones))) for group in band] for band in scene.bands]
    data: Data = {"status": list(scene.status), "bands": bands}
    if moves and (played := _played(game, viewer, moves, groups)):
        data["played"] = played
    return data


def scene_from_json(data: Data) -> Scene:
    def group_of(group: Data) -> Group:
        faces = [Face(**_only(face, "text", "foot", "tone", "notes")) for face in group["faces"]]
        return Group(faces=faces, **_only(group, "title", "notes", "tone", "columns"))

    return Scene(data["status"], [list(map(group_of, band)) for band in data["bands"]])


def _only(data: Data, *keys: str) -> Data:
    return {key: data[key] for key in keys if key in data}


def _group_json(group: Group, marks: Marks) -> Data:
    faces = [_face_json(face, marks) for face in group.faces]
    extras = {"notes": list(group.notes), "name": group.name, "columns": group.columns}
    return {"title": group.title, "faces": faces} | _filled(group.tone, extras)


def _face_json(face: Face, marks: Marks) -> Data:
    if face == _BACK and not face.card:
        return _BACK_JSON
    extras: Data = {"foot": face.foot, "notes": list(face.notes), "card": face.card}
    for mark, cards in marks.items():
        if card := next((name for name in _names(face) if cards[name]), None):
            cards[card] -= 1
            extras[mark] = True
    return {"text": face.text} | _filled(face.tone, extras)


def _filled(tone: str, extras: Data) -> Data:
    filled = {key: value for key, value in extras.items() if value}
    return filled if tone == "plain" else filled | {"tone": tone}


def _names(face: Face) -> tuple[str, ...]:
    """What a face's card may be called in its zone."""
    if face.card:
        return (face.card,)
    text, foot = face.text, face.foot
    return (f"{text}/{foot}", text + foot, text) if foot else (text,)


def _known_cards(game: RecordedGame, viewer: int | None, moves: int) -> dict[str, Counter[str]]:
    zones = view_for(game if moves == game.moves else game.at(moves), viewer).zones
    return {
        name: Counter([str(card) for card in zone if card is not HIDDEN])
        for name, zone in zones.items()
    }


def _zones(groups: Sequence[Group], known: Mapping[str, Counter[str]]) -> Iterator[str]:
    """The zone that each group shows, if any: the one with the most of its cards.

    Titles are no guide, since they change, repeat and may be missing.
    """
    holders: dict[str, list[str]] = {}
    for zone, cards in known.items():
        for card in cards:
            holders.setdefault(card, []).append(zone)
    taken: set[str] = set()
    for group in groups:
        shown = [] if group.tone == "faint" else [f for f in group.faces if f.text != _BACK.text]
        votes = Counter(zone for f in shown for name in _names(f) for zone in holders.get(name, ()))
        ranks = {
            zone: (count, zone not in taken, -abs(known[zone].total() - len(shown)))
            for zone, count in votes.items()
        }
        taken.add(best := max(ranks, key=ranks.__getitem__, default=""))
        yield best


def _played(
    game: RecordedGame, viewer: int | None, moves: int, groups: Iterable[Group]
) -> Data | None:
    """The cards of the last move, if it took them off the table again, as by ending a round."""
    frame = history_of(game).frames[moves]
    move, cards = events_for(game, viewer, moves, moves + 1)[0], _named(cards_of(frame.state))
    played = [cards[word] for word in move["move"].lower().split() if word in cards]
    shown = {name for group in groups for face in group.faces for name in _names(face)}
    if not played or (not frame.decks and all(str(card) in shown for card in played)):
        return None
    ends = [str(card).split("/", 1) if is_two_ended(card) else [str(card)] for card in played]
    faces = [dict(zip(("text", "foot"), card, strict=False)) | {"new": True} for card in ends]
    return {"title": f"{game.names[move['seat']]} played", "faces": faces}


@lru_cache(maxsize=16)
def _named(cards: tuple[Any, ...]) -> dict[str, Any]:
    return card_names(cards)
