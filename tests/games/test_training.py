"""The learner behind weights.json, on courses short enough for a test.

No test here reproduces the shipped values, which takes `python -m training GAME --check`.
"""

import json
import shutil
from importlib import import_module
from pathlib import Path
from random import Random

import numpy as np
import pytest

import playmat
from playmat.session import Lineup
from playmat.workers import open_workers
from playmat_dnup.bots.expert import Expert
from playmat_the_game.bots.decision import Decision
from playmat_the_game.bots.expert import WEIGHTS
from playmat_the_game.bots.stages import Stages
from training import dnup, evaluations, learning, the_game
from training.student import names_of


def shipped(name):
    return json.loads(
        Path(import_module(f"playmat_{name}.bots").__file__).with_name("weights.json").read_bytes()
    )


@pytest.mark.parametrize("name", ["the_game", "cursed", "dnup"])
def test_a_brief_run_gives_weights_of_the_shipped_names(name):
    if name == "cursed" and shutil.which("cc") is None:
        pytest.skip("this recipe needs a C compiler")
    weights = import_module(f"training.{name}").train(open_workers(1), effort=1e-6)
    assert names_of(weights) == names_of(shipped(name))
    assert weights != shipped(name)


def test_the_games_recipe_takes_only_the_chosen_weights_from_the_shipped_file(monkeypatch):
    first = the_game.first_weights()
    monkeypatch.setattr(the_game, "WEIGHTS", {s: dict.fromkeys(t, 77) for s, t in WEIGHTS.items()})
    other = the_game.first_weights()
    assert {t for s, t in names_of(first) if first[s][t] != other[s][t]} == the_game.CHOSEN


def test_the_logistic_fit_finds_the_weights_behind_some_chances():
    inputs = np.random.default_rng(0).normal(size=(4_000, 3))
    fitted = evaluations.logistic_fit(inputs, 1 / (1 + np.exp(-inputs @ [1.0, -0.5, 0.0])))
    assert fitted == pytest.approx([1.0, -0.5, 0.0], abs=0.01)


@pytest.mark.parametrize(
    ("players", "seats", "variant"),
    [
        (1, "expert", None),
        (3, "expert", None),
        (2, "expert,greedy", None),
        (2, "expert", "extreme"),
    ],
)
def test_the_terms_that_training_reads_add_up_to_the_experts_cost(players, seats, variant):
    """So what The Game's recipe learns about is what its expert plays by."""
    game = playmat.new_game("the-game", players, seed=4, variant=variant)
    weights = [WEIGHTS[section][term] for section, term in names_of(WEIGHTS)]
    with Lineup(game, seats) as lineup:
        while lineup.step() and game.result is None and game.moves < 110:
            if game.seat == 1 and game.moves % 4 == 0:
                view = game.view(1)
                planner = Decision(view, Stages(WEIGHTS)).planner(Random(0))
                plan = planner.finish(planner.stop())
                cost = planner.looked_at(plan._replace(cost=planner.judge.cost(plan.position))).cost
                [terms] = the_game.terms_of(view, [plan], Random(0))
                assert terms @ weights == pytest.approx(cost)


def test_students_that_know_nothing_learn_to_beat_greedy():
    start = {"one_area": dict.fromkeys(dnup.WEIGHTS["one_area"], 0.0) | {"out": 100.0}}
    course = learning.Course(
        "dnup",
        dnup.DnupStudent,
        [learning.Seating(3, {"points_to_win": 2})],
        [("one_area", "turns"), ("one_area", "sets")],
        [learning.Stage(4, 60, 1.0), learning.Stage(1, 60, 1.0)],
        trace=0.9,
    )

    def wins(weights):
        games = (playmat.new_game("dnup", 3, seed=seed) for seed in range(30))
        return sum(1 in playmat.run(g, [Expert(weights=weights), "greedy"]).winners for g in games)

    assert wins(start) < 10 < wins(learning.learn(start, course, open_workers(1)))
