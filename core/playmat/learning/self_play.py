"""Games in which a bot tries its moves by their odds, and keeps a record to learn from."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

import numpy as np

from playmat.bots import Array, Block, Model, Trained
from playmat.kernel import Bot, Game, Result, Setup, Shuffler, View, state_of
from playmat.session import Lineup

EACH_MOVE = 3  # In a record's rows, it follows those that the critic reads.
_MOST_DECISIONS = 1_500  # A game that takes more is stopped, and counts as won by nobody.


class Record(NamedTuple):
    """One game. Most arrays have a row for each decision."""

    rows: list[Array]
    """The features of the positions, of the hidden hands, of the usual move, and of each move."""
    seats: Array
    counts: Array
    """How many moves each decision had. Their features and ``priors`` have a row for each."""
    priors: Array
    chosen: Array
    shares: Array
    """How likely each chosen move was."""
    result: Result | None
    face_down: int
    """How many cards nobody had seen at the end."""


class Batch(NamedTuple):
    records: list[Record]
    unknown: list[Counter[Block]]
    """How often each feature came up that the model has no columns for."""


class _Student(Bot[Any]):
    def __init__(self, bot: Trained, model: Model, game: Game, batch: Batch) -> None:
        self._bot, self._model, self._game, self._unknown = bot, model, game, batch.unknown
        self.steps: list[tuple[Any, ...]] = []

    def choose(self, view: View[Any], rng: Random) -> Any:
        if len(view.legal) == 1:
            return view.legal[0]
        decision = self._bot.decide(self._model, view, rng)
        shares = decision.shares()
        [chosen] = rng.choices(range(len(shares)), shares)
        rows = decision.critic_rows(state_of(self._game))
        self.steps.append(
            (*rows, decision.moves, decision.priors, view.you, chosen, shares[chosen])
        )
        for counter, blocks in zip(self._unknown, decision.unknown, strict=True):
            if blocks:
                counter.update(blocks)
        return decision.candidates[chosen].move

    def speak(self, view: View[Any]) -> Iterable[str]:
        return self._bot.speak(view)


def play_batch(setup: Setup, bot: Trained, model: Model, decisions: int, seed: str) -> Batch:
    """Whole games, until they have had so many decisions. A game with none counts as one."""
    batch, rng = Batch([], [Counter() for _ in model.columns]), Random(seed)
    while decisions > 0:
        game = Game(setup, setup.deal(Shuffler(rng.getrandbits(63))))
        student = _Student(bot, model, game, batch)
        lineup = Lineup(game, [student])
        while len(student.steps) < _MOST_DECISIONS and lineup.step():
            pass
        decisions -= len(student.steps) or 1
        if student.steps:
            batch.records.append(_record(student.steps, game))
    return batch


def _record(steps: list[tuple[Any, ...]], game: Game) -> Record:
    *rows, priors, seats, chosen, shares = zip(*steps, strict=True)
    return Record(
        list(map(np.concatenate, rows)),
        np.array(seats),
        np.array(list(map(len, priors))),
        np.concatenate(priors),
        np.array(chosen),
        np.array(shares, np.float32),
        game.result,
        sum(len(zone) for zone in state_of(game).kernel.zones if zone.is_face_down),
    )
