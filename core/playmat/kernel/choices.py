"""Choices that several seats make at once, held in secret until the last is in."""

from typing import TYPE_CHECKING, Any, NamedTuple

from playmat.kernel.cards import HIDDEN
from playmat.kernel.events import Event

if TYPE_CHECKING:
    from playmat.kernel.notation import Notation
    from playmat.kernel.rules import Rules


class Choices(NamedTuple):
    waiting: tuple[int, ...]
    """The seats still to choose."""
    made: dict[int, Any]
    """The other seats' moves, in seat order. It is replaced, and never changed."""

    def seen_by(self, viewer: int) -> "Choices":
        made = {seat: move if seat == viewer else HIDDEN for seat, move in self.made.items()}
        return Choices(self.waiting, made)


def seats_to_move(state: "Rules[Any, Any]") -> tuple[int, ...]:
    if state.result is not None:
        return ()
    return (state.seat,) if state._held_choices is None else state._held_choices.waiting


def choose(state: "Rules[Any, Any]", move: Any, notation: "Notation[Any, Any]") -> None:
    """Hold the choice of the seat to move. After the last, make them all in seat order."""
    assert state._held_choices is not None
    waiting, made = state._held_choices
    if state.seat not in waiting:
        raise ValueError(f"seat {state.seat} is not choosing; call choose_together last in a move")
    waiting = tuple([seat for seat in waiting if seat != state.seat])
    made = dict(sorted([*made.items(), (state.seat, move)]))
    if waiting:
        state._held_choices, state.seat = Choices(waiting, made), waiting[0]
        return
    state._held_choices = None
    for seat, choice in made.items():
        if state.result is None:
            state.seat = seat
            if state._journal is not None:
                state._journal.events.append(_told("choice-revealed", state, notation, choice))
            state.apply(choice)


def move_event(state: "Rules[Any, Any]", notation: "Notation[Any, Any]", move: Any) -> Event:
    """The event for the move that is about to be made."""
    if state._held_choices is None:
        return _told("move", state, notation, move)
    own = {"seat": state.seat, "move": str(move), "does": f"chooses {move} in secret"}
    masked = {"seat": state.seat, "move": str(HIDDEN), "does": "chooses in secret"}
    return Event("move", own, masked, 1 << state.seat)


def legal_moves_of(state: "Rules[Any, Any]", seat: int) -> list[Any]:
    """What a seat may choose, or could when it chose: nothing changes before the reveal."""
    to_move, state.seat = state.seat, seat
    try:
        return state.legal_moves()
    finally:
        state.seat = to_move


def _told(kind: str, state: "Rules[Any, Any]", notation: "Notation[Any, Any]", move: Any) -> Event:
    def details(form: Any) -> dict[str, Any]:
        return {"seat": state.seat, "move": str(form), "does": notation.describe(state, form)}

    own, mask = details(move), notation.mask(state, move)
    return Event(kind, own, own if mask is move else details(mask), 1 << state.seat)
