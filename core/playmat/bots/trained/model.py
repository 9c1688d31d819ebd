"""What a trained bot has learned, and how that weighs a decision."""

from collections import Counter
from dataclasses import dataclass
from math import asinh, log, tanh
from random import Random
from typing import Any, NamedTuple

import numpy as np

from playmat.bots.trained.features import Features, Reader
from playmat.bots.trained.layout import Layout
from playmat.bots.trained.network import Array, Block, Columns, Network
from playmat.kernel import Advice, Bot, Outline, Rules, View, checked_move

POSITION, SECRETS, MOVES = range(3)
"""The groups of features. Secrets are the hands that the mover cannot see."""

_MOST_MOVES = 32
_MOST_OF_A_KIND = 4  # Of the moves that a strong bot has ranked.
_HEAD_START = 3.0  # For the strong bot's own choice, in log-odds.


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


class Candidate(NamedTuple):
    move: Any
    outline: Outline
    advice: Advice | None = None
    """What the strong bot thinks of it."""


class Decision:
    """A view's candidate moves, with their features and their ``scores`` in log-odds."""

    def __init__(
        self, model: Model, layout: Layout, teacher: Bot[Any] | None, view: View[Any], rng: Random
    ) -> None:
        ranking = [] if teacher is None else teacher.rank(view, rng)
        self.candidates = _ranked(view, ranking, rng) if ranking else _some_moves(view, rng)
        self._model, self._reader = model, Reader(layout, view, rng)
        position = self._reader.position()
        rows = self._reader.moves({move: outline for move, outline, _ in self.candidates})
        self.priors = np.zeros(len(rows), np.float32)
        for best in ranking[:1]:
            position["the expert's score"] = (_squashed(best.score), tanh(best.score / 2))
            self._add_ranking(rows, best.score)
        self.unknown: list[list[Block]] = [[], [], []]
        """The features that the model has no columns for."""
        self.position, self.moves = self._matrix(POSITION, [position]), self._matrix(MOVES, rows)
        self.done = model.policy.forward([self.position, self.moves])
        self.scores: Array = self.done.output[:, 0] + self.priors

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

    def _add_ranking(self, rows: list[Features], best: float) -> None:
        places = Counter[str]()
        for number, (_, outline, advice) in enumerate(self.candidates):
            places[outline.kind] += 1
            behind = 0 if advice is None else _squashed(best - advice.score)
            numbers = not number, 1 / places[outline.kind], behind, advice is None
            rows[number]["the expert's ranking"] = numbers
            rows[number][f"the expert's ranking of {outline.kind}"] = numbers[:3]
            self.priors[number] = -log(places[outline.kind]) if number else _HEAD_START


def _squashed(score: float) -> float:
    return max(-8.0, min(8.0, asinh(score)))


def _some_moves(view: View[Any], rng: Random) -> list[Candidate]:
    """Every legal move; or, of very many, the shortest and some others."""
    moves = view.legal
    if len(moves) > _MOST_MOVES:
        moves, half = rng.sample(moves, len(moves)), _MOST_MOVES // 2
        moves = moves[:half] + sorted(moves[half:], key=lambda move: len(str(move)))[:half]
    return [Candidate(move, view.outline(move)) for move in moves]


def _ranked(view: View[Any], ranking: list[Advice], rng: Random) -> list[Candidate]:
    """The strong bot's best few moves of each kind, filled up with moves that it passed over."""
    advised = {_as_value(view, advice.move, rng): advice for advice in ranking}
    others = [move for move in view.legal if move not in advised]
    candidates, kinds = [], Counter[str]()
    for move in [*advised, *rng.sample(others, min(len(others), _MOST_MOVES))]:
        outline = view.outline(move)
        kinds[outline.kind] += 1
        if kinds[outline.kind] <= _MOST_OF_A_KIND:
            candidates.append(Candidate(move, outline, advised.get(move)))
    return candidates


def _as_value(view: View[Any], move: Any, rng: Random) -> Any:
    """A bot may give a move as its text."""
    return move if move in view.legal else checked_move(view.sample(rng), move)
