"""Two ways to look for a winning line of play: trying them all, and improving on a bot's."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from random import Random
from typing import Any, NamedTuple

from playmat.bots import shuffles_in, worth
from playmat.errors import PlaymatError
from playmat.kernel import Bot, Game, checked_move, state_of

_STEPS_PER_TRIED_MOVE, _STEPS_PER_FORCED_MOVE, _STEPS_PER_RANKING = 0.125, 0.25, 4
_PATIENCE = 40  # After so many changes that gain nothing, the next is kept even if it loses.


class Step(NamedTuple):
    """A position, and the move that a line makes there."""

    game: Game
    move: Any


Line = list[Step]


class GaveUpError(Exception):
    """A search has run out of steps."""


class Search:
    """A step is one move by the bot. A search ends once it has taken ``limit`` steps in all."""

    def __init__(self, bot: Bot[Any], progress: Callable[[float], None]) -> None:
        self._bot, self._progress, self._rng = bot, progress, Random(0)
        self.steps = self.limit = 0.0
        self.met_chance = False
        """Whether trying every line has led to a shuffle or a roll."""

    def try_all(self, start: Game, moves: list[Any]) -> Line | None:
        """A win that begins with one of these moves. None shows that there is none."""
        line, untried = Line(), [(start, iter(moves))]
        while untried:
            game, moves_left = untried.pop()
            for move in moves_left:
                self._spend(_STEPS_PER_TRIED_MOVE)
                line[len(untried) :] = [Step(game, move)]
                after = _after(game, move)
                self.met_chance |= shuffles_in(after) != shuffles_in(game)
                if is_won(after):
                    return line
                untried += [(game, moves_left), (after, iter(after.legal_moves()))]
                break
        return None

    def improve(self, start: Game) -> Line | None:
        """Change one move of the bot's line, play on, and keep the better line, until one wins.

        The better line has the better score, or else lasts longer.
        """
        best, record, failures = Line(), (-inf, 0), 0
        with suppress(GaveUpError):
            while True:
                self._progress(self.steps)
                with suppress(PlaymatError):  # A house rule may fail in one line.
                    line = self._changed(best)
                    end = _after(*line[-1]) if line else start
                    while end.result is None:
                        line.append(Step(end, self._choice(end)))
                        end = _after(*line[-1])
                    if is_won(end):
                        return line
                    lead = worth(end, 1).lead
                    merit = -inf if lead is None else lead, state_of(end).turn
                    failures = 0 if merit > record else failures + 1
                    if merit >= record or failures > _PATIENCE:
                        best, record, failures = line, merit, failures % (_PATIENCE + 1)
        return None

    def _choice(self, game: Game) -> Any:
        legal = game.legal_moves()
        self._spend(1 if legal[1:] else _STEPS_PER_FORCED_MOVE)
        if len(legal) == 1:
            return legal[0]
        return checked_move(game, self._bot.choose(game.view(game.seat), self._rng))

    def _changed(self, line: Line) -> Line:
        """The line up to some choice, and there another move, mostly one that the bot likes."""
        self._spend(_STEPS_PER_RANKING)
        choices = [at for at, step in enumerate(line) if len(step.game.legal_moves()) > 1]
        if not choices:
            return []
        game, made = line[at := self._rng.choice(choices)]
        legal = game.legal_moves()
        ranking = self._bot.rank(game.view(game.seat), self._rng)
        ranked = [checked_move(game, advice.move) for advice in ranking]
        self._rng.shuffle(legal)
        others = [move for move in dict.fromkeys(ranked + legal) if move != made]
        other = others[int(self._rng.expovariate(1)) % len(others)]
        return [*line[:at], Step(game, other)]

    def _spend(self, steps: float) -> None:
        if self.steps + steps > self.limit:
            raise GaveUpError
        self.steps += steps


def is_won(game: Game) -> bool:
    return game.result is not None and game.result.decided and bool(game.result.winners)


def _after(game: Game, move: Any) -> Game:
    after = game.copy()
    after.play(move)
    return after
