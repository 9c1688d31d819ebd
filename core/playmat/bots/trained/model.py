"""What a trained bot has learned, and how that weighs a decision."""

from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from playmat.bots.trained.features import Reader
from playmat.bots.trained.layout import Layout
from playmat.bots.trained.network import Array, Block, Columns, Features, Network
from playmat.kernel import Rules, View

POSITION, SECRETS, MOVES = range(3)
"""The groups of features. Secrets are the hands that the mover cannot see."""

_MOST_MOVES = 32


@dataclass
class Model:
    """The ``policy`` scores moves from a view. The ``critic`` judges a position with open hands.

    The critic's outputs are each seat's reward and then its chance to win, the mover's first.
    """

    columns: list[Columns]
    """For each group of features."""
    policy: Network
    critic: Network

    @classmethod
    def new(cls, players: int, rng: np.random.Generator) -> "Model":
        return cls([Columns()] * 3, Network.new(2, 1, rng), Network.new(3, 2 * players, rng))


class Decision:
    """A view's candidate moves, with their features and their ``scores`` in log-odds."""

    def __init__(self, model: Model, layout: Layout, view: View[Any], rng: Random) -> None:
        self.candidates = _some_moves(view, rng)
        self._model, self._reader = model, Reader(layout, view, rng)
        position = self._reader.position()
        rows = self._reader.moves({move: view.outline(move) for move in self.candidates})
        self.unknown: list[list[Block]] = [[], [], []]
        """The features that the model has no columns for."""
        self.position, self.moves = self._matrix(POSITION, [position]), self._matrix(MOVES, rows)
        self.done = model.policy.forward([self.position, self.moves])
        self.scores: Array = self.done.output[:, 0]

    def critic_rows(self, state: Rules[Any, Any]) -> list[Array]:
        """What the critic reads, given the true state or a guess at it.

        The usual move shows it the chances that the mover has, which an earlier move may have made.
        """
        usual = np.array([self.shares()], np.float32) @ self.moves
        return [self.position, self._matrix(SECRETS, [self._reader.secrets(state)]), usual]

    def _matrix(self, group: int, rows: list[Features]) -> Array:
        return self._model.columns[group].matrix(rows, self.unknown[group])

    def shares(self, temperature: float = 1) -> list[float]:
        """How likely each move is to be made."""
        odds = np.exp((self.scores - self.scores.max()) / temperature)
        return list((odds / odds.sum()).tolist())


def _some_moves(view: View[Any], rng: Random) -> list[Any]:
    """Every legal move; or, of very many, the shortest and some others."""
    moves = view.legal
    if len(moves) > _MOST_MOVES:
        moves, half = rng.sample(moves, len(moves)), _MOST_MOVES // 2
        moves = moves[:half] + sorted(moves[half:], key=lambda move: len(str(move)))[:half]
    return moves
