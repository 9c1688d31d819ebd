"""The table of The Game: the rows, and under each of your cards the rows that it fits."""

from collections import defaultdict
from collections.abc import Mapping

from playmat import HIDDEN, Face, Group, Scene, View
from playmat_the_game.rules import TheGame


def display(view: View[TheGame], names: Mapping[int, str]) -> Scene:
    state = view.state
    status = [f"Draw pile: {len(state.pile)}", f"Cards left: {state.cards_left}"]
    if view.seat is not None and state.choosing_starter:
        status.append(f"{names[view.seat]} may start or pass")
    elif view.seat is not None:
        status.append(f"Placed this turn: {state.placed} (at least {state.minimum})")

    rows = [_row(state, row, names) for row in state.rows]
    hands = {seat: _hand(view, seat, names[seat]) for seat in state.seats}
    yours = [hands.pop(view.you)] if view.you else []
    anywhere = [names[remark.seat] for remark in state.remarks if not remark.subject]
    wishes = [Group("Go backwards if you can", notes=[f"asked by {', '.join(anywhere)}"])]
    return Scene(status, [rows, wishes if anywhere else [], list(hands.values()), yours])


def _hand(view: View[TheGame], seat: int, name: str) -> Group:
    """Your own hand has the jumps of each card, and so has the mover's where all are open."""
    state, hand = view.state, view.state.hands[seat]
    if seat != (view.seat if view.you is None else view.you):
        known = sorted(card for card in hand if card is not HIDDEN)
        backs = [Face(str(HIDDEN))] * (len(hand) - len(known))
        return Group(name, [Face(str(card)) for card in known] + backs, zone=hand.name)
    rows = defaultdict(list)
    for card, row in state.placements_for(seat):
        rows[card].append(row)
    faces = [_card(state, card, rows[card]) for card in sorted(hand)]
    title = "Your hand" if view.you else name
    return Group(
        f"{title}, with the jump on each row that fits" if faces else title, faces, zone=hand.name
    )


def _row(state: TheGame, row: str, names: Mapping[int, str]) -> Group:
    ascends = state.directions[row] > 0
    notes = []
    if back := state.backwards_cards(row):
        notes.append(f"or back to {', '.join(map(str, back))}")
    if row in state.burning:
        notes.append(f"FIRE: cover {'now' if state.burning[row] < state.turn else 'soon'}")
    said = [remark for remark in state.remarks if remark.subject == row]
    for word in sorted({remark.word for remark in said}):
        notes.append(f"{word}: {', '.join(names[r.seat] for r in said if r.word == word)}")
    title = f"{row}: play {'higher' if ascends else 'lower'}"
    group = Group(title, notes=notes, tone="warm" if ascends else "cool", name=row, zone=row)
    top = Face(str(state.tops[row]), tone="bad" if row in state.burning else group.tone)
    return group._replace(faces=[top])


def _card(state: TheGame, card: int, rows: list[str]) -> Face:
    """A card with the rows that it fits, smallest jump first."""
    jumps = sorted((state.gap(card, row), row) for row in rows)
    foot = "fire" if card in state.options.fire_cards else ""
    if not jumps:
        return Face(str(card), foot, "faint", ["no row"])
    notes = [f"{row} {gap:+}" for gap, row in jumps]
    return Face(str(card), foot, "good" if jumps[0][0] < 0 else "plain", notes)
