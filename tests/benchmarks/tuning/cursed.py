"""How the weights of the Cursed! expert are made.

Nearly all of the strength is in ``START``. Those values come from policy-gradient learning over
about 1.2 million games of a C++ prototype with the same terms, which is not part of the project.
``train`` refines them on the real engine, within a few per cent of each value.
"""

from tuning.optimise import optimise, play

from playmat_cursed.expert import Expert

# playmat_cursed/terms.py defines the terms and the conditions.
START = {
    # A fight
    "fight": {"always": 8.6, "dense": 7.5},
    "creature": {"always": -9.8, "early": 12.1},
    "items": {"always": -2.2, "alone": -4.1, "dense": -7.7},
    "split": {"always": -10.7, "late": 39.5},
    "offered": {"always": -2.3, "early": -4.5, "dense": 5.9},
    "asked": {"always": 4.0},
    # The hand that is kept
    "strength": {"always": 1.9, "early": -10.9, "peril": -3.4, "dense": 13.5},
    "fits": {"always": 5.8},
    # Outside an attack: the waste, and the display that is left
    "waste": {"always": -52.8, "late": 59.5},
    "threats": {"always": 15.9, "alone": -68.6},
    "threat_value": {"always": -48.5, "early": 62.3, "late": -68.6},
    "threat_risk": {"always": -8.0, "alone": 38.0, "peril": -56.4},
    "threat_waste": {"always": -13.2},
    "full": {"always": -12.3},
    "room_for_one": {"always": -7.0, "alone": 3.5, "dense": 4.2},
    "room_for_two": {"always": -2.7, "alone": 1.8, "early": -9.5, "dense": 12.2},
    # In an attack
    "cover": {"always": 1.6, "early": -4.5, "late": 10.0, "peril": 9.7},
    "cover_waste": {"always": -41.5},
    "cover_risk": {"always": -3.4, "peril": -13.7},
    "rest_waste": {"always": -19.5, "late": 7.3},
    "risk": {"always": -2.5, "late": -8.6, "peril": -17.1},
    "risk_value": {"always": 6.4, "early": -5.0},
    "surrender": {"always": -0.5, "peril": -9.3},
    "defeat": {"always": -100.0},
}

# These were chosen and not learned: a request is heeded, and certain defeat is a last resort.
FIXED = ("asked", "defeat")
SPREAD = 0.04


def train(jobs=1):
    start = {
        (term, condition): value
        for term, parts in START.items()
        for condition, value in parts.items()
    }
    spread = {name: SPREAD * abs(value) for name, value in start.items() if name[0] not in FIXED}
    tuned = optimise(
        win_rate, start, spread, generations=3, population=12, elite=4, deals=100, jobs=jobs
    )
    return by_term(tuned)


def win_rate(weights, seeds):
    """The deals are shared evenly among tables of one to five."""
    bot = Expert(weights=by_term(weights))
    tables = [play("cursed", players, bot, seeds[players - 1 :: 5]) for players in range(1, 6)]
    return sum(bool(result.winners) for results in tables for result in results) / len(seeds)


def by_term(weights):
    return {
        term: {condition: weights[term, condition] for condition in parts}
        for term, parts in START.items()
    }
