"""What house rules add to a game's picture: labels, counters, open piles and rules in force."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from playmat.house_rules.effects import texts_of
from playmat.house_rules.kinds import Rule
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
    labels = defaultdict[str, list[str]](list)
    for rule, texts in labelled_texts(view, referee).items():
        for text in texts:
            labels[text].append(rule.about)
    if labels:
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


def labelled_texts(view: View[Any], referee: Referee) -> dict[Rule, set[str]]:
    """The texts of the cards that each label is on. A number stands for all cards that have it."""
    if not referee.book.labels:
        return {}
    meanings: dict[str, set[str]] = defaultdict(set)
    for texts in map(texts_of, cards_of(view.state)):
        for text in texts:
            meanings[text] |= texts
            for number in re.findall("[0-9]+", text)[:1]:
                meanings[number] |= {text, number}
    scope = Scope(referee, view.state, view.state.seat)
    return {
        rule: {text for card in rule.value(scope, None) for text in meanings[str(card).lower()]}
        for rule in referee.book.labels
    }


def _labelled(face: Face, labels: Mapping[str, Sequence[str]]) -> Face:
    found = [label for text in (face.card, face.text) for label in labels.get(text.lower(), ())]
    if not found or face.text == str(HIDDEN):
        return face
    first, *others = dict.fromkeys(found)
    if face.foot:
        return face._replace(notes=[first, *others, *face.notes])
    return face._replace(foot=first, notes=[*others, *face.notes])
