"""Scenes as JSON data, for a browser and for a terminal. What is empty or plain is left out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from playmat.display.card_moves import Cards, Trip, arrivals, cards_at, trips
from playmat.display.recorded_scenes import scene_at
from playmat.kernel import HIDDEN, Face, Group, Note, Scene, card_names, view_for
from playmat.logs import RecordedGame, guessed_cards, history_of

Data = dict[str, Any]
Marks = dict[str, Counter[str]]
"""For each mark, the cards of a group that have yet to get it."""

_BACK = str(HIDDEN)
_BARE_BACK = Face(_BACK)
_MOST_TRIPS = 24


def scene_json(game: RecordedGame, viewer: int | None, moves: int) -> Data:
    """The table after so many moves, as ``mat.js`` draws it."""
    return scenes_json(game, viewer, moves, max(moves - 1, 0))[1]


def scenes_json(
    game: RecordedGame, viewer: int | None, moves: int, since: int
) -> tuple[Data, Data]:
    """The table in a terminal's words, and in a page's.

    A card is marked ``new`` if it has come after so many moves as ``since`` says, and ``guess``
    if nobody noted it.
    """
    scene = scene_at(game, viewer, moves, show_guesses=True)
    cards = {n: cards_at(game, viewer, n) for n in {since, max(moves - 1, 0), moves}}
    marks = {zone: {"new": new} for zone, new in arrivals(cards[since], cards[moves]).items()}
    for zone, guessed in guessed_cards(game, moves, viewer).items():
        marks.setdefault(zone, {})["guess"] = Counter(map(str, guessed))
    groups = [group for band in scene.bands for group in band]
    zones = _zones(groups, cards[moves])
    bands = [[_group_json(g, marks.get(next(zones), {})) for g in band] for band in scene.bands]
    data: Data = {"status": list(scene.status), "bands": bands}
    if moves and (played := _played(game, viewer, moves, groups)):
        data["played"] = played
    page = _for_page(data) | _seats_and_goal(game, viewer, moves, scene)
    owners = {zone.name: zone.owner for zone in history_of(game).frames[0].state.kernel.zones}
    for group in (group for band in page["bands"] for group in band):
        group |= _filled(seat=owners.get(group.get("zone")))
    if 0 < len(made := trips(cards[max(moves - 1, 0)], cards[moves])) <= _MOST_TRIPS:
        page["trips"] = [_trip_json(game, trip) for trip in made]
    return data, page


def scene_from_json(data: Data) -> Scene:
    def group_of(group: Data) -> Group:
        faces = [Face(**_only(face, "text", "foot", "tone", "notes")) for face in group["faces"]]
        return Group(faces=faces, **_only(group, "title", "notes", "tone", "columns"))

    return Scene(data["status"], [list(map(group_of, band)) for band in data["bands"]])


def _only(data: Data, *keys: str) -> Data:
    return {key: data[key] for key in keys if key in data}


def _filled(**fields: Any) -> Data:
    return {key: value for key, value in fields.items() if value}


def _group_json(group: Group, marks: Marks) -> Data:
    faces = [_face_json(face, marks) for face in group.faces]
    return {"title": group.title, "faces": faces} | _filled(
        notes=list(group.notes), name=group.name, zone=group.zone, kind=group.kind,
        columns=group.columns, tone=group.tone != "plain" and group.tone,
    )  # fmt: skip


def _face_json(face: Face, marks: Marks) -> Data:
    if face == _BARE_BACK:  # As most of a large table is.
        return {"text": _BACK}
    data = {"text": face.text} | _filled(
        foot=face.foot, tone=face.tone != "plain" and face.tone, notes=list(face.notes),
        card=face.card, kind=face.kind,
    )  # fmt: skip
    for mark, cards in marks.items():
        if name := next((name for name in _names(face) if cards[name]), None):
            cards[name] -= 1
            data[mark] = True
    return data


def _for_page(data: Any) -> Any:
    """Each ``Note`` becomes its words for a page, or an object if it has more than words."""
    if isinstance(data, dict):
        return {k: v if type(v) is str else _for_page(v) for k, v in data.items()}
    if isinstance(data, list):
        return [shown for item in data if (shown := _for_page(item)) != ""]
    if not isinstance(data, Note):
        return data
    more = _filled(
        kind=data.kind, place=data.place, zone=data.zone, tally=list(data.tally), tip=data.tip,
        seats=list(data.by_seat), faces=[_for_page(_face_json(face, {})) for face in data.faces],
    )  # fmt: skip
    return {"text": data.page} | more if more and data.page else data.page


def _seats_and_goal(game: RecordedGame, viewer: int | None, moves: int, scene: Scene) -> Data:
    view = view_for(game if moves == game.moves else game.at(moves), viewer)
    has_teams = 1 < len(game.teams) < game.players
    teams = {seat: number for number, team in enumerate(game.teams, 1) for seat in team}
    is_replaced = any(isinstance(n, Note) and "replacing" in n.kind for n in scene.status)
    return {"names": list(game.names.values())} | _filled(
        you=viewer,
        movers=list(view.seats_to_move),
        teams=has_teams and [teams[seat] for seat in game.names],
        goal=not is_replaced and game.spec.look.goal(view),
    )


def _trip_json(game: RecordedGame, trip: Trip) -> Data:
    known = trip.before if trip.after is HIDDEN else trip.after
    zones = history_of(game).frames[0].state.kernel.zones
    is_games = known is not HIDDEN and not any(
        z.is_own_deck for z in zones if z.name == trip.target
    )
    face = game.spec.look.face(known) if is_games else Face(str(known))
    return {
        "from": {"kind": "card", "text": str(trip.before), "zone": trip.source},
        "to": {"kind": "card", "text": str(trip.after), "zone": trip.target},
        "face": _for_page(_face_json(face, {})),
    }


def _names(face: Face) -> tuple[str, ...]:
    """What a face's card may be called in its zone."""
    if face.card:
        return (face.card,)
    text, foot = face.text, face.foot
    return (f"{text}/{foot}", text + foot, text) if foot else (text,)


def _zones(groups: Sequence[Group], cards: Cards) -> Iterator[str]:
    """The zone of each group. One that names none shows the zone with most of its cards."""
    taken = {group.zone for group in groups}
    for group in groups:
        faces = [face for face in group.faces if face.text != _BACK]
        if group.zone or group.tone == "faint" or not faces:
            yield group.zone
            continue
        shown, ranks = {name for face in faces for name in _names(face)}, {}
        for zone, held in cards.items():
            known = [str(card) for card in held.elements() if card is not HIDDEN]
            ranks[zone] = len(shown & {*known}), zone not in taken, -abs(len(known) - len(faces))
        taken.add(best := max(ranks, key=ranks.__getitem__, default=""))
        yield best


def _played(
    game: RecordedGame, viewer: int | None, moves: int, groups: Iterable[Group]
) -> Data | None:
    """The cards of the last move, if it took them off the table again, as by ending a round."""
    frame = history_of(game).frames[moves]
    move, cards = frame.events[0].seen_by(viewer), card_names(frame.state.kernel.cards)
    played = [cards[word] for word in move["move"].lower().split() if word in cards]
    shown = {name for group in groups for face in group.faces for name in _names(face)}
    if not played or (not frame.decks and shown.issuperset(map(str, played))):
        return None
    faces = [_face_json(game.spec.look.face(card), {}) | {"new": True} for card in played]
    return {"title": f"{game.names[move['seat']]} played", "faces": faces}
