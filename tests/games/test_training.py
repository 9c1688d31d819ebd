"""The learner behind weights.json, on courses short enough for a test."""

import json
from importlib import import_module
from pathlib import Path

import pytest

import playmat
from playmat_dnup.bots.expert import Expert
from training import dnup, learning
from training.student import names_of


def shipped(name):
    return json.loads(
        Path(import_module(f"playmat_{name}.bots").__file__).with_name("weights.json").read_bytes()
    )


@pytest.mark.parametrize("name", ["the_game", "cursed", "dnup"])
def test_a_recipe_gives_every_shipped_weight_whatever_the_jobs(monkeypatch, name):
    module, brief = import_module(f"training.{name}"), [learning.Stage(2, 6, 0.2)]
    if name == "the_game":
        monkeypatch.setattr(module, "COURSES", [(*course[:2], brief) for course in module.COURSES])
    else:
        monkeypatch.setattr(module, "STAGES", brief)
    weights = module.train(jobs=1)
    assert weights == module.train(jobs=2)
    assert names_of(weights) == names_of(shipped(name))


def test_students_that_know_nothing_learn_to_beat_greedy():
    start = {"one_area": dict.fromkeys(dnup.TERMS, 0.0) | {"out": 100.0}}
    course = learning.Course(
        "dnup",
        dnup.DnupStudent,
        [learning.Table(3, {"points_to_win": 2})],
        [("one_area", "turns"), ("one_area", "sets")],
        [learning.Stage(4, 60, 1.0), learning.Stage(1, 60, 1.0)],
        trace=0.9,
    )

    def wins(weights):
        games = (playmat.new_game("dnup", 3, seed=seed) for seed in range(30))
        return sum(1 in playmat.run(g, [Expert(weights=weights), "greedy"]).winners for g in games)

    assert wins(start) < 10 < wins(learning.learn(start, course, jobs=1))
