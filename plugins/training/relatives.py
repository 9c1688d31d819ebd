"""Fits the evaluations of Face to Face and Quick & Easy, by logistic regression on greedy's games.

cd plugins && python -m training.relatives
"""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any

import numpy as np

import playmat
from playmat_face_to_face.bots import evaluation as face_to_face
from playmat_quick_and_easy.bots import evaluation as quick_and_easy

RIDGE = 1.0
SHARE_OF_TURNS = 0.4


def examples(name: str, measures: Callable[[Any], Any], games: int) -> Iterator[tuple[Any, bool]]:
    """The measures as some turns begin, each with whether that seat went on to win."""
    rng, greedy = Random(0), playmat.make_bot(name, "greedy")
    for seed in range(games):
        game, seen, turn = playmat.new_game(name, 2, seed=seed), [], 0
        while game.result is None:
            view = game.view(game.seat)
            if view.state.turn > turn and rng.random() < SHARE_OF_TURNS:
                seat = rng.choice([view.state.seat, view.state.seat, 1, 2])
                seen.append((seat, measures(game.view(seat))))
            turn = view.state.turn
            game.play(greedy.choose(view, rng))
        yield from ((values, seat in game.result.winners) for seat, values in seen)


def fit(rows: Iterable[tuple[Any, bool]]) -> tuple[float, ...]:
    x, won = (np.array(column, float) for column in zip(*rows, strict=True))
    weights = np.zeros(x.shape[1])
    for _ in range(12):
        chance = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * chance * (1 - chance)) @ x + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, x.T @ (won - chance) - RIDGE * weights)
    return tuple(weights.round(2).tolist())


if __name__ == "__main__":
    for name, module, games in (
        ("face-to-face", face_to_face, 800),
        ("quick-and-easy", quick_and_easy, 3000),
    ):
        print(name, "WEIGHTS =", fit(examples(name, module.measures, games)))
