"""Fits the quick evaluations of The Game and its two relatives, by logistic regression."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import playmat
from playmat_face_to_face.bots import evaluation as face_to_face
from playmat_quick_and_easy.bots import evaluation as quick_and_easy
from playmat_the_game.bots import evaluation as the_game
from training.student import Array

_SHARE_OF_TURNS = 0.4
_SLIPS = 0.008  # A few random moves show it the bad positions that a search has to avoid.
_NEAR_MISS = 0.3  # A loss counts as this share of a win for each card left, which steadies the fit.
_TRACE = 0.85
_REFITS = 30


def logistic_fit(inputs: Array, chances: Array) -> Array:
    """With a slight pull of each weight towards 0."""

    def loss(weights: Array) -> tuple[float, Array]:
        odds = inputs @ weights
        value = np.logaddexp(0, odds).sum() - chances @ odds + weights @ weights / 2
        return value, (expit(odds) - chances) @ inputs + weights

    weights: Array = minimize(loss, np.zeros(inputs.shape[1]), jac=True).x
    return weights


def _turns(name: str, measures: Callable[[Any], Any], games: int) -> Iterator[tuple[Any, bool]]:
    """The measures as some of ``greedy``'s turns begin, each with whether that seat won."""
    rng, greedy = Random(0), playmat.make_bot(name, "greedy")
    for seed in range(games):
        game, seen, turn = playmat.new_game(name, 2, seed=seed), [], 0
        while game.result is None:
            view = game.view(game.seat)
            if view.state.turn > turn and rng.random() < _SHARE_OF_TURNS:
                seat = rng.choice([view.state.seat, view.state.seat, 1, 2])
                seen.append((seat, measures(game.view(seat))))
            turn = view.state.turn
            game.play(greedy.choose(view, rng))
        yield from ((values, seat in game.result.winners) for seat, values in seen)


def _fit_relative(name: str, measures: Callable[[Any], Any], games: int) -> Array:
    columns = zip(*_turns(name, measures, games), strict=True)
    return logistic_fit(*(np.array(column, float) for column in columns)).round(2)


def _skilled_game(seed: int) -> tuple[list[tuple[float, ...]], float]:
    """The features of some of its positions, and how it ended."""
    game, rng = playmat.new_game("the-game", (2, 3, 2, 4)[seed % 4], seed=seed), Random(seed)
    bot, rows = playmat.make_bot("the-game", "skilled"), []
    while game.seat is not None:
        view = game.view(game.seat)
        if rng.random() < 0.3:
            rows.append(the_game.features(view if rng.random() < 0.6 else game.view(1)))
        game.play(rng.choice(view.legal) if rng.random() < _SLIPS else bot.choose(view, rng))
    assert game.result is not None and game.result.scores is not None
    return rows, _NEAR_MISS ** game.result.scores[0]


def _fit_the_game(count: int) -> Array:
    """First to the outcomes, and then again and again to its own later estimates: TD(lambda)."""
    games = [_skilled_game(seed) for seed in range(count)]
    inputs = np.array([row for rows, _ in games for row in rows])
    weights = logistic_fit(inputs, np.array([end for rows, end in games for _ in rows]))
    for _ in range(_REFITS):
        later, returns = expit(inputs @ weights).tolist(), []
        for rows, target in reversed(games):
            for _ in rows:
                returns.append(target)
                target += (1 - _TRACE) * (later.pop() - target)
        weights = logistic_fit(inputs, np.array(returns[::-1]))
    return weights.round(3)


if __name__ == "__main__":
    for name, fitted in (
        ("the-game", _fit_the_game(900)),
        ("face-to-face", _fit_relative("face-to-face", face_to_face.measures, 800)),
        ("quick-and-easy", _fit_relative("quick-and-easy", quick_and_easy.measures, 3000)),
    ):
        print(name, "WEIGHTS =", tuple(fitted.tolist()))
