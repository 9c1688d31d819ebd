"""Tuning the expert of The Game.

The starting values are not first guesses. Those of the five stages and of fire were fitted by
policy gradient, over about half a million games, in a fast prototype in C that is not part of the
project; those of talk are rounded from that fit and made to agree with what the words mean.

This recipe tunes fire and other_rows, and passes the rest through unchanged: telling a better set
from those takes tens of thousands of games, which is hours in Python. To tune them even so, add
their sections to STEPS with many more deals.
"""

from functools import partial
from math import fsum

from tuning.optimise import optimise, play

from playmat_the_game.expert import Expert

# fmt: off
SECTIONS = ("solo_early", "solo_late", "team_early", "team_late", "endgame", "other_rows")
TERMS = {
    "stranded":           (  9.87,   9.87,   9.41,   9.41,  18.02,   3.00),
    "any_stranded":       (  8.13,   8.13,   5.44,   5.44,   3.19,   0.00),
    "stranded_rescuable": (-12.45, -12.45, -10.46, -10.46, -21.50,  -0.50),
    "at_risk":            ( 10.10,   4.97,   7.69,   2.62,   2.89,   1.00),
    "at_risk_held":       (  1.12,  -2.56,  -0.58,  -0.58,   0.73,   0.00),
    "at_risk_rescuable":  ( -5.83,  -0.56,  -2.22,  -1.01,  -1.78,   0.00),
    "one_row":            (  2.06,  -1.53,   1.55,  -1.17,  -2.19,   0.00),
    "two_rows_one_way":   (  5.83,   0.78,   4.74,   0.70,  -0.75,   0.00),
    "one_row_each_way":   (  4.03,   0.99,   3.58,   0.13,  -0.59,   0.00),
    "three_rows":         (  1.93,  -0.12,   1.78,  -0.12,  -0.43,   0.00),
    "room":               ( -2.44,   0.02,  -1.95,  -1.74,  -2.15,  -1.00),
    "room_squared":       (  0.51,   1.10,   0.72,   0.78,  -1.46,  -0.30),
    "backwards_held":     (-10.02,  -2.40,  -3.87,  -1.52,  -0.90,  -2.00),
    "backwards_unseen":   ( -0.23,  -3.52,  -0.60,  -2.12,  -1.64,  -1.00),
    "reopened":           ( -0.13,  -0.56,   0.02,  -0.35,  -1.38,  -0.20),
    "held_not_next":      ( -2.01,  -1.47,  -0.85,  -0.71, -11.51,   0.00),
    "held_far":           ( 10.20,  11.04,   3.13,   1.19,  12.29,   2.00),
    "nearest_held":       ( -0.79,  -0.55,   0.37,   0.37,  13.85,   0.00),
    "kept":               ( -1.36,  -1.46,  -0.96,   1.30,   8.05,   3.00),
    "kept_squared":       (  1.28,   0.70,   0.19,   0.70,  -1.67,   0.00),
    "pair":               ( -8.63,  -1.83,  -7.41,  -2.79,  -2.95,  -4.00),
    "half_pair":          ( -1.92,  -2.32,  -1.41,  -1.11,  -0.90,  -0.50),
    "neighbours":         ( -0.22,  -0.14,  -0.35,  -0.35,  -1.16,   0.00),
}
# fmt: on
TALK = {
    "avoid": 1.0,
    "avoid_backwards_card": 1.7,
    "avoid_skipping": 0.5,
    "avoid_next_seat": 1.8,
    "careful": 0.8,
    "backwards": -1.0,
    "silence_backwards_card": -0.9,
    "silence_skipping": -2.4,
}
FIRE = {"burning": 4.5, "no_cover": 42.0, "held": 0.6, "at_risk": 3.7}

# A section, the first spread of each term to tune, the games that judge it, and the effort.
STEPS = (
    (
        "other_rows",
        {
            "stranded": 1.0,
            "at_risk": 0.5,
            "room": 0.5,
            "room_squared": 0.2,
            "backwards_held": 1.0,
            "backwards_unseen": 0.6,
            "held_far": 1.0,
            "kept": 1.0,
            "pair": 1.5,
            "half_pair": 0.4,
        },
        [
            (2, {"ascending_rows": 1, "descending_rows": 1}),
            (3, {"descending_rows": 1}),
            (1, {"ascending_rows": 3, "descending_rows": 0}),
        ],
        {"generations": 14, "population": 14, "elite": 4, "deals": 5},
    ),
    (
        "fire",
        {"burning": 0.6, "no_cover": 5.0, "held": 0.2, "at_risk": 0.5},
        [(3, {"fire_cards": [22, 33, 44, 55, 66, 77], "talk": False})],
        {"generations": 3, "population": 8, "elite": 3, "deals": 15},
    ),
)


def train(jobs=1):
    weights = {
        section: {term: values[column] for term, values in TERMS.items()}
        for column, section in enumerate(SECTIONS)
    }
    weights |= {"talk": TALK, "fire": FIRE}
    for section, spread, games, effort in STEPS:
        judge = partial(fitness, weights, section, games)
        weights[section] = optimise(judge, weights[section], spread, jobs=jobs, **effort)
    return weights


def fitness(weights, section, games, terms, seeds):
    """Minus the mean of the cards left, with ``terms`` in place of a section."""
    bot = Expert(weights=weights | {section: terms})
    left = [
        result.scores[0]
        for players, options in games
        for result in play("the-game", players, bot, seeds, options=options)
    ]
    return -fsum(left) / len(left)
