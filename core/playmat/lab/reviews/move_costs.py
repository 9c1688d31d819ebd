"""What one move is worth beside another, from playing both in the same guesses."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

from playmat.bots import LONGEST_ROUND, Worth, is_team
from playmat.errors import PlaymatError
from playmat.kernel import Game, state_of
from playmat.lab.reviews.chances import Forecast
from playmat.lab.reviews.decisions import Adviser, Decision, quick_bots
from playmat.lab.reviews.effort import OutOfEffortError
from playmat.lab.reviews.stand_ins import StandIns
from playmat.lab.statistics import Estimate, paired_difference

_FEWEST_GUESSES, _MOST_GUESSES = 6, 100_000
_LONGEST_TURN = 8


@dataclass
class Pair:
    """Two moves at one decision, of which the adviser prefers the second."""

    decision: Decision
    worse: Any
    better: Any
    ends: list[tuple[Worth, Worth]] = field(default_factory=list)
    """What each guess at the hidden cards came to after the one move, and after the other."""
    follow_ups: dict[Any, Any] = field(default_factory=dict)
    """The adviser's further moves in the same turn, which most guesses share."""

    def difference(self, measure: str) -> Estimate:
        def value(end: Worth) -> float:
            return end.win if measure == "wins" else end.lead or 0

        return paired_difference((value(a), value(b)) for a, b in self.ends) or Estimate(0, 0, 0)

    @property
    def is_measured(self) -> bool:
        return len(self.ends) >= 2

    @property
    def win_rates(self) -> tuple[float, float]:
        worse, better = (sum(end.win for end in ends) for ends in zip(*self.ends, strict=True))
        return worse / len(self.ends), better / len(self.ends)


class MoveComparer:
    def __init__(
        self, game: Game, adviser: Adviser, stand_ins: StandIns, forecast: Forecast, measure: str
    ) -> None:
        self._adviser, self._stand_ins, self._forecast = adviser, stand_ins, forecast
        self._plain = StandIns(game, quick_bots(game)[:1] * game.players, stand_ins.budget)
        self.measure = measure
        """It becomes ``wins`` once any playout ends without a score."""

    def screen(self, pairs: list[Pair], keep: int, share: float) -> list[Pair]:
        """Drop the closer half, round after round, until ``keep`` are left.

        The first pair, which the adviser rates worst, stays: a few guesses could lose it by chance.
        """
        rounds, pairs = (max(len(pairs) - 1, 0) // keep).bit_length(), pairs.copy()
        for _ in range(rounds):
            self.compare(pairs, share / rounds)
            pairs[1:] = sorted(pairs[1:], key=lambda pair: -pair.difference(self.measure).value)
            pairs = pairs[: max((len(pairs) + 1) // 2, keep)]
        return pairs

    def compare(self, pairs: Sequence[Pair], share: float) -> None:
        """Give each pair one guess after another, until this share of the effort is spent."""
        budget = self._stand_ins.budget
        budget.begin(share)
        with suppress(OutOfEffortError):
            for guesses in range(_MOST_GUESSES if pairs else 0):
                if budget.left <= 0 and guesses >= _FEWEST_GUESSES:
                    break
                for pair in pairs:
                    with suppress(PlaymatError):  # A house rule may fail in one guess.
                        self._try(pair)
                budget.report()

    def _try(self, pair: Pair) -> None:
        guess = self._stand_ins.guess(pair.decision.view)
        worse, better = (
            self._worth(pair, guess.copy(), move) for move in (pair.worse, pair.better)
        )
        pair.ends.append((worse, better))
        if worse.lead is None or better.lead is None:
            self.measure = "wins"

    def _worth(self, pair: Pair, game: Game, move: Any) -> Worth:
        """The table plays a round, and then the forecast judges, or else the game is played out.

        Rivals play it out as the plainest bot. Their levels would allow too few guesses, and
        matter less than a team's does, since someone wins however badly all play.
        """
        view, estimates = pair.decision.view, self._forecast.estimates
        self._finish_turn(pair, game, move)
        last_turn, last_move = view.state.turn + game.players, game.moves + LONGEST_ROUND
        for _ in self._stand_ins.moves(game):
            if state_of(game).turn >= last_turn or game.moves >= last_move:
                break
        if not estimates:
            for _ in (self._stand_ins if is_team(game) else self._plain).moves(game):
                pass
        return self._forecast.worth(game, view.state.seat, view.moves + 2 * game.players)

    def _finish_turn(self, pair: Pair, game: Game, move: Any) -> None:
        """The adviser finishes the seat's turn, since a weaker bot could spoil what it began."""
        then, path, budget = pair.decision.view.state, [move], self._stand_ins.budget
        budget.spend_on_moves("greedy", len(pair.decision.view.legal))
        game.play(move)
        while game.seat == then.seat and state_of(game).turn == then.turn:
            if self._adviser.searches or len(path) == _LONGEST_TURN:
                break
            view = game.view(game.seat)
            known = (*path, *map(tuple, view.zones.values()))
            budget.spend_on_moves(
                "greedy" if known in pair.follow_ups else "expert", len(view.legal)
            )
            if known not in pair.follow_ups:
                pair.follow_ups[known] = self._adviser.bot.choose(view, Random(view.moves))
            path.append(pair.follow_ups[known])
            game.play(path[-1])
