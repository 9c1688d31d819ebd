"""Teams, turn order, neighbouring arms, sweeps from Python, secret seeds and a wanted precision."""

import shlex
import sys
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import pytest

import playmat
from lab.lab_helpers import First, Nth
from playmat.lab import RunSpec, compare, simulate, sweep
from playmat.lab.arms import plan_arms
from playmat.lab.precision import difference_is_precise, rate_is_precise, read_precision
from playmat.lab.runs import MOST_GAMES, Run
from playmat.lab.statistics import Sums, wilson
from playmat.lab.sweeps import sweep_rows

QUICK = {"games": 8, "seed": 1, "jobs": 1}
PROGRAM = """
import json, sys
for line in sys.stdin:
    if legal := json.loads(line).get("legal"):
        print(legal[0], flush=True)
"""
MY_BOT = """
import playmat
class MyBot(playmat.Bot):
    def choose(self, view, rng):
        return view.legal[0]
"""


@pytest.mark.parametrize(
    ("arm", "seats"),
    [
        ("random,greedy", ("random", "greedy", "greedy")),
        ("master + [greedy, search:5]", ("greedy", "search:5", "search:5")),
        ("seats=random,expert+backwards_steps=[5,10]", ("random", "expert", "expert")),
        ("silent+greedy,exec:run a+b", ("greedy", "exec:run a+b", "exec:run a+b")),
        ("seats=exec:run,greedy", ("exec:run", "greedy", "greedy")),
        (["random", "greedy"], ("random", "greedy", "greedy")),
    ],
)
def test_a_team_as_an_arm(arm, seats):
    assert plan_arms(RunSpec.of("the-game", 3), ["greedy", arm])[1].run.seats == seats


def test_teams_in_a_sweep_share_a_table_and_their_deals():
    rows = sweep("the-game", vary="seats=greedy,[random,random,greedy],greedy+random", **QUICK)
    assert [",".join(row.values["seats"]) for row in rows] == [
        "greedy,greedy,greedy", "random,random,greedy", "greedy,random,random"
    ]  # fmt: skip
    assert rows[2].simulation == simulate("the-game", 3, seats="greedy,random", **QUICK)


def test_a_sweep_takes_python_and_numpy_values():
    vary = {"Hand-Size": np.arange(5, 7), "backwards_steps": [(5, 10)], "seats": [First()]}
    rows = sweep("the-game", np.int8(2), vary=vary, games=np.int64(8), seed=1, jobs=np.uint8(1))
    options = {"hand_size": 6, "backwards_steps": [5, 10]}
    assert rows[1].values == options | {"seats": ["python:First"] * 2}
    assert rows[1].simulation == simulate("the-game", seats=First(), options=options, **QUICK)


@pytest.mark.parametrize("values", [[], 5, range(10**9)])
def test_wrong_values_in_a_sweep(values):
    with pytest.raises(playmat.InputError, match=r"list of values|at most 500"):
        sweep("the-game", vary={"win_at": values})


def test_objects_and_files_are_arms():
    Path("a+b").mkdir()
    Path("a+b/My.py").write_text(MY_BOT)
    found = compare("the-game", Nth(0), Nth(-1), "a+b/My.py:MyBot", **QUICK)
    first, last, from_file = (arm.simulation.moves for arm in found.arms)
    assert first == from_file != last
    assert [arm.label for arm in found.arms[:2]] == ["python:Nth", "python:Nth (arm 2)"]
    assert found.notes == ()


def test_two_objects_of_one_class_are_no_mirror():
    terms = {"seats": Nth(0), "variant": "quick", "options": {"max_round_actions": 20}}
    assert (
        "Win rate" in compare("dnup", Nth(0), Nth(-1), **terms, **QUICK).arms[1].difference.verdict
    )


def test_equal_arms_are_told_and_played_once(monkeypatch):
    played, play = [], Run.play
    monkeypatch.setattr(Run, "play", lambda run, n: played.append(n) or play(run, n))
    found = compare("cursed", "standard", "easy", "random", players=4, seats="random", **QUICK)
    assert played == list(range(1, 9))
    assert [note.split(" for ")[0] for note in found.notes] == [
        "easy is the same as standard", "random is the same as standard"
    ]  # fmt: skip
    assert "are the same" in found.arms[1].difference.verdict
    assert not compare("cursed", "standard", "easy", players=2, seats="random", **QUICK).notes


def test_each_arm_is_also_measured_against_the_one_before():
    arms = ["hand_size=5", "hand_size=6", "hand_size=7"]
    found = compare("the-game", *arms, seats="random", **QUICK)
    assert found.from_previous[:2] == (None, found.arms[1].difference)
    alone = compare("the-game", *arms[1:], seats="random", **QUICK)
    assert found.from_previous[2] == alone.arms[1].difference
    assert found.to_json()[2]["from_previous"] == alone.to_json()[1]["difference"]


