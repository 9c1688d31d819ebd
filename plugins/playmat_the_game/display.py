"""The table of The Game: the rows, and under each of your cards the rows that it fits."""

from collections import defaultdict
from collections.abc import Mapping

from playmat import HIDDEN, Face, Group, Note, Scene, View
from playmat_the_game.look import face_of, row_name
from playmat_the_game.rules import TheGame

_WISHES = {"avoid": "not here!", "careful": "small steps!", "backwards": "go back!"}


def display(view: View[TheGame], names: Mapping[int, str]) -> Scene:
    state = view.state
    status = [
        Note(f"Draw pile: {len(state.pile)}", kind="deck", zone=state.pile.name),
        f"Cards left: {state.cards_left}",
    ]
    if view.seat is not None and state.choosing_starter:
        status.append(f"{names[view.seat]} may start or pass")
    elif view.seat is not None:
        placed = f"Placed this turn: {state.placed} (at least {state.minimum})"
        page = f"Place at least {state.minimum}"
        status.append(Note(placed, page, kind="quota", tally=(state.placed, state.minimum)))

    rows = [_row(state, row, names) for row in state.rows]
    hands = {seat: _hand(view, seat, names[seat]) for seat in state.seats}
    yours = [hands.pop(view.you)] if view.you else []
    anywhere = [names[remark.seat] for remark in state.remarks if not remark.subject]
    asked = [f"asked by {', '.join(anywhere)}"]
    wishes = [Group("Go backwards if you can", notes=asked, kind="wish")] if anywhere else []
    return Scene(status, [rows, wishes, list(hands.values()), yours])


def _hand(view: View[TheGame], seat: int, name: str) -> Group:
    """Your own hand has the jumps of each card, and so has the mover's where all are open."""
    state, hand = view.state, view.state.hands[seat]
    if seat != (view.seat if view.you is None else view.you):
        known = sorted(card for card in hand if card is not HIDDEN)
        backs = [Face(str(HIDDEN))] * (len(hand) - len(known))
        return Group(name, [*map(face_of, known), *backs], zone=hand.name, kind="hand")
    rows = defaultdict(list)
    for card, row in state.placements_for(seat):
        rows[card].append(row)
    faces = [_card(state, card, rows[card]) for card in sorted(hand)]
    short = "Your hand" if view.you else name
    title = Note(f"{short}, with the jump on each row that fits" if faces else short, short)
    return Group(title, faces, zone=hand.name, kind="hand")


def _row(state: TheGame, row: str, names: Mapping[int, str]) -> Group:
    ascends, top = state.directions[row] > 0, state.tops[row]
    notes = []
    if back := ", ".join(map(str, state.backwards_cards(row))):
        notes.append(Note(f"or back to {back}", f"{back} goes back"))
    if row in state.burning:
        when = "now" if state.burning[row] < state.turn else "soon"
        notes.append(Note(f"FIRE: cover {when}", f"Cover it {when}!", kind="alarm"))
    said = [remark for remark in state.remarks if remark.subject == row]
    for word in sorted({remark.word for remark in said}):
        speakers = ", ".join(names[remark.seat] for remark in said if remark.word == word)
        notes.append(Note(f"{word}: {speakers}", f"{speakers}: {_WISHES[word]}", kind="talk"))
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


def _card(state: TheGame, card: int, rows: list[str]) -> Face:
    """A card with the rows that it fits, smallest jump first."""
    face, jumps = face_of(card), sorted((state.gap(card, row), row) for row in rows)
    if card in state.options.fire_cards:
        tip = "A fire card must be covered by the end of the next turn"
        face = face._replace(foot=Note("fire", kind="fire", tip=tip))
    if not jumps:
        return face._replace(tone="faint", notes=[Note("no row", "")])
    notes = [_jump(row, gap) for gap, row in jumps]
    return face._replace(tone="good" if jumps[0][0] < 0 else "plain", notes=notes)


def _jump(row: str, gap: int) -> Note:
    words, kind = (f"back {-gap}", "gain") if gap < 0 else (f"jump {gap}", "")
    return Note(f"{row} {gap:+}", words, place=row, kind=kind)
