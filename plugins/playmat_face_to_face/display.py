"""The table of Face to Face: the rival's hand and rows above, and your own below."""

from collections.abc import Mapping

from playmat import Face, Group, Note, Scene, View
from playmat_face_to_face.look import way_of
from playmat_face_to_face.rules import DIRECTIONS, OWNERS, FaceToFace
from playmat_the_game.family.display import hand_of, with_jumps


def display(view: View[FaceToFace], names: Mapping[int, str]) -> Scene:
    state = view.state
    status = [Note(f"{names[seat]}: {state.cards_left(seat)} left", "") for seat in state.seats]
    if view.seat is not None:
        helped = ", has helped" if state.helped else ""
        least = state.options.min_play
        placed = f"Placed this turn: {state.placed} (at least {least}){helped}"
        page = f"Place at least {least}{helped}"
        status.append(Note(placed, page, kind="quota", tally=(state.placed, least)))
    near = view.you or 1
    far = state.seat_after(near)
    rows = [
        [_row(view, row, names) for row in state.rows if OWNERS[row] == seat]
        for seat in (far, near)
    ]
    return Scene(status, [[_hand(view, far, names)], *rows, [_hand(view, near, names)]])


def _row(view: View[FaceToFace], row: str, names: Mapping[int, str]) -> Group:
    state, ascends, owner = view.state, DIRECTIONS[row] > 0, OWNERS[row]
    onward, back = ("higher", "lower") if ascends else ("lower", "higher")
    if view.you and owner != view.you:
        rule = f"{row}: help with {back}"
        notes = [Note(f"{names[owner]}'s row", f"help with a {back} card")]
    else:
        rule, cards = f"{row}: play {onward}", ", ".join(map(str, state.backwards_cards(row)))
        notes = [Note(f"or back to {cards}", f"{cards} goes back")] if cards else []
        notes += [] if view.you else [Note(f"{names[owner]}'s row", "")]
    span, whose = state.options.highest_card, "Your" if owner == view.you else f"{names[owner]}'s"
    used = state.tops[row] - 1 if ascends else span + 1 - state.tops[row]
    title = Note(rule, f"{whose} {way_of(row)} row", tally=(used, span))
    kind = f"pile {way_of(row)} seat{owner}"
    group = Group(title, (), notes, "warm" if ascends else "cool", row, zone=row, kind=kind)
    top = Face(str(state.tops[row]), tone=group.tone, kind="" if used else "start")
    return group._replace(faces=[top])


def _hand(view: View[FaceToFace], seat: int, names: Mapping[int, str]) -> Group:
    state, pile = view.state, view.state.piles[seat]
    hand = hand_of(view, seat, names[seat], lambda card: Face(str(card)), _cards)
    left = f"{len(pile)} to draw, {state.cards_left(seat)} left in all"
    return hand._replace(notes=[Note(f"draw pile: {len(pile)}", left, kind="deck", zone=pile.name)])


def _cards(state: FaceToFace, seat: int) -> list[Face]:
    """Each card with the rows that it fits: its own first, each by the size of the jump."""
    faces, rows = [], [row for row in state.rows if seat != state.seat or state.may_use(row)]
    for card in sorted(state.hands[seat]):
        jumps = [(state.gap(card, row), row) for row in rows if state.fits(card, row, seat)]
        jumps.sort(key=lambda jump: (OWNERS[jump[1]] != seat, jump))
        face = with_jumps(Face(str(card)), jumps)
        only_helps = jumps and OWNERS[jumps[0][1]] != seat
        faces.append(face._replace(tone="plain") if only_helps else face)
    return faces
