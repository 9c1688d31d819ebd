"""Games in which a bot tries its moves by their odds, and keeps a record to learn from."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from playmat.bots import Array, Block, Trained
from playmat.kernel import Bot, Game, Result, Setup, Shuffler, View, state_of
from playmat.session import Lineup

EACH_MOVE = 3  # In a record's rows, it follows those that the critic reads.
_MOST_MOVES = 2_000  # A game that takes more is stopped, and counts as won by nobody.


class Record(NamedTuple):
    """One game. Most arrays have a row for each decision."""

    rows: list[Array]
    """The features of the positions, of the hidden hands, of the usual move, and of each move."""
    seats: Array
    counts: Array
    """How many moves each decision had."""
    chosen: Array
    shares: Array
    """How likely each chosen move was."""
    decisions: int
    """How many the game had. Under an expert, only some of them have rows."""
    result: Result | None
    face_down: int
    """How many cards nobody had seen at the end."""


class Batch(NamedTuple):
    records: list[Record]
    unknown: list[Counter[Block]]
    """How often each feature came up that the model has no columns for."""

    @classmethod
    def empty(cls) -> "Batch":
        return cls([], [Counter() for _ in range(EACH_MOVE)])


class Recorder(Bot[Any]):
    """Chooses by the odds that a bot's network gives, for all the seats of one game."""

    def __init__(self, bot: Trained, game: Game, batch: Batch) -> None:
        self._bot, self._game, self._unknown = bot, game, batch.unknown
        self._steps: list[tuple[Any, ...]] = []
        self.decisions = 0

    def choose(self, view: View[Any], rng: Random) -> Any:
        if len(view.legal) == 1:
            return view.legal[0]
        decision = self._bot.decide(view, rng)
        shares = decision.shares()
        [chosen] = rng.choices(range(len(shares)), shares)
        rows = decision.critic_rows(state_of(self._game))
        self._steps.append((*rows, decision.moves, view.you, len(shares), chosen, shares[chosen]))
        self.decisions += 1
        for counter, blocks in zip(self._unknown, decision.unknown, strict=True):
            if blocks:
                counter.update(blocks)
        return decision.candidates[chosen]

    def record(self) -> Record:
        *rows, seats, counts, chosen, shares = list(zip(*self._steps, strict=True)) or [()] * 4
        return Record(
            list(map(np.concatenate, rows)),
            np.array(seats),
            np.array(counts),
            np.array(chosen),
            np.array(shares, np.float32),
            self.decisions,
            self._game.result,
            sum(len(zone) for zone in state_of(self._game).kernel.zones if zone.is_face_down),
        )


def play_batch(setup: Setup, bot: Trained, decisions: int, seed: str) -> Batch:
    """Whole games, until they have had so many decisions. A game with none counts as one."""
    batch, rng = Batch.empty(), Random(seed)
    while decisions > 0:
        game = Game(setup, setup.deal(Shuffler(rng.getrandbits(63))))
        recorder = Recorder(bot, game, batch)
        play_game(game, [recorder])
        decisions -= recorder.decisions or 1
        batch.records.append(recorder.record())
    return batch


def play_game(game: Game, bots: Sequence[Bot[Any]]) -> None:
    lineup = Lineup(game, bots)
    while game.moves < _MOST_MOVES and lineup.step():
        pass
