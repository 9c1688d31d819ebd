"""The table of The Game: the rows, and under each of your cards the rows that it fits."""

from collections.abc import Mapping

from playmat import Face, Group, Note, Scene, View
from playmat_the_game.family.display import hand_of, team_table, wishes_for, with_jumps
from playmat_the_game.look import face_of, row_name
from playmat_the_game.rules import TheGame

_FIRE = Note("fire", kind="fire", tip="A fire card must be covered by the end of the next turn")


def display(view: View[TheGame], names: Mapping[int, str]) -> Scene:
    state = view.state
    if state.choosing_starter:
        turn = f"{names[state.seat]} may start or pass"
    else:
        placed = f"Placed this turn: {state.placed} (at least {state.minimum})"
        page = f"Place at least {state.minimum}"
        turn = Note(placed, page, kind="quota", tally=(state.placed, state.minimum))
    rows = [_row(view, row, names) for row in state.rows]
    hands = {seat: hand_of(view, seat, names[seat], face_of, _cards) for seat in state.seats}
    return team_table(view, names, turn, rows, hands)


def _row(view: View[TheGame], row: str, names: Mapping[int, str]) -> Group:
    state = view.state
    ascends, top = state.directions[row] > 0, state.tops[row]
    notes = []
    if back := ", ".join(map(str, state.backwards_cards(row))):
        notes.append(Note(f"or back to {back}", f"{back} goes back"))
    if row in state.burning:
        when = "now" if state.burning[row] < state.turn else "soon"
        notes.append(Note(f"FIRE: cover {when}", f"Cover it {when}!", kind="alarm"))
    notes += wishes_for(view, row, names)
    span = state.options.highest_card
    used = top - 1 if ascends else span + 1 - top
    rule = f"{row}: play {'higher' if ascends else 'lower'}"
    title = Note(rule, row_name(row), tally=(used, span))
    kind = "pile rising" if ascends else "pile falling"
    group = Group(title, (), notes, "warm" if ascends else "cool", row, zone=row, kind=kind)
    face = Face(str(top), tone=group.tone, kind="" if used else "start")
    if row in state.burning:
        face = face._replace(tone="bad", kind="fire")
    return group._replace(faces=[face])


def _cards(state: TheGame, seat: int) -> list[Face]:
    """Each card with the rows that it fits, smallest jump first."""
    faces, placements = [], state.placements_for(seat)
    for card in sorted(state.hands[seat]):
        jumps = sorted((state.gap(card, row), row) for fit, row in placements if fit == card)
        face = with_jumps(face_of(card), jumps)
        faces.append(face._replace(foot=_FIRE) if card in state.options.fire_cards else face)
    return faces
