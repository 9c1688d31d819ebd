"""The recipe for the weights of dnup's expert.

Most of the strength is in ``START``. Those values were fitted by policy gradient over some hundred
thousand games in a compiled prototype, which is not part of the project. The search here refines
them on the real rules, in small steps, since its few thousand games can settle only so much.
"""

from functools import partial

from tuning.optimise import optimise

import playmat
from playmat_dnup.expert import Expert

START = {
    "one_area": {
        "out": 100.0,
        "turns": -0.5,
        "sets": -0.5,
        "largest_set": 0.08,
        "height": 0.6,
        "one_set_left": -0.11,
        "safe_set_of_two": 0.06,
        "flip": -0.04,
        "take": 0.09,
        "add": 0.02,
        "lets_rival_add": 0.02,
        "could_be_beaten": -0.09,
        "turns_if_beaten_eagerly": -0.5,
        "turns_if_beaten_cleanly": -0.04,
        "sets_if_beaten_cleanly": -0.16,
        "rival_delayed": 0.23,
        "rival_slowed": -0.54,
        "winner_slowed": 2.14,
        "rival_goes_out": -1.22,
        "rival_wins": -3.15,
        "race": 1.25,
    },
    "several_areas": {
        "out": 100.0,
        "turns": -0.73,
        "sets": -0.27,
        "largest_set": 0.13,
        "height": 0.34,
        "one_set_left": -0.5,
        "safe_set_of_two": -0.24,
        "flip": -0.21,
        "take": -0.23,
        "add": -0.12,
        "lets_rival_add": -1.05,
        "could_be_beaten": -0.1,
        "turns_if_beaten_eagerly": 0.14,
        "turns_if_beaten_cleanly": -0.36,
        "sets_if_beaten_cleanly": -0.16,
        "rival_delayed": 1.15,
        "rival_slowed": 0.91,
        "winner_slowed": -0.24,
        "rival_goes_out": -0.92,
        "rival_wins": 0.04,
        "race": -1.4,
        "next_goes_out": 3.49,
        "next_is_safe": 0.52,
        "next_beats": 0.33,
    },
}

TABLES = {"one_area": (3, 4, 5), "several_areas": (2,)}
"""The player counts at which each set of weights is used under the standard rules."""

SPREAD = 0.1
"""As a share of each weight. ``out`` only has to outweigh the rest, and stays as it is."""


def train(jobs=1):
    return {
        kind: optimise(
            partial(fitness, kind),
            start,
            {name: SPREAD * abs(weight) for name, weight in start.items() if name != "out"},
            generations=4,
            population=12,
            elite=4,
            deals=96,
            step=0.5,
            jobs=jobs,
        )
        for kind, start in START.items()
    }


def fitness(kind, weights, seeds):
    """The mean lead in points over the best rival, which is less noisy than the share of wins.

    One deal in four is against experts, so that the weights do not just exploit ``greedy``.
    """
    total = 0
    for seed in seeds:
        players = TABLES[kind][seed % len(TABLES[kind])]
        seat = seed // 12 % players
        seats = [Expert(weights=START) if seed % 4 == 0 else "greedy"] * players
        seats[seat] = Expert(weights={kind: weights})
        points = list(playmat.run(playmat.new_game("dnup", players, seed=seed), seats).scores)
        total += points.pop(seat) - max(points)
    return total / len(seeds)
