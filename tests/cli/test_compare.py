"""``playmat compare``."""

import shlex
import sys

import pytest

QUICK = ["--seed", 1, "--jobs", 1, "--games", 40]


def test_the_report_says_what_a_rule_does(cli):
    run = cli("compare", "the-game", "standard", "family", "--seats", "greedy", *QUICK)
    assert run.status == 0
    assert "The same 40 deals for each arm" in run.out
    assert "family against standard" in run.out
    assert "is more than noise: the game is easier." in " ".join(run.out.split())
    assert max(map(len, run.out.splitlines())) <= 80


def test_a_competitive_rule_is_judged_by_length_and_seats(cli):
    out = cli("compare", "dnup", "standard", "quick", "--seats", "greedy", *QUICK).out
    assert "Wins by seat" in out
    assert "games are shorter" in out
    assert "Win rate" not in out


def test_json_has_an_object_for_each_arm(cli):
    first, second = cli("compare", "the-game", "random", "greedy", *QUICK, "--json").lines
    assert (first["arm"], first["difference"], second["seats"]) == ("random", None, ["greedy"] * 2)
    score = second["difference"]["score"]
    assert score["value"] == pytest.approx(second["mean_scores"][0] - first["mean_scores"][0])
    assert score["interval"][0] < score["value"] < score["interval"][1] < 0
    assert (score["pairs"], score["clear"]) == (40, True)


def test_an_arms_command_carries_the_arms_rules(cli):
    words = ["standard", "master+random+win_at=5", "--seats", "random", "--set", "talk=false"]
    worst = cli("compare", "the-game", *words, *QUICK, "--json").lines[1]["worst"]
    assert "--variant master --set talk=false --set win_at=5" in worst["command"]
    assert cli(*shlex.split(worst["command"])[1:], "--json").lines[0]["result"] == worst["result"]


def test_the_reading_of_expert_is_told(cli):
    words = ["random", "expert", "--games", 1, "--set", "highest_card=25"]
    assert "expert is read as the bot" in cli("compare", "the-game", *words).out
    assert "variant:expert" in cli("compare", "the-game", *words, "--json").err


def test_an_arm_that_always_fails_stops_the_comparison(cli):
    run = cli("compare", "dnup", "greedy", f"exec:{shlex.quote(sys.executable)} -S -c pass", *QUICK)
    assert run.status == 1
    assert "Stopped after 20 of 80 games" in run.err
    assert "playmat play dnup --players 2 --seed 100000001 --seats exec:" in run.err.replace(
        "'", ""
    ).replace('"', "")
