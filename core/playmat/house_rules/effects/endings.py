"""Effects that end the game."""

from collections.abc import Iterable
from typing import Any

from playmat.house_rules.effects.registry import checked_seat, effect
from playmat.house_rules.effects.story import announce
from playmat.house_rules.expressions import Scope
from playmat.kernel import best_seats, whole_teams

ENDING = "house-rule"


@effect("SEATS")
def win(scope: Scope, seats: Any) -> None:
    """Ends the game, with these seats and their teams as its winners."""
    winners = {checked_seat(scope, seat) for seat in (seats if type(seats) is list else [seats])}
    if len(whole_teams(winners, scope.ledger.teams)) > len(winners):
        scope.ledger.count(scope.rule, "widened")
    _end(scope, winners)


@effect("")
def lose(scope: Scope) -> None:
    """Ends the game, with no winner."""
    _end(scope, ())


@effect("")
def finish(scope: Scope) -> None:
    """Ends the game, and leaves it to the scores and any win rule to decide it."""
    scores, lower_is_better = _scores(scope), scope.vocabulary.spec.lower_is_better
    best = best_seats(scores, lower_is_better=lower_is_better) if scores else ()
    _end(scope, best if len(scope.ledger.teams) > 1 else ())


def _scores(scope: Scope) -> list[int] | None:
    scores = scope.vocabulary.game.scores
    return None if scores is None else list(scores(scope.state))


def _end(scope: Scope, winners: Iterable[int]) -> None:
    announce(scope)
    reason = f"by the house rule: {scope.ledger.acting}"
    scope.state.finish(ENDING, reason, winners=winners, scores=_scores(scope))
