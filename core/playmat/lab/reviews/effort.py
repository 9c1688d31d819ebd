"""Counting a review's work, in steps and never by the clock, so that it always comes out the same.

A step is about one move by a simple bot in an ordinary game.
"""

from collections.abc import Callable

from playmat.kernel import Game, state_of

_STEPS = {"random": 1, "greedy": 1, "beginner": 1.2, "casual": 1.8, "skilled": 3.5, "expert": 11}
_USUAL_CARDS, _USUAL_PLAYERS, _USUAL_CHOICE = 120, 4, 25
_MOST_JUDGED, _LISTED_PER_STEP = 40, 15
_GRACE = 15_000  # What a stage may take beyond its share, to come to any result at all.


class OutOfEffortError(Exception):
    """A stage cannot pay for something, even with its grace."""


class Budget:
    """The steps that are left in the present stage of a review."""

    def __init__(self, game: Game, steps: float, progress: Callable[[float], None]) -> None:
        cards = len(state_of(game).kernel.cards)
        self._size = max(1, cards / _USUAL_CARDS) * max(1, game.players / _USUAL_PLAYERS)
        self._size *= 2 if game.house_rules else 1
        self._steps, self._progress = steps, progress
        self._done = self._share = self._allowed = self.left = 0.0

    def begin(self, share: float, steps: float | None = None) -> None:
        """Begin a stage. It gets its ``share`` of the whole, unless given ``steps`` of its own."""
        self._done, self._share = self._done + self._share, share
        self._allowed = self.left = share * self._steps if steps is None else steps

    def spend(self, steps: float) -> None:
        """Pay for work before it is done."""
        if self.left - steps * self._size < -_GRACE:
            raise OutOfEffortError
        self.left -= steps * self._size

    def spend_on_moves(self, bot: str, choices: int, moves: float = 1) -> None:
        """A bot looks closely at only so many of its ``choices``, but all have to be listed."""
        judged = min(choices, _MOST_JUDGED)
        listing = (choices - judged) / _LISTED_PER_STEP / self._size
        self.spend(moves * (_STEPS[bot] * (1 + judged / _USUAL_CHOICE) + listing))

    def report(self) -> None:
        used = 1 - max(self.left, 0) / self._allowed if self._allowed else 1
        self._progress(min(self._done + self._share * used, 1.0))
