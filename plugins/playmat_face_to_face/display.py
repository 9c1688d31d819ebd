"""The table of Face to Face: the rival's hand and rows above, and your own below."""

from collections.abc import Mapping

from playmat import HIDDEN, Face, Group, Scene, View
from playmat_face_to_face.moves import DIRECTIONS, OWNERS
from playmat_face_to_face.rules import FaceToFace


def display(view: View[FaceToFace], names: Mapping[int, str]) -> Scene:
    state = view.state
    status = [f"{names[seat]}: {state.cards_left(seat)} left" for seat in state.seats]
    if view.seat is not None:
        helped = ", has helped" if state.helped else ""
        status.append(
            f"Placed this turn: {state.placed} (at least {state.options.min_play}){helped}"
        )
    near = view.you or 1
    far = state.seat_after(near)
    rows = [
        [_row(view, row, names) for row in state.rows if OWNERS[row] == seat]
        for seat in (far, near)
    ]
    return Scene(status, [[_hand(view, far, names)], *rows, [_hand(view, near, names)]])


def _row(view: View[FaceToFace], row: str, names: Mapping[int, str]) -> Group:
    state, ascends = view.state, DIRECTIONS[row] > 0
    onward, back = ("higher", "lower") if ascends else ("lower", "higher")
    if view.you and OWNERS[row] != view.you:
        title, notes = f"{row}: help with {back}", [f"{names[OWNERS[row]]}'s row"]
    else:
        cards = ", ".join(map(str, state.backwards_cards(row)))
        title, notes = f"{row}: play {onward}", [f"or back to {cards}"] if cards else []
    group = Group(title, notes=notes, tone="warm" if ascends else "cool", name=row, zone=row)
    return group._replace(faces=[Face(str(state.tops[row]), tone=group.tone)])


def _hand(view: View[FaceToFace], seat: int, names: Mapping[int, str]) -> Group:
    state = view.state
    known = sorted(card for card in state.hands[seat] if card is not HIDDEN)
    title = "Your hand" if seat == view.you else names[seat]
    if known and seat == (view.seat if view.you is None else view.you):
        title += ", with the jump on each row that fits"
        faces = [_with_jumps(state, card, seat) for card in known]
    else:
        faces = [Face(str(card)) for card in known]
    backs = [Face("?")] * (len(state.hands[seat]) - len(known))
    return Group(title, faces + backs, [f"draw pile: {len(state.piles[seat])}"], zone=f"hand{seat}")


def _with_jumps(state: FaceToFace, card: int, seat: int) -> Face:
    """A card with the rows that it fits: its own first, each by the size of the jump."""
    jumps = sorted(
        (OWNERS[row] != seat, state.gap(card, row), row)
        for row in state.rows
        if state.fits(card, row, seat) and (seat != state.seat or state.may_use(row))
    )
    if not jumps:
        return Face(str(card), tone="faint", notes=["no row"])
    goes_back = any(gap < 0 and not helps for helps, gap, _ in jumps)
    notes = [f"{row} {gap:+}" for _, gap, row in jumps]
    return Face(str(card), tone="good" if goes_back else "plain", notes=notes)
