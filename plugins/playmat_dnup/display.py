"""The table of dnup: the sets, what is known of each hand, and your hand both ways up."""

from collections.abc import Iterable, Mapping

from playmat import HIDDEN, Face, Group, Note, Scene, View
from playmat_dnup.look import face_of
from playmat_dnup.moves import Card
from playmat_dnup.rules import Dnup


def display(view: View[Dnup], names: Mapping[int, str]) -> Scene:
    state = view.state
    status: list[str] = [Note(f"Round {state.round}", f"Round {state.round}.", kind="lead")]
    goals = [state.options_for(seat).points_to_win for seat in state.seats]
    if any(goals):
        differ = len(set(goals)) > 1
        line = "Points to win: " + " / ".join(
            str(g or "none") for g in goals[: None if differ else 1]
        )
        status.append(Note(line, line if differ else "", kind="goal"))
    points = ", ".join(f"{names[seat]}: {points}" for seat, points in state.points.items())
    status.append(Note(points, "Points", kind="points", by_seat=list(state.points.values())))
    if state.options.lower_beats_higher:
        status.append("Lower sets beat higher ones")
    sets = [_area(view, area, names) for area in state.areas]
    others = [_hand(view, seat, names[seat]) for seat in state.seats if seat != view.you]
    if not view.you:
        return Scene(status, [sets, others])
    hand = state.hands[view.you]
    turned = [face._replace(tone="faint", card="") for face in _faces(c.turned() for c in hand)]
    title = Note("After a flip", "Your hand, turned over")
    flipped = [Group(title, turned, tone="faint", kind="preview")] if hand else []
    return Scene(status, [sets, others, [_hand(view, view.you, "Your hand")], flipped])


def _area(view: View[Dnup], area: str, names: Mapping[int, str]) -> Group:
    state, cards, owner = view.state, view.state.areas[area], view.state.owners[area]
    whose = "yours" if owner == view.you else names[owner]
    title = Note(f"{area} ({whose})", "You" if owner == view.you else whose)
    group = Group(title, name=area, zone=cards.name, kind="area")
    if view.seat is not None and area == state.area and not cards:
        return group._replace(notes=[Note("to play", "")], tone="good")
    faces = [face._replace(tone="warm") for face in _faces(cards)]
    return group._replace(faces=faces, notes=[] if cards else [Note("no set", "")])


def _hand(view: View[Dnup], seat: int, title: str) -> Group:
    hand = view.state.hands[seat]
    group = Group(title, zone=hand.name, kind="hand")
    if not hand:
        return group._replace(notes=["out"], tone="faint")
    if HIDDEN not in hand:
        return group._replace(faces=_faces(hand))
    known = sorted(card for card in hand if card is not HIDDEN)
    holds = Note(f"holds {' '.join(map(str, known))}", "holds", faces=_faces(known))
    return group._replace(faces=[Face(str(HIDDEN))] * len(hand), notes=[holds] if known else [])


def _faces(cards: Iterable[Card]) -> list[Face]:
    return [face_of(card) for card in sorted(cards)]
