"""House rules in the lab: how often they act, their parameters, and their failures."""

import csv
from pathlib import Path

import pytest

import playmat
from playmat.lab import compare, simulate, sweep, tune
from playmat.workers import cores

QUICK = {"seats": "random", "games": 6, "seed": 1, "jobs": 1}
FLAGS = ["--seats", "random", "--games", 6, "--seed", 1, "--jobs", 1]
RULES = """
game: the-game
parameters: {far: 50}
counters: {leaps: 0}
rules:
  - rule: Leaps past {far} are counted
    when: place
    if: gap > far
    do: leaps += 1
  - rule: Nobody plays 1000
    forbid: place
    if: card == 1000
"""


@pytest.fixture(autouse=True)
def rules_file(own_folders):
    Path("leaps.yaml").write_text(RULES)


def test_each_rule_is_counted_as_the_kept_games_show():
    run = simulate("the-game", variant="leaps.yaml", logs="kept", **QUICK)
    leaps = [playmat.read_log(p).view(1).facts["counters"]["leaps"] for p in Path("kept").iterdir()]
    assert sum(leaps) > 0
    assert run.house_rules == (
        ("Leaps past 50 are counted", sum(leaps), sum(map(bool, leaps))),
        ("Nobody plays 1000", 0, 0),
    )


def test_workers_count_alike(monkeypatch):
    monkeypatch.setattr(cores, "_SECONDS_ALONE", 0)
    runs = [simulate("the-game", variant="leaps.yaml", **QUICK | {"jobs": n}) for n in (1, 2)]
    assert runs[0] == runs[1]


def test_the_reports_give_the_counts(cli):
    words = ["compare", "the-game", "standard", "leaps.yaml", *FLAGS]
    assert "Nobody plays 1000: never acted" in cli(*words).out
    standard, leaps = cli(*words, "--json").lines
    assert (standard["house_rules"], leaps["parameters"]) == ([], {"far": 50})
    out = cli("simulate", "the-game", "--variant", "leaps.yaml", *FLAGS, "--csv", "t.csv").out
    times = leaps["house_rules"][0]["times"]
    assert f"are counted: acted {times / 6:.2f} times a game" in out
    (saved,) = csv.DictReader(Path("t.csv").read_text().splitlines())
    assert saved["rule1_times"] == str(times)


def test_a_parameter_acts_like_an_option():
    terms = QUICK | {"variant": "leaps.yaml"}
    near, far = sweep("the-game", vary="Far=10,50", **terms)
    assert (near.values, far.values) == ({"far": 10}, {"far": 50})
    assert near.simulation.house_rules[0].times > far.simulation.house_rules[0].times
    found = compare("the-game", "standard", "far=10", "far=50", **terms)
    assert [arm.simulation for arm in found.arms[1:]] == [near.simulation, far.simulation]
    assert [note.split()[0] for note in found.notes] == ["far=50"]

    tuned = tune("the-game", target=0, vary="far=10", **terms)
    saved = simulate("the-game", variant=tuned.save("tuned"), **QUICK)
    assert saved == near.simulation


def test_a_rule_that_fails_is_a_failed_game_that_names_it(cli):
    Path("leaps.yaml").write_text(RULES.replace("gap > far", "100 // (card % 9) > far"))
    run = cli("simulate", "the-game", "--variant", "leaps.yaml", *FLAGS, "--json")
    row, last = run.lines
    assert (run.status, last["error"]["code"], row["games"] + row["failed"]) == (
        1,
        "rule-failed",
        6,
    )
    assert "Leaps past 50 are counted" in row["failures"][0]["fault"]
    assert "--variant leaps.yaml" in row["failures"][0]["command"]
