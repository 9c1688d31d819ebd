"""The scene for a position: the game's own, or else one made from its zones."""

from collections.abc import Mapping
from typing import Any

from playmat.kernel import ONLOOKER, Face, Group, Note, Scene, View, Zone, setup_of

_MOST_CARDS_SHOWN = 8
_LARGEST_GRID = 16
_TOP_OF_A_PILE = 2


def scene_of(view: View[Any], names: Mapping[int, str]) -> Scene:
    """A view as a scene, with no empty band. ``names`` says what each seat is called."""
    status, bands = (view.spec.display or _from_zones)(view, names)
    if house_rules := setup_of(view).house_rules:
        status, bands = house_rules.annotate(Scene(status, bands), view, names)
    return Scene(status, [band for band in bands if band])


def _from_zones(view: View[Any], names: Mapping[int, str]) -> Scene:
    """The default scene: shared zones, each seat's open cards, other hands, talk, your hand."""
    status = [
        _fact(name, value, names)
        for name, value in {"turn": view.state.turn, **view.state.facts()}.items()
        if _in_words(value, names)
    ]
    middle, laid_out, theirs, yours = list[Group](), list[Group](), list[Group](), list[Group]()
    order = {card: place for place, card in enumerate(view.state.kernel.cards)}
    for zone in [zone for zone in view.zones.values() if zone and not zone.title]:
        title = _title(zone, view.you, names)
        seats_own = yours if zone.owner == view.you else theirs
        is_hidden_dice = zone.faces and not zone.is_seen_by(ONLOOKER)
        if is_hidden_dice or (zone.is_ordered and len(zone) <= _LARGEST_GRID):
            grid = Group(
                title, _faces(zone), columns=min(len(zone), _MOST_CARDS_SHOWN), zone=zone.name
            )
            grid = grid._replace(kind="dice" if zone.faces else "")
            (middle if zone.owner is None else seats_own).append(grid)
        elif zone.is_face_down:
            status.append(Note(f"{title}: {len(zone)} face down", kind="deck", zone=zone.name))
        elif zone.is_seen_by(ONLOOKER):
            (middle if zone.owner is None else laid_out).append(_face_up_group(title, zone))
        else:
            cards = sorted(zone, key=lambda card: order.get(card, len(order)))
            is_hand = zone.name == f"hand{zone.owner}"
            if is_hand and zone.owner and zone.owner != view.you:
                title = Note(title, names[zone.owner])
            group = Group(title, _faces(cards), zone=zone.name, kind="hand" * is_hand)
            (middle if zone.owner is None else seats_own).append(group)
    if view.state.kernel.choices is not None and view.seats_to_move:
        if view.you is not None and view.you in view.choices:
            status.append(f"Your choice: {view.choices[view.you]}")
        status.append("Still to choose: " + ", ".join(names[seat] for seat in view.seats_to_move))
    talk = [
        Group(f"{names[seat]} says", notes=said)
        for seat in names
        if (said := [remark.text for remark in view.remarks if remark.seat == seat])
    ]
    return Scene(status, [middle, laid_out, theirs, talk, yours])


def _fact(name: str, value: Any, names: Mapping[int, str]) -> str:
    """A page puts a number for each seat beside its name, and leaves out what is not so."""
    label = name.replace("_", " ").capitalize()
    line = f"{label}: {_in_words(value, names)}"
    is_by_seat = isinstance(value, dict) and list(map(str, value)) == list(map(str, names))
    if is_by_seat and all(type(number) is int for number in value.values()):
        return Note(line, label, by_seat=list(value.values()))
    return Note(line, label if value else "") if isinstance(value, bool) else line


def _title(zone: Zone[Any], you: int | None, names: Mapping[int, str]) -> str:
    name = zone.name.replace("_", " ")
    if zone.owner is None:
        return name.capitalize()
    whose = "Your" if zone.owner == you else f"{names[zone.owner]}'s"
    return f"{whose} {name.removesuffix(str(zone.owner))}"


def _face_up_group(title: str, zone: Zone[Any]) -> Group:
    if len(zone) <= _MOST_CARDS_SHOWN or zone.faces:
        return Group(title, _faces(zone), zone=zone.name)
    return Group(
        title, _faces(zone[-_TOP_OF_A_PILE:]), [f"top of {len(zone)} cards"], zone=zone.name
    )


def _faces(cards: list[Any]) -> list[Face]:
    return [Face(str(card)) for card in cards]


def _in_words(value: Any, names: Mapping[int, str]) -> str:
    """A fact as readable text. What is empty is left out."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return " ".join(_in_words(item, names) for item in value)
    if isinstance(value, dict):
        seats = {str(seat): name for seat, name in names.items()}
        label = seats if list(map(str, value)) == list(seats) else {}
        entries = [(label.get(str(key), key), _in_words(value[key], names)) for key in value]
        return ", ".join(f"{key} = {words}" for key, words in entries if words)
    return "" if value is None else str(value)
