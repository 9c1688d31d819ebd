"""The table of dnup: the sets, what is known of each hand, and your hand both ways up."""

from collections.abc import Iterable, Mapping

from playmat import HIDDEN, Face, Group, Scene, View
from playmat_dnup.moves import Card
from playmat_dnup.rules import Dnup


def display(view: View[Dnup], names: Mapping[int, str]) -> Scene:
    state = view.state
    points = ", ".join(f"{names[seat]}: {points}" for seat, points in state.points.items())
    goals = [state.options_for(seat).points_to_win for seat in state.seats]
    goal = " / ".join(str(goal or "none") for goal in (goals if len(set(goals)) > 1 else goals[:1]))
    status = [f"Round {state.round}", *[f"Points to win: {goal}"] * any(goals), points]
    if state.options.lower_beats_higher:
        status.append("Lower sets beat higher ones")
    sets = [_area(view, area, names) for area in state.areas]
    others = [_hand(view, seat, names[seat]) for seat in state.seats if seat != view.you]
    if not view.you:
        return Scene(status, [sets, others])
    hand = state.hands[view.you]
    turned = [
        face._replace(tone="faint", card="") for face in _faces(card.turned() for card in hand)
    ]
    flipped = [Group("After a flip", turned, tone="faint")] if hand else []
    return Scene(status, [sets, others, [_hand(view, view.you, "Your hand")], flipped])


def _area(view: View[Dnup], area: str, names: Mapping[int, str]) -> Group:
    cards, owner = view.state.areas[area], view.state.owners[area]
    title = f"{area} ({'yours' if owner == view.you else names[owner]})"
    if view.seat is not None and area == view.state.area:
        return Group(title, notes=["to play"], tone="good", name=area, zone=cards.name)
    faces = [face._replace(tone="warm") for face in _faces(cards)]
    return Group(title, faces, [] if cards else ["no set"], name=area, zone=cards.name)


def _hand(view: View[Dnup], seat: int, title: str) -> Group:
    hand = view.state.hands[seat]
    if not hand:
        return Group(title, notes=["out"], tone="faint")
    if HIDDEN not in hand:
        return Group(title, _faces(hand), zone=hand.name)
    known = " ".join(map(str, sorted(card for card in hand if card is not HIDDEN)))
    notes = [f"holds {known}"] if known else []
    return Group(title, [Face(str(HIDDEN))] * len(hand), notes, zone=hand.name)


def _faces(cards: Iterable[Card]) -> list[Face]:
    return [Face(str(card.up), str(card.down), card=str(card)) for card in sorted(cards)]
