"""Effects that change whose turn it is."""

from typing import Any

from playmat.house_rules.effects.registry import checked_seat, effect
from playmat.house_rules.effects.story import announce, tell
from playmat.house_rules.expressions import Scope
from playmat.house_rules.mistakes import CannotError

TURN_EFFECTS = frozenset(["skip", "reverse", "next_turn", "end_turn"])


@effect("SEAT")
def skip(scope: Scope, seat: int) -> None:
    """That seat loses its next turn."""
    _change_order(scope, skips=(*scope.state.kernel.order.skips, checked_seat(scope, seat)))
    tell(scope, "rule-skip", owner=seat)


@effect("")
def reverse(scope: Scope) -> None:
    """Play goes the other way."""
    _change_order(scope, direction=-scope.state.kernel.order.direction)
    tell(scope, "rule-reverse")


@effect("SEAT")
def next_turn(scope: Scope, seat: int) -> None:
    """That seat has the next turn, even if it is this one."""
    _change_order(scope, next_seat=checked_seat(scope, seat))
    tell(scope, "rule-next-turn", owner=seat)


@effect("")
def end_turn(scope: Scope) -> None:
    """The turn ends by the game's own rules, once the other rules and any replies are done."""
    _change_order(scope)
    scope.ledger.turn_to_end = scope.state.turn
    announce(scope)


def _change_order(scope: Scope, **changes: Any) -> None:
    if scope.turn != scope.state.turn:
        raise CannotError("the turn has been handed on already; write before: and the kind of move")
    scope.ledger.touch()
    kernel = scope.state.kernel
    kernel.order = kernel.order._replace(**changes)
