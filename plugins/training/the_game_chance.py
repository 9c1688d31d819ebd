"""Fit the weights of The Game's quick evaluation: ``python -m training.the_game_chance``."""

from random import Random

import numpy as np

import playmat
from playmat_the_game.bots.evaluation import features

GAMES = 900
_SLIPS = 0.008  # A few random moves show it the bad positions that a search has to avoid.
_NEAR_MISS = 0.3  # A loss counts as this share of a win for each card left, which steadies the fit.
_LAMBDA = 0.85

Example = tuple[list[tuple[float, ...]], float]


def example(seed: int) -> Example:
    """The features of some positions of a ``skilled`` game, and how it ended."""
    game, rng = playmat.new_game("the-game", (2, 3, 2, 4)[seed % 4], seed=seed), Random(seed)
    bot, rows = playmat.make_bot("the-game", "skilled"), []
    while game.seat is not None:
        view = game.view(game.seat)
        if rng.random() < 0.3:
            rows.append(features(view if rng.random() < 0.6 else game.view(1)))
        game.play(rng.choice(view.legal) if rng.random() < _SLIPS else bot.choose(view, rng))
    assert game.result is not None and game.result.scores is not None
    return rows, _NEAR_MISS ** game.result.scores[0]


def fit(games: list[Example]) -> list[float]:
    """Logistic regression by Newton's method: first on the outcomes, then on TD(lambda) returns."""
    inputs = np.array([row for rows, _ in games for row in rows])
    weights = np.zeros(inputs.shape[1])
    for step in range(40):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        later, returns = chances.tolist(), []
        for rows, target in reversed(games):
            for _ in rows:
                returns.append(target)
                target += (1 - _LAMBDA) * (later.pop() - target) * (step >= 10)
        errors = np.array(returns[::-1]) - chances
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ errors - weights)
    return [round(float(weight), 3) for weight in weights]


if __name__ == "__main__":
    print(f"WEIGHTS = {tuple(fit([example(seed) for seed in range(GAMES)]))}")
