"""What house rules add to a game's picture: zones, counters, teams, labels and rules in force."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from playmat.house_rules.additions import title_of
from playmat.house_rules.effects import texts_of
from playmat.house_rules.expressions import ALWAYS
from playmat.house_rules.kinds import Label, SetOptions
from playmat.house_rules.referee import Referee, referee_of
from playmat.house_rules.vocabulary import BOX
from playmat.kernel import HIDDEN, ONLOOKER, Face, Group, Note, Scene, View, Zone, in_order

Names = Mapping[int, str]


def annotate(scene: Scene, view: View[Any], names: Names) -> Scene:
    referee = referee_of(view.state)
    own_status = [_as_ruled(line, view, referee) for line in scene.status]
    status, bands = [*filter(None, own_status), *_status(view, referee, names)], list(scene.bands)
    drawn = {group.zone for band in bands for group in band}
    added = [zone for zone in view.zones.values() if zone.title and zone.name not in drawn]
    groups = [_added_zone(zone, view, names) for zone in added if zone or zone.is_playable]
    piles = list(_known_piles(view, referee)) if view.spec.display else []
    own = [group for group in groups if view.you and view.zones[group.zone].owner == view.you]
    above_hand = max(len(bands) - 1, 0)
    bands[above_hand:above_hand] = [[*piles, *(g for g in groups if g not in own)], own]
    if in_force := _in_force(view, referee):
        bands.insert(0, [Group("House rules in force", notes=in_force, tone="warm", kind="notice")])
    labels = defaultdict[str, list[Note]](list)
    for rule, texts in labelled_texts(view).items():
        for text in texts:
            labels[text].append(Note(rule.text, _explanation(rule, referee)))
    if labels:
        bands = [[_with_labels(group, labels) for group in band] for band in bands]
    return Scene(status, bands)


def rule_tips(view: View[Any]) -> Iterator[str]:
    """The rules that give the seat a new move now, or allow one that the game would refuse."""
    referee = referee_of(view.state)
    if referee.is_asking():
        return
    for move in view.legal:
        if offers := referee.book.offers_for(move):
            yield f"House rule: {offers[0].sentence}."
        elif referee.book.allows and offers is None and referee.games_refusal(move):
            rule = referee.allowing(move, referee.scope())
            yield from [f"House rule: {rule.sentence}."] if rule else []


def _as_ruled(line: str, view: View[Any], referee: Referee) -> str:
    """One of the game's own status lines, less a goal or a minimum that a rule has changed."""
    if isinstance(line, Note) and line.kind == "goal" and _replaces_goal(referee):
        return ""
    if isinstance(line, Note) and line.kind == "quota" and view.you in (None, view.seat):
        (done, least), label = line.tally, line.partition(":")[0]
        if _forbidding_end(view, referee):
            return Note(f"{label}: {done} (a house rule asks for more)", "Place more", kind="quota")
        if done < least and "end" in view.legal:
            return Note(f"{label}: {done} (enough)", "You may stop", kind="quota")
    return line


def _forbidding_end(view: View[Any], referee: Referee) -> list[str]:
    """The rules that would keep a turn from ending, even if the game allowed that."""
    if view.seat is None or referee.is_asking() or "end" in view.legal:
        return []
    scope, rules = referee.scope(), referee.book.forbids.get("end", [])
    return [r.sentence for r in rules if r.forbids(scope, "end")]


def _replaces_goal(referee: Referee) -> bool:
    book = referee.book
    scores_decide = bool(book.scorers) and len(book.teams) > 1
    return scores_decide or any(not rule.reads_verdict for rule in book.deciders)


def _status(view: View[Any], referee: Referee, names: Names) -> Iterator[str]:
    book, order = referee.book, view.state.kernel.order
    for name, count in referee.ledger.counters.items():
        if isinstance(count, dict) and [*count] != [*view.state.seats]:
            yield f"{title_of(name)}: {', '.join(f'{key} has {n}' for key, n in count.items())}"
        elif isinstance(count, dict):
            each = ", ".join(f"{names[seat]} has {number}" for seat, number in count.items())
            yield Note(f"{title_of(name)}: {each}", title_of(name), by_seat=list(count.values()))
        else:
            yield f"{title_of(name)}: {count}"
    if book.has_box and view.spec.display and (box := view.zones[BOX]):
        yield Note(f"In the box: {len(box)}", zone=BOX)
    if book.additions.has_teams:
        teams = " against ".join(" and ".join(names[s] for s in team) for team in book.teams)
        yield Note(f"Teams: {teams}", kind="teams")
    if view.seat is None:
        return
    if book.uses("reverse"):
        seats = " > ".join(names[seat] for seat in view.state.seats[:: order.direction])
        if order.direction < 0:
            yield Note(f"Order of play (reversed): {seats}", "← Play is reversed", kind="reversed")
        else:
            yield Note(f"Order of play: {seats}", "Order of play →")
    if order.skips:
        yield f"To lose a turn: {', '.join(names[seat] for seat in order.skips)}"
    if order.next_seat is not None:
        yield f"Next turn: {names[order.next_seat]}"
    kind = "goal replacing" if _replaces_goal(referee) else "goal"
    winning = [rule for rule in book.all if "win" in rule.found.effects]
    for rule in (*winning, *book.judges):
        yield Note(f"Goal: {rule.sentence}", f"{rule.sentence}.", kind=kind)


