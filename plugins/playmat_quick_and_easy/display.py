"""The table of Quick & Easy: the two rows, and under each of your cards the rows that it fits."""

from collections.abc import Mapping

from playmat import HIDDEN, Face, Group, Scene, View
from playmat_quick_and_easy.moves import Card
from playmat_quick_and_easy.rules import QuickAndEasy


def display(view: View[QuickAndEasy], names: Mapping[int, str]) -> Scene:
    state = view.state
    status = [f"Draw pile: {len(state.pile)}", f"Cards left: {state.cards_left}"]
    if view.seat is not None:
        least, most = state.options.min_play, state.options.max_play
        limits = f"exactly {most}" if least == most else f"{least} to {most}"
        status.append(f"Placed this turn: {state.placed} ({limits})")

    rows = [_row(state, row, names) for row in state.rows]
    anywhere = ", ".join(names[remark.seat] for remark in state.remarks if not remark.subject)
    wishes = [Group("Go backwards if you can", notes=[f"asked by {anywhere}"])] if anywhere else []
    detailed = view.seat if view.you is None else view.you
    others, hand = [], []
    for seat, cards in state.hands.items():
        known = sorted(card for card in cards if card is not HIDDEN)
        backs = [Face("?")] * (len(cards) - len(known))
        if seat == detailed:
            title = "Your hand" if view.you else names[seat]
            title += ", with the jump on each row that fits" if known else ""
            hand.append(Group(title, [_with_jumps(state, card) for card in known], zone=cards.name))
        else:
            others.append(Group(names[seat], [*map(_face, known), *backs], zone=cards.name))
    return Scene(status, [rows, wishes, others, hand])


def _row(state: QuickAndEasy, row: str, names: Mapping[int, str]) -> Group:
    top, ascends = state.top(row), row == "up"
    notes = [f"or any {top.colour}" if top else "any card opens it"]
    said = [remark for remark in state.remarks if remark.subject == row]
    for word in sorted({remark.word for remark in said}):
        notes.append(f"{word}: {', '.join(names[r.seat] for r in said if r.word == word)}")
    title = f"{row}: play {'higher' if ascends else 'lower'}"
    return Group(
        title, [_face(top)] if top else [], notes, "warm" if ascends else "cool", name=row, zone=row
    )


def _face(card: Card) -> Face:
    return Face(str(card), card.colour)


def _with_jumps(state: QuickAndEasy, card: Card) -> Face:
    """A card with the rows that it fits, smallest jump first."""
    jumps = sorted((state.gap(card, row), row) for row in state.rows if state.fits(card, row))
    if not jumps:
        return _face(card)._replace(tone="faint", notes=["no row"])
    notes = [f"{row} {gap:+}" for gap, row in jumps]
    return _face(card)._replace(tone="good" if jumps[0][0] < 0 else "plain", notes=notes)
