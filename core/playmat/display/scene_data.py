"""Scenes as JSON data, which the browser draws. What is empty or plain is left out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from playmat.display.recorded_scenes import scene_at
from playmat.kernel import HIDDEN, Face, Group, Scene, card_names, copy_state, is_two_ended
from playmat.logs import RecordedGame, guessed_cards, history_of

Data = dict[str, Any]
Marks = dict[str, Counter[str]]
"""For each mark, the cards of a group that have yet to get it."""

_BACK = str(HIDDEN)
_BARE_BACK = Face(_BACK)


def scene_json(game: RecordedGame, viewer: int | None, moves: int) -> Data:
    """The table after so many moves.

    A card is marked ``new`` if the last move brought it, and ``guess`` if nobody noted it.
    """
    scene = scene_at(game, viewer, moves, show_guesses=True)
    now, before = _known_cards(game, viewer, moves), _known_cards(game, viewer, max(moves - 1, 0))
    marks: dict[str, Marks] = {}
    for zone, cards in now.items():
        if cards != before[zone] and (arrived := Counter(cards) - Counter(before[zone])):
            marks[zone] = {"new": arrived}
    for zone, guessed in guessed_cards(game, moves, viewer).items():
        marks.setdefault(zone, {})["guess"] = Counter(map(str, guessed))
    groups = [group for band in scene.bands for group in band]
    marked = {card for in_zone in marks.values() for cards in in_zone.values() for card in cards}
    zones = _zones(groups, now, marked)
    bands = [[_group_json(g, marks.get(next(zones), {})) for g in band] for band in scene.bands]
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
    if _is_closed(group):
        faces = [{"text": _BACK}] * len(group.faces)
    else:
        faces = [_face_json(face, marks) for face in group.faces]
    data: Data = {"title": group.title, "faces": faces}
    if group.notes:
        data["notes"] = list(group.notes)
    if group.name:
        data["name"] = group.name
    if group.zone:
        data["zone"] = group.zone
    if group.columns:
        data["columns"] = group.columns
    if group.tone != "plain":
        data["tone"] = group.tone
    return data


def _is_closed(group: Group) -> bool:
    """Whether it is only bare backs, as most of a large table is."""
    faces = group.faces
    if faces and faces[0] != _BARE_BACK:
        return False
    return list(faces).count(_BARE_BACK) == len(faces) and not any(map(attrgetter("card"), faces))


def _face_json(face: Face, marks: Marks) -> Data:
    data: Data = {"text": face.text}
    if face.foot:
        data["foot"] = face.foot
    if face.tone != "plain":
        data["tone"] = face.tone
    if face.notes:
        data["notes"] = list(face.notes)
    if face.card:
        data["card"] = face.card
    for mark, cards in marks.items():
        for name in _names(face):
            if cards.get(name):
                cards[name] -= 1
                data[mark] = True
                break
    return data


def _names(face: Face) -> tuple[str, ...]:
    """What a face's card may be called in its zone."""
    if face.card:
        return (face.card,)
    text, foot = face.text, face.foot
    return (f"{text}/{foot}", text + foot, text) if foot else (text,)


def _known_cards(game: RecordedGame, viewer: int | None, moves: int) -> dict[str, list[str]]:
    zones = copy_state(history_of(game).frames[moves].state, viewer).kernel.zones
    return {zone.name: [str(card) for card in zone if card is not HIDDEN] for zone in zones}


def _zones(
    groups: Sequence[Group], known: Mapping[str, Sequence[str]], marked: set[str]
) -> Iterator[str]:
    """The zone of each group. One that names none shows the zone with most of its cards."""
    taken = {group.zone for group in groups}
    for group in groups:
        if group.zone:
            yield group.zone
            continue
        is_open = marked and group.tone != "faint" and not _is_closed(group)
        names = [name for face in group.faces for name in _names(face)] if is_open else []
        if marked.isdisjoint(names):
            yield ""
            continue
        shown, size = set(names), sum(face.text != _BACK for face in group.faces)
        ranks = {
            zone: (len(shown.intersection(cards)), zone not in taken, -abs(len(cards) - size))
            for zone, cards in known.items()
        }
        taken.add(best := max(ranks, key=ranks.__getitem__))
        yield best


def _played(
    game: RecordedGame, viewer: int | None, moves: int, groups: Sequence[Group]
) -> Data | None:
    """The cards of the last move, if it took them off the table again, as by ending a round."""
    frame = history_of(game).frames[moves]
    move, cards = frame.events[0].seen_by(viewer), _named(frame.state.kernel.cards)
    played = [cards[word] for word in move["move"].lower().split() if word in cards]
    if not played or (not frame.decks and all(_is_shown(str(card), groups) for card in played)):
        return None
    ends = [str(card).split("/", 1) if is_two_ended(card) else [str(card)] for card in played]
    faces = [dict(zip(("text", "foot"), card, strict=False)) | {"new": True} for card in ends]
    return {"title": f"{game.names[move['seat']]} played", "faces": faces}


def _is_shown(card: str, groups: Sequence[Group]) -> bool:
    return any(card in _names(face) for group in groups for face in group.faces)


@lru_cache(maxsize=16)
def _named(cards: tuple[Any, ...]) -> dict[str, Any]:
    return card_names(cards)
