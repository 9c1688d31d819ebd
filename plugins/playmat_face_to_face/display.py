"""The table of Face to Face: the rival's hand and rows above, and your own below."""

from collections.abc import Mapping

from playmat import HIDDEN, Face, Group, Note, Scene, View
from playmat_face_to_face.look import way_of
from playmat_face_to_face.moves import DIRECTIONS, OWNERS
from playmat_face_to_face.rules import FaceToFace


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
    state, hand, pile = view.state, view.state.hands[seat], view.state.piles[seat]
    known = sorted(card for card in hand if card is not HIDDEN)
    title = "Your hand" if seat == view.you else names[seat]
    if known and seat == (view.seat if view.you is None else view.you):
        title = Note(f"{title}, with the jump on each row that fits", title)
        faces = [_with_jumps(state, card, seat) for card in known]
    else:
        faces = [Face(str(card)) for card in known]
    backs = [Face("?")] * (len(hand) - len(known))
    left = f"{len(pile)} to draw, {state.cards_left(seat)} left in all"
    notes = [Note(f"draw pile: {len(pile)}", left, kind="deck", zone=pile.name)]
    return Group(title, faces + backs, notes, zone=hand.name, kind="hand")


def _with_jumps(state: FaceToFace, card: int, seat: int) -> Face:
    """A card with the rows that it fits: its own first, each by the size of the jump."""
    jumps = sorted(
        (OWNERS[row] != seat, state.gap(card, row), row)
        for row in state.rows
        if state.fits(card, row, seat) and (seat != state.seat or state.may_use(row))
    )
    if not jumps:
        return Face(str(card), tone="faint", notes=[Note("no row", "")])
    goes_back = any(gap < 0 and not helps for helps, gap, _ in jumps)
    notes = [_jump(row, gap) for _, gap, row in jumps]
    return Face(str(card), tone="good" if goes_back else "plain", notes=notes)


def _jump(row: str, gap: int) -> Note:
    words, kind = (f"back {-gap}", "gain") if gap < 0 else (f"jump {gap}", "")
    return Note(f"{row} {gap:+}", words, place=row, kind=kind)
