"""Playing a guessed game on, with a stand-in for each seat."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from playmat.bots import evaluation, make_bot, worth
from playmat.kernel import Game, GameSpec, View
from playmat.lab.reviews.effort import Effort
from playmat.session import Lineup

_STEPS_PER_GUESS = 4
_STEPS_PER_ESTIMATE = 3


class StandIns:
    """The stand-ins talk as they would in a real game. Their luck comes from the guess's seed."""

    def __init__(self, spec: GameSpec, levels: Sequence[str], work: Effort) -> None:
        self.spec, self.levels, self.work = spec, levels, work
        self._bots = [make_bot(spec, level) for level in levels]
        self._rng = Random(0)

    def guess(self, view: View[Any]) -> Game:
        self.work.spend(_STEPS_PER_GUESS)
        return view.sample(self._rng)

    def moves(self, game: Game) -> Iterator[int]:
        """Play to the end, and give the seat to move before each move."""
        lineup = Lineup(game, self._bots)
        while (seat := game.seat) is not None:
            yield seat
            self.work.spend_on_moves(self.levels[seat - 1], len(game.legal_moves()))
            lineup.step()

    def estimate(self, view: View[Any]) -> float:
        """The game's own estimate of the viewer's chance."""
        self.work.spend_on_moves("greedy", len(view.legal), _STEPS_PER_ESTIMATE)
        return evaluation(view)


def win_of(game: Game, seat: int) -> float:
    """1 for a winner and 0 for a loser. A game that nobody won or lost counts as a draw."""
    if game.result is not None and game.result.decided:
        return float(seat in game.result.winners)
    return worth(game, seat).win