def _added_zone(zone: Zone[Any], view: View[Any], names: Names) -> Group:
    title, notes = zone.title, [] if zone else ["empty"]
    if zone.owner is not None:
        whose = "Your" if zone.owner == view.you else f"{names[zone.owner]}'s"
        title = f"{whose} {title[0].lower()}{title[1:]}"
    if zone.is_playable and zone:
        notes.append("anyone may play these" if zone.owner is None else "played as from the hand")
    cards = zone[::-1]
    if zone.is_playable or not (zone.is_ordered or zone.is_seen_by(ONLOOKER)):
        cards = in_order([card for card in zone if card is not HIDDEN])
        cards += [HIDDEN] * zone.count(HIDDEN)
    faces, kind = _faces(cards, zone, view), "added playable" if zone.is_playable else "added"
    if zone.is_playable and view.you and view.you == view.seat and zone.owner in (None, view.you):
        held = _as_in_hand(view, names)
        faces = [held.get(str(card), face) for card, face in zip(cards, faces, strict=True)]
    elif zone and zone.count(HIDDEN) == len(zone):
        kind += " unseen"
    return Group(title, faces, notes, zone=zone.name, kind=kind)


def _as_in_hand(view: View[Any], names: Names) -> dict[str, Face]:
    """How the game would draw the playable cards if the seat held them, as with their jumps."""
    if view.spec.display is None:
        return {}
    scene = referee_of(view.state).ask_game(view.spec.display, view, names)
    hands = [g for band in scene.bands for g in band if g.zone == f"hand{view.you}"]
    return {face.card or face.text: face for hand in hands for face in hand.faces}


def _known_piles(view: View[Any], referee: Referee) -> Iterator[Group]:
    """The piles that the game draws face down, as far as a rule has let this viewer know them."""
    vocabulary = referee.book.vocabulary
    for name in sorted(vocabulary.face_down - ({BOX} if not referee.book.has_box else set())):
        zone = vocabulary.terms[name].read(view.state)
        title = "Draw pile" if name == "draw" else title_of(name)
        if zone and zone.is_seen_by(ONLOOKER):
            yield Group(f"{title}, top card first", _faces(zone[::-1], zone, view), zone=zone.name)
        elif zone.is_ordered and view.you is not None:
            for end, cards in (("top", zone[::-1]), ("bottom", zone if HIDDEN in zone else [])):
                if known := list(takewhile(lambda card: card is not HIDDEN, cards)):
                    faces = _faces(known, zone, view)
                    yield Group(f"{title}: known from the {end}", faces, tone="faint", kind="added")


def _faces(cards: Sequence[Any], zone: Zone[Any], view: View[Any]) -> list[Face]:
    """On a page they look like the game's other cards. A terminal shows each one's whole text."""
    faces = []
    for card in cards:
        face = Face(str(card)) if card is HIDDEN or zone.is_own_deck else view.spec.look.face(card)
        is_whole = face.foot or face.text == str(card)
        faces.append(face if is_whole else face._replace(text=Note(str(card), face.text)))
    return faces


def _in_force(view: View[Any], referee: Referee) -> list[str]:
    """The rules that change an option now, take a move from this seat, or wait for an answer."""
    if view.seat is None:
        return []
    holding = referee.book.options.holding(referee.scope())
    rules = [rule for rule in referee.book.of_kind(SetOptions) if rule.condition is not ALWAYS]
    sentences = [rule.sentence for rule in rules if rule.number in holding]
    if referee.is_asking():
        sentences.append(referee.asked().sentence)
    elif view.you in (None, view.seat) and referee.book.forbids:
        _, forbidding, gave_way = referee.decision()
        sentences += [rule.sentence for rule in forbidding if not gave_way]
        sentences += _forbidding_end(view, referee)
    return list(dict.fromkeys(sentences))


def labelled_texts(view: View[Any]) -> dict[Label, set[str]]:
    """The texts of the cards that each label is on. A number stands for all cards that have it."""
    referee = referee_of(view.state)
    if not referee.book.label_rules:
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
        for rule in referee.book.label_rules
    }


def _explanation(label: Label, referee: Referee) -> str:
    """The first rule that speaks of a label, which a page shows when its card is picked up."""
    word = re.compile(r"\b" + "[- ]".join(map(re.escape, label.text.split())), re.IGNORECASE)
    rules = (rule.sentence for rule in referee.book.all if rule.changes_play)
    return next(filter(word.search, rules), "")


def _with_labels(group: Group, labels: Mapping[str, Sequence[Note]]) -> Group:
    return group._replace(faces=[_labelled(face, labels) for face in group.faces])


def _labelled(face: Face, labels: Mapping[str, Sequence[Note]]) -> Face:
    found = [label for text in (face.card, face.text) for label in labels.get(text.lower(), ())]
    if not found or face.text == str(HIDDEN):
        return face
    first, *others = map(str, dict.fromkeys(found))
    if face.foot:
        return face._replace(notes=[first, *others, *face.notes])
    foot = Note(first, kind=first.replace(" ", "-"), tip=found[0].page)
    return face._replace(foot=foot, notes=[*others, *face.notes])
