"""What house rules add to a game's picture: zones, counters, teams, labels and rules in force."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from playmat.house_rules.effects import texts_of
from playmat.house_rules.expressions import ALWAYS
from playmat.house_rules.kinds import Label, SetOptions
from playmat.house_rules.referee import Referee
from playmat.house_rules.vocabulary import BOX
from playmat.kernel import HIDDEN, ONLOOKER, Face, Group, Scene, View, Zone, in_order

Names = Mapping[int, str]


def annotated(scene: Scene, view: View[Any], referee: Referee, names: Names) -> Scene:
    status, bands = [*scene.status, *_status(view, referee, names)], list(scene.bands)
    drawn = {group.zone for band in bands for group in band}
    added = [zone for zone in view.zones.values() if zone.title and zone.name not in drawn]
    groups = [_added_zone(zone, view, names) for zone in added if zone or zone.is_playable]
    piles = list(_known_piles(view, referee)) if view.spec.display else []
    own = [group for group in groups if view.you and view.zones[group.zone].owner == view.you]
    above_hand = max(len(bands) - 1, 0)
    bands[above_hand:above_hand] = [[*piles, *(g for g in groups if g not in own)], own]
    if in_force := _in_force(view, referee):
        bands.insert(0, [Group("House rules in force", notes=in_force, tone="warm")])
    labels = defaultdict[str, list[str]](list)
    for rule, texts in labelled_texts(view, referee).items():
        for text in texts:
            labels[text].append(rule.text)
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


def _status(view: View[Any], referee: Referee, names: Names) -> Iterator[str]:
    book, order = referee.book, view.state.kernel.order
    for name, count in referee.ledger.counters.items():
        if isinstance(count, dict):
            count = ", ".join(f"{names[seat]} {number}" for seat, number in count.items())
        yield f"{_title(name)}: {count}"
    if book.has_box and view.spec.display and (box := view.zones[BOX]):
        yield f"In the box: {len(box)}"
    if book.additions.has_teams:
        yield "Teams: " + " against ".join(" and ".join(names[s] for s in t) for t in book.teams)
    if view.seat is None:
        return
    if book.uses("reverse"):
        seats = " > ".join(names[seat] for seat in view.state.seats[:: order.direction])
        yield f"Order of play{' (reversed)' if order.direction < 0 else ''}: {seats}"
    if order.skips:
        yield f"To lose a turn: {', '.join(names[seat] for seat in order.skips)}"
    if order.next_seat is not None:
        yield f"Next turn: {names[order.next_seat]}"
    for rule in (*book.scorers, *book.deciders):
        yield f"Goal: {rule.sentence}"


def _added_zone(zone: Zone[Any], view: View[Any], names: Names) -> Group:
    title, notes = zone.title, [] if zone else ["empty"]
    if zone.owner is not None:
        whose = "Your" if zone.owner == view.you else f"{names[zone.owner]}'s"
        title = f"{whose} {title[0].lower()}{title[1:]}"
    if zone.is_playable and zone:
        notes.append("anyone may play these" if zone.owner is None else "played as from the hand")
    cards = zone[::-1]
    if zone.is_playable or not (zone.is_ordered or zone.is_seen_by(ONLOOKER)):
        cards = in_order([card for card in zone if card is not HIDDEN]) + [HIDDEN] * zone.count(
            HIDDEN
        )
    return Group(title, [Face(str(card)) for card in cards], notes, zone=zone.name)


def _known_piles(view: View[Any], referee: Referee) -> Iterator[Group]:
    """The piles that the game draws face down, as far as a rule has let this viewer know them."""
    vocabulary = referee.book.vocabulary
    for name in sorted(vocabulary.face_down - ({BOX} if not referee.book.has_box else set())):
        zone = vocabulary.terms[name].read(view.state)
        title = "Draw pile" if name == "draw" else _title(name)
        if zone and zone.is_seen_by(ONLOOKER):
            yield Group(f"{title}, top card first", _faces(zone[::-1]), zone=zone.name)
        elif zone.is_ordered and view.you is not None:
            for end, cards in (("top", zone[::-1]), ("bottom", zone if HIDDEN in zone else [])):
                if known := list(takewhile(lambda card: card is not HIDDEN, cards)):
                    yield Group(f"{title}: known from the {end}", _faces(known), tone="faint")


def _faces(cards: Sequence[Any]) -> list[Face]:
    return [Face(str(card)) for card in cards]


def _in_force(view: View[Any], referee: Referee) -> list[str]:
    """The rules that change an option now, take a move from this seat, or wait for an answer."""
    if view.seat is None:
        return []
    holding = referee.book.options.holding(referee.scope())
    sentences = [
        r.sentence
        for r in referee.book.of_kind(SetOptions)
        if r.number in holding and r.condition is not ALWAYS
    ]
    if referee.is_asking():
        sentences.append(referee.asked().sentence)
    elif view.you in (None, view.seat) and referee.book.forbids:
        sentences += [rule.sentence for rule in referee.decision(referee.scope())[1]]
    return list(dict.fromkeys(sentences))


def labelled_texts(view: View[Any], referee: Referee) -> dict[Label, set[str]]:
    """The texts of the cards that each label is on. A number stands for all cards that have it."""
    if not referee.book.labels:
        return {}
    meanings: dict[str, set[str]] = defaultdict(set)
    for texts in map(texts_of, view.state.kernel.cards):
        for text in texts:
            meanings[text] |= texts
            for number in re.findall("[0-9]+", text)[:1]:
                meanings[number] |= {text, number}
    scope = referee.scope()
    return {
        rule: {text for card in rule.cards(scope, None) for text in meanings[str(card).lower()]}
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
