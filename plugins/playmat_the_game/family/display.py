"""The parts of a table with rows: the hands, each card's jumps, and what partners wish for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from playmat import HIDDEN, Face, Group, Note, Scene, View

_WISHES = {"avoid": "not here!", "careful": "small steps!", "backwards": "go back!"}


def team_table(
    view: View[Any], names: Mapping[int, str], turn: str, rows: list[Group], hands: dict[int, Group]
) -> Scene:
    """A game with one draw pile. ``turn`` tells how far the seat to move has come."""
    state = view.state
    pile = Note(f"Draw pile: {len(state.pile)}", kind="deck", zone=state.pile.name)
    status = [pile, f"Cards left: {state.cards_left}", *([turn] if view.seat else [])]
    anywhere = ", ".join(names[remark.seat] for remark in view.remarks if not remark.subject)
    wish = Group("Go backwards if you can", notes=[f"asked by {anywhere}"], kind="wish")
    yours = [hands.pop(view.you)] if view.you else []
    return Scene(status, [rows, [wish] if anywhere else [], list(hands.values()), yours])


def hand_of(
    view: View[Any],
    seat: int,
    name: str,
    face_of: Callable[[Any], Face],
    detailed: Callable[[Any, int], list[Face]],
) -> Group:
    """Your own hand is ``detailed``, with its jumps, and so is the mover's where all are open."""
    hand, title = view.state.hands[seat], "Your hand" if seat == view.you else name
    if hand and seat == (view.seat if view.you is None else view.you):
        title = Note(f"{title}, with the jump on each row that fits", title)
        return Group(title, detailed(view.state, seat), zone=hand.name, kind="hand")
    known = sorted(card for card in hand if card is not HIDDEN)
    backs = [Face(str(HIDDEN))] * (len(hand) - len(known))
    return Group(title, [*map(face_of, known), *backs], zone=hand.name, kind="hand")


def with_jumps(face: Face, jumps: Sequence[tuple[int, str]]) -> Face:
    """A card with its gap on each row that it fits. It is green if the first goes back."""
    if not jumps:
        return face._replace(tone="faint", notes=[Note("no row", "")])
    notes = []
    for gap, row in jumps:
        words, kind = (f"back {-gap}", "gain") if gap < 0 else (f"jump {gap}", "")
        notes.append(Note(f"{row} {gap:+}", words, place=row, kind=kind))
    return face._replace(tone="good" if jumps[0][0] < 0 else "plain", notes=notes)


def wishes_for(view: View[Any], row: str, names: Mapping[int, str]) -> list[Note]:
    said, notes = [remark for remark in view.remarks if remark.subject == row], []
    for word in sorted({remark.word for remark in said}):
        speakers = ", ".join(names[remark.seat] for remark in said if remark.word == word)
        wish = _WISHES.get(word, f"{word}, please!")
        notes.append(Note(f"{word}: {speakers}", f"{speakers}: {wish}", kind="talk"))
    return notes
