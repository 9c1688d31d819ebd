"""Playing a guessed game on, with a stand-in for each seat."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from playmat.bots import evaluation, evaluator, make_bot, worth
from playmat.kernel import Game, View, setup_of
from playmat.lab.reviews.effort import Budget
from playmat.session import Lineup

_STEPS_PER_GUESS = 4
_STEPS_PER_ESTIMATE, _STEPS_PER_TRAINED_ESTIMATE = 3, 15


class StandIns:
    """The stand-ins talk as they would in a real game. Their luck comes from the guess's seed."""

    def __init__(self, game: Game, levels: Sequence[str], budget: Budget) -> None:
        self.levels, self.budget = levels, budget
        self._bots = [make_bot(game.spec, level) for level in levels]
        self._rng, self._evaluate = Random(0), estimator(game)
        self.can_estimate = self._evaluate is not None

    def guess(self, view: View[Any]) -> Game:
        self.budget.spend(_STEPS_PER_GUESS)
        return view.sample(self._rng)

    def moves(self, game: Game) -> Iterator[int]:
        """Play to the end, and give the seat to move before each move."""
        lineup = Lineup(game, self._bots)
        while (seat := game.seat) is not None:
            yield seat
            self.budget.spend_on_moves(self.levels[seat - 1], len(game.legal_moves()))
            lineup.step()

    def estimate(self, view: View[Any]) -> float:
        """A quick estimate of the viewer's chance."""
        assert self._evaluate is not None
        steps = _STEPS_PER_ESTIMATE if self._evaluate is evaluation else _STEPS_PER_TRAINED_ESTIMATE
        self.budget.spend_on_moves("greedy", len(view.legal), steps)
        return self._evaluate(view)


def estimator(game: Game) -> Callable[[View[Any]], float] | None:
    """The game's own, unless house rules change the goal or the teams; or else a trained bot's."""
    setup = setup_of(game)
    has_goals = bool(setup.house_rules and setup.house_rules.goals)
    has_teams = setup.teams != setup._replace(house_rules=None).teams
    return evaluator(setup, must_know_rules=has_goals or has_teams)


def win_of(game: Game, seat: int) -> float:
    """1 for a winner and 0 for a loser. A game that nobody won or lost counts as a draw."""
    if game.result is not None and game.result.decided:
        return float(seat in game.result.winners)
    return worth(game, seat).win
