"""The one loop that makes a move.

list     the game's moves, plus those allowed, less those forbidden, plus the new ones
make     ``before`` rules; the move, which may hand the turn on; ``when`` rules
settle   events and replies; a new round and its rules; who is stuck; the scores

The referee applies the house rules. A game without any has none, and its ``apply`` is all.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from playmat.kernel.choices import hold, reveal
from playmat.kernel.parts import USUAL_ORDER, Referee
from playmat.kernel.result import whole_teams

if TYPE_CHECKING:
    from playmat.kernel.rules import Rules
    from playmat.kernel.spec import Setup

TURN, ROUND_END = "turn", "round-end"
"""The events that the kernel itself tells the referee of."""

STUMBLES = (LookupError, ValueError, StopIteration)
"""What a game's code raises when a rule has taken away something that it counts on."""


def legal_moves_of(state: "Rules[Any, Any]", seat: int) -> list[Any]:
    """What one of several seats may choose, or could: nothing changes before the reveal."""
    to_move, state.seat = state.seat, seat
    try:
        return state.allowed_moves()
    finally:
        state.seat = to_move


def make_move(state: "Rules[Any, Any]", move: Any, setup: "Setup | None" = None) -> None:
    """Make a legal move. A secret choice waits for the last, and then all are made in order."""
    referee = state.kernel.referee
    moves: Iterable[Any]
    if state.kernel.choices is None:
        moves = (move,)
    elif choices := hold(state, move):
        moves = reveal(state, choices, setup)
    else:
        return
    if referee is None:
        for move in moves:
            state.apply(move)
        return
    try:
        for move in moves:
            is_new = referee.before_move(move)
            if is_new and state.result is None:
                referee.make_new_move()
            elif state.result is None:
                state.apply(move)
            referee.after_move()
        _settle(state, referee)
    except STUMBLES as error:
        referee.blame(error)
        raise


def deal(state: "Rules[Any, Any]", referee: Referee) -> None:
    """Set up a game that has house rules."""
    try:
        referee.begin()
        state.setup()
        referee.after_deal()
        _settle(state, referee)
    except STUMBLES as error:
        referee.blame(error)
        raise


def settle(state: "Rules[Any, Any]") -> None:
    """Let any house rules look at a position that no move has led to."""
    if (referee := state.kernel.referee) is not None:
        referee.begin()
        _settle(state, referee)


def _settle(state: "Rules[Any, Any]", referee: Referee) -> None:
    """Go on until a seat has a decision to make, or the game has its final result."""
    kernel = state.kernel
    while not referee.follow_events() and state.result is None:
        if kernel.after_round is not None:
            go_on, kernel.after_round = getattr(state, kernel.after_round), None
            kernel.order = USUAL_ORDER._replace(next_seat=kernel.order.next_seat)
            go_on()
        elif not referee.look_again():
            break
    referee.find_moves()
    result = state.result
    if result is not None and (result.winners or referee.book.changes_goal) and result.decided:
        winners = whole_teams(result.winners, referee.book.teams)
        state.result = referee.judge(result._replace(winners=winners))
