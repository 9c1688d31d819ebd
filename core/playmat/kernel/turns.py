"""Whose turn is next, where house rules may reverse play, skip a seat or name one."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playmat.kernel.rules import Rules


def neighbour(state: "Rules[Any, Any]", seat: int, way: int = 1) -> int:
    """The next seat that is not out, in the direction of play or with -1 against it."""
    referee = state.kernel.referee
    around = [state.seat_after(seat, way * steps) for steps in state.seats]
    return next((s for s in around if referee is None or not referee.is_out(s)), around[0])


def seat_for_turn(state: "Rules[Any, Any]", seat: int | None) -> int:
    """Who takes the turn that the game would give to ``seat``, or else to the next."""
    kernel = state.kernel
    if (promised := kernel.order.next_seat) is not None:
        kernel.order = kernel.order._replace(next_seat=None)
        if kernel.referee is None or not kernel.referee.is_out(promised):
            return promised
    seat = seat or state.seat_after(state.active)
    while state.loses_turn(seat):
        seat = neighbour(state, seat)
    return seat
