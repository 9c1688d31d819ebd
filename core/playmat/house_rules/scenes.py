"""What house rules add to a game's picture: labels, counters, open piles and rules in force."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from playmat.house_rules.effects import texts_of
from playmat.house_rules.referee import Referee
from playmat.house_rules.values import Scope
from playmat.house_rules.vocabulary import BOX
from playmat.kernel import HIDDEN, ONLOOKER, Face, Group, Scene, View, cards_of, sees


def annotated(scene: Scene, view: View[Any], referee: Referee) -> Scene:
    status, bands = list(scene.status), list(scene.bands)
    if view.spec.display is not None:  # The default picture has every fact and zone already.
        status += [f"{_title(name)}: {count}" for name, count in referee.counters.items()]
        if referee.book.has_box and (box := view.zones[BOX]):
            status.append(f"In the box: {len(box)}")
        bands.insert(max(len(bands) - 1, 0), list(_open_piles(view, referee)))
    if in_force := _in_force(view, referee):
        bands.insert(0, [Group("House rules in force", notes=in_force, tone="warm")])
    if labels := _labels(view, referee):
        bands = [
            [
                group._replace(faces=[_labelled(face, labels) for face in group.faces])
                for group in band
            ]
            for band in bands
        ]
    return Scene(status, bands)


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _open_piles(view: View[Any], referee: Referee) -> Iterator[Group]:
    """The piles that the game draws face down, where a rule has laid one open."""
    vocabulary = referee.book.vocabulary
    for name in sorted(vocabulary.face_down - ({BOX} if not referee.book.has_box else set())):
        zone = vocabulary.terms[name].read(view.state)
        if zone and sees(ONLOOKER, zone):
            yield Group(f"{_title(name)}, top card first", [Face(str(card)) for card in zone[::-1]])


def _in_force(view: View[Any], referee: Referee) -> list[str]:
    """The rules that change an option now, take a move from this seat, or wait for an answer."""
    if view.seat is None:
        return []
    rules = [rule for rule in referee.sets_in_force(view.seat) if rule.condition]
    if referee.awaited is not None:
        rules.append(referee.book.all[referee.awaited.rule])
    elif view.you in (None, view.seat) and referee.book.forbids:
        rules += referee.decision().forbidding
    return list(dict.fromkeys(rule.sentence for rule in rules))


def _labels(view: View[Any], referee: Referee) -> dict[str, list[str]]:
    """The labels for each card's text. A bare number stands for every card that shows it."""
    labels: dict[str, list[str]] = {}
    scope = Scope(referee, view.state, view.state.seat)
    turned = {text: texts_of(card) for card in cards_of(view.state) for text in texts_of(card)}
    for rule in referee.book.labels:
        named = {str(card).lower() for card in rule.value(scope, None)}
        for text in {text for name in named for text in turned.get(name, [name])}:
            labels.setdefault(text, []).append(rule.about)
    return labels


def _labelled(face: Face, labels: Mapping[str, Sequence[str]]) -> Face:
    found = [label for text in (face.card, face.text) for label in labels.get(text.lower(), ())]
    if not found or face.text == str(HIDDEN):
        return face
    first, *others = dict.fromkeys(found)
    if face.foot:
        return face._replace(notes=[first, *others, *face.notes])
    return face._replace(foot=first, notes=[*others, *face.notes])