def test_turn_order_counts_from_the_seat_that_starts():
    run = simulate("dnup", 3, seats="greedy", variant="quick", **QUICK | {"games": 20})
    wins = Counter()
    for number in range(1, 21):
        game = playmat.new_game("dnup", 3, seed=MOST_GAMES + number, variant="quick")
        starter = game.seat
        wins[(playmat.run(game, "greedy").winners[0] - starter) % 3] += 1
    assert [(place.name, place.wins) for place in run.by_turn_order] == [
        ("1st", wins[0]), ("2nd", wins[1]), ("3rd", wins[2])
    ]  # fmt: skip
    assert [place.wins for place in run.by_turn_order] != [seat.wins for seat in run.by_seat]


def test_a_program_anywhere_makes_the_whole_runs_new_seed_secret():
    given = RunSpec.of("dnup", seats="greedy")
    arms = plan_arms(given, ["greedy", "exec:bot"])
    rows = sweep_rows(given, "seats=greedy,exec:bot", "")[0]
    for first, second in (arms, rows):
        assert first.run.seed == second.run.seed > 2**89
        seeds = [first.run.seed_of(number) for number in (1, 2)]
        assert min(seeds) > 2**89
        assert abs(seeds[0] - seeds[1]) > 2**40  # One gives nothing of the other away.
    assert plan_arms(given, ["greedy", "random"])[0].run.seed < 10**6
    assert sweep_rows(RunSpec.of("dnup", seats="exec:bot", seed=7), (), "")[0][0].run.seed == 7


def test_a_secret_seed_repeats_its_run():
    Path("bot.py").write_text(PROGRAM)
    terms = {"seats": f"exec:{shlex.quote(sys.executable)} -S bot.py", "games": 1, "jobs": 1}
    run = simulate("the-game", 1, logs="kept", **terms)
    assert str(run.seed) not in run.best.log.name + run.best.log.read_text()
    data = run.to_json()
    assert (int(data["seed_text"]), int(data["best"]["seed_text"])) == (run.seed, run.best.seed)
    assert simulate("the-game", 1, seed=run.seed, logs="kept", force=True, **terms) == run


@pytest.mark.parametrize("given", [0.02, "2%", " 2 % ", 2, "0,02", np.float32(2)])
def test_ways_to_write_a_precision(given):
    assert read_precision(given) == 0.02


@pytest.mark.parametrize("given", [0, 0.5, "-1%", "nan", "fine", True, 1e-9])
def test_wrong_precisions(given):
    with pytest.raises(playmat.InputError, match="the precision runs from"):
        simulate("dnup", precision=given)


def test_a_run_stops_at_its_precision_wherever_its_chunks_end():
    terms = {"seats": "greedy", "variant": "quick", "seed": 1, "jobs": 1}
    run = simulate("dnup", precision="12%", **terms)
    for _, _, (rate, low, high), _ in (*run.by_seat, *run.by_turn_order):
        assert 0.09 < max(rate - low, high - rate) <= 0.12
    assert run.precise
    assert simulate("dnup", precision="12%", games=run.games - 1, **terms).precise is False


def test_a_comparison_stops_when_its_differences_are_precise():
    found = compare("the-game", "random", "greedy", precision=0.12, seed=1, jobs=1)
    value, _, high = found.arms[1].difference.win_rate.estimate
    assert found.precise
    assert 0.04 < high - value <= 0.12


def test_intervals_of_rates_hold_although_the_games_decide_when_to_stop():
    """Every possible run is followed, so this is the exact chance that the interval holds."""
    covered = []
    for rate in (0.01, 0.04, 0.08, 0.13, 0.2, 0.3, 0.4, 0.5):
        going, games, held = {0: 1.0}, 0, 0
        while going:
            games += 1
            after = Counter()
            for wins, chance in going.items():
                after[wins] += chance * (1 - rate)
                after[wins + 1] += chance * rate
            going = {}
            for wins, chance in after.items():
                if rate_is_precise(wins, games, 0.07):
                    value, low, high = wilson(wins, games)
                    assert max(value - low, high - value) <= 0.07
                    held += chance * (low <= rate <= high)
                elif chance > 1e-9:
                    going[wins] = chance
        covered.append(held)
    assert min(covered) > 0.93
    assert sum(covered) / len(covered) > 0.945


@pytest.mark.parametrize(("gains", "losses"), [(0.2, 0.2), (0.3, 0.05), (0.1, 0.03)])
def test_so_do_intervals_of_differences(gains, losses):
    rng, held, runs = Random(1), 0, 600
    for _ in range(runs):
        changes = Sums()
        while not difference_is_precise(changes, 0.08):
            changes.add((luck := rng.random()) < gains or -(luck > 1 - losses))
        value, low, high = changes.mean()
        assert high - value <= 0.08
        held += low <= gains - losses <= high
    assert held / runs > 0.925  # Three standard errors below 95%.
