"""The table of Quick & Easy: the two rows, and under each of your cards the rows that it fits."""

from collections.abc import Mapping

from playmat import Face, Group, Note, Scene, View
from playmat_quick_and_easy.look import WAYS, face_of
from playmat_quick_and_easy.rules import QuickAndEasy
from playmat_the_game.family.display import hand_of, team_table, wishes_for, with_jumps


def display(view: View[QuickAndEasy], names: Mapping[int, str]) -> Scene:
    state = view.state
    least, most = state.options.min_play, state.options.max_play
    limits = f"exactly {most}" if least == most else f"{least} to {most}"
    placed, tally = f"Placed this turn: {state.placed} ({limits})", (state.placed, least)
    turn = Note(placed, f"Place {limits}", kind="quota", tally=tally)
    rows = [_row(view, row, names) for row in state.rows]
    hands = {seat: hand_of(view, seat, names[seat], face_of, _cards) for seat in state.seats}
    return team_table(view, names, turn, rows, hands)


def _row(view: View[QuickAndEasy], row: str, names: Mapping[int, str]) -> Group:
    state, top, ascends = view.state, view.state.top(row), row == "up"
    notes = [f"or any {top.colour}" if top else "any card opens it", *wishes_for(view, row, names)]
    way, span = "higher" if ascends else "lower", state.options.highest_card
    used = 0 if not top else top.number if ascends else span + 1 - top.number
    title = Note(f"{row}: play {way}", f"{WAYS[row].title()}: play {way}", tally=(used, span))
    group = Group(title, [face_of(top)] if top else [], notes, "warm" if ascends else "cool")
    return group._replace(name=row, zone=row, kind=f"pile {WAYS[row]}")


def _cards(state: QuickAndEasy, seat: int) -> list[Face]:
    """Each card with the rows that it fits, smallest jump first."""
    faces = []
    for card in sorted(state.hands[seat]):
        jumps = sorted((state.gap(card, row), row) for row in state.rows if state.fits(card, row))
        faces.append(with_jumps(face_of(card), jumps))
    return faces
