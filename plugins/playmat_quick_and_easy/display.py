"""The table of Quick & Easy: the two rows, and under each of your cards the rows that it fits."""

from collections.abc import Mapping

from playmat import HIDDEN, Face, Group, Note, Scene, View
from playmat_quick_and_easy.look import WAYS, face_of
from playmat_quick_and_easy.moves import Card
from playmat_quick_and_easy.rules import QuickAndEasy

_WISHES = {"avoid": "not here!", "careful": "small steps!", "backwards": "go back!"}


def display(view: View[QuickAndEasy], names: Mapping[int, str]) -> Scene:
    state = view.state
    status = [
        Note(f"Draw pile: {len(state.pile)}", kind="deck", zone=state.pile.name),
        f"Cards left: {state.cards_left}",
    ]
    if view.seat is not None:
        least, most = state.options.min_play, state.options.max_play
        limits = f"exactly {most}" if least == most else f"{least} to {most}"
        placed, tally = f"Placed this turn: {state.placed} ({limits})", (state.placed, least)
        status.append(Note(placed, f"Place {limits}", kind="quota", tally=tally))

    rows = [_row(state, row, names) for row in state.rows]
    anywhere = ", ".join(names[remark.seat] for remark in state.remarks if not remark.subject)
    wish = Group("Go backwards if you can", notes=[f"asked by {anywhere}"], kind="wish")
    detailed = view.seat if view.you is None else view.you
    others, hand = [], []
    for seat, cards in state.hands.items():
        known = sorted(card for card in cards if card is not HIDDEN)
        backs = [Face("?")] * (len(cards) - len(known))
        group = Group(names[seat], [*map(face_of, known), *backs], zone=cards.name, kind="hand")
        if seat == detailed:
            short = "Your hand" if view.you else names[seat]
            title = Note(f"{short}, with the jump on each row that fits" if known else short, short)
            hand.append(group._replace(title=title, faces=[_with_jumps(state, c) for c in known]))
        else:
            others.append(group)
    return Scene(status, [rows, [wish] if anywhere else [], others, hand])


def _row(state: QuickAndEasy, row: str, names: Mapping[int, str]) -> Group:
    top, ascends = state.top(row), row == "up"
    notes = [f"or any {top.colour}" if top else "any card opens it"]
    said = [remark for remark in state.remarks if remark.subject == row]
    for word in sorted({remark.word for remark in said}):
        speakers = ", ".join(names[remark.seat] for remark in said if remark.word == word)
        wish = _WISHES.get(word, f"{word}, please!")
        notes.append(Note(f"{word}: {speakers}", f"{speakers}: {wish}", kind="talk"))
    way, span = "higher" if ascends else "lower", state.options.highest_card
    used = 0 if not top else top.number if ascends else span + 1 - top.number
    title = Note(f"{row}: play {way}", f"{WAYS[row].title()}: play {way}", tally=(used, span))
    group = Group(title, [face_of(top)] if top else [], notes, "warm" if ascends else "cool")
    return group._replace(name=row, zone=row, kind=f"pile {WAYS[row]}")


def _with_jumps(state: QuickAndEasy, card: Card) -> Face:
    """A card with the rows that it fits, smallest jump first."""
    jumps = sorted((state.gap(card, row), row) for row in state.rows if state.fits(card, row))
    if not jumps:
        return face_of(card)._replace(tone="faint", notes=[Note("no row", "")])
    notes = [_jump(row, gap) for gap, row in jumps]
    return face_of(card)._replace(tone="good" if jumps[0][0] < 0 else "plain", notes=notes)


def _jump(row: str, gap: int) -> Note:
    words, kind = (f"back {-gap}", "gain") if gap < 0 else (f"jump {gap}", "")
    return Note(f"{row} {gap:+}", words, place=row, kind=kind)
