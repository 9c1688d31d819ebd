"""Choices that several seats make at once, held in secret until the last is in."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from playmat.kernel.cards import HIDDEN
from playmat.kernel.events import Event
from playmat.kernel.parts import Choices

if TYPE_CHECKING:
    from playmat.kernel.notation import Notation
    from playmat.kernel.rules import Rules
    from playmat.kernel.spec import Setup


def seen_by(choices: Choices, viewer: int) -> Choices:
    made = {seat: move if seat == viewer else HIDDEN for seat, move in choices.made.items()}
    return Choices(choices.waiting, made)


def seats_to_move(state: "Rules[Any, Any]") -> tuple[int, ...]:
    if state.result is not None:
        return ()
    return (state.seat,) if state.kernel.choices is None else state.kernel.choices.waiting


def hold(state: "Rules[Any, Any]", move: Any) -> dict[int, Any]:
    """Keep the choice of the seat to move. After the last, return them all in seat order."""
    assert state.kernel.choices is not None
    waiting, made = state.kernel.choices
    if state.seat not in waiting:
        raise ValueError(f"seat {state.seat} is not choosing; call choose_together last in a move")
    waiting = tuple([seat for seat in waiting if seat != state.seat])
    made = dict(sorted([*made.items(), (state.seat, move)]))
    if waiting:
        state.kernel.choices, state.seat = Choices(waiting, made), waiting[0]
        return {}
    state.kernel.choices = None
    return made


def reveal(state: "Rules[Any, Any]", made: dict[int, Any], setup: "Setup | None") -> Iterator[Any]:
    """Each choice in turn, with its seat to move, until the game is over."""
    kernel = state.kernel
    if kernel.referee is not None:
        kernel.referee.read_answers(made)
    for seat, move in made.items():
        if state.result is None:
            state.seat = seat
            if setup is not None and kernel.journal is not None:
                event = move_event(state, setup.notation, move, "choice-revealed")
                kernel.journal.events.append(event)
            yield move


def move_event(
    state: "Rules[Any, Any]", notation: "Notation[Any, Any]", move: Any, kind: str = "move"
) -> Event:
    """The event for the move that is about to be made."""

    def details(form: Any) -> dict[str, Any]:
        return {"seat": state.seat, "move": str(form), "does": notation.describe(state, form)}

    if kind == "move" and state.kernel.choices is not None:
        own = {"seat": state.seat, "move": str(move), "does": f"chooses {move} in secret"}
        masked = {"seat": state.seat, "move": str(HIDDEN), "does": "chooses in secret"}
        return Event(kind, own, masked, 1 << state.seat)
    own, mask = details(move), notation.mask(state, move)
    return Event(kind, own, own if mask is move else details(mask), 1 << state.seat)
