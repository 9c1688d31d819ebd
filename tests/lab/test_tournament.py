"""Tournaments: who meets whom, the ratings, forfeits and the reports."""

import csv
import math
import shlex
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import playmat
from lab.lab_helpers import First, Flaky
from playmat.lab import RunSpec, simulate, tournament
from playmat.lab.tournaments import ratings
from playmat.lab.tournaments.schedule import Schedule, seatings_for
from playmat.workers import cores

QUICK = {"games": 8, "seed": 1, "jobs": 1}
FLAGS = ["--games", 3, "--seed", 1, "--jobs", 1]


@pytest.fixture(autouse=True)
def few_refits(monkeypatch):
    monkeypatch.setattr(ratings, "_REFITS", 80)


@pytest.mark.parametrize(
    ("game", "players", "variant", "bots", "tables"),
    [
        ("dnup", 2, None, 4, 12),
        ("dnup", 3, None, 4, 12),
        ("dnup", 3, None, 2, 6),
        ("dnup", 4, "teams", 2, 10),
        ("the-game", 1, None, 3, 3),
        ("the-game", 2, None, 3, 9),
        ("the-game", 3, None, 2, 8),
    ],
)
def test_on_each_deal_every_bot_has_every_seat_equally_often(game, players, variant, bots, tables):
    rules = RunSpec.of(game, players, "random", variant).run()
    schedule = Schedule(rules, ["random"] * bots, seatings_for(rules, bots))
    assert len(schedule.seatings) == tables
    for first in range(0, 3 * tables, tables):
        seatings = {schedule.seating_of(n) for n in range(first, first + tables)}
        seats = Counter(pair for seating in seatings for pair in enumerate(seating))
        assert (len(seatings), len(seats), len(set(seats.values()))) == (tables, players * bots, 1)


def test_no_bot_always_follows_another():
    rules = RunSpec.of("dnup", 3, "random").run()
    schedule = Schedule(rules, ["random"] * 3, seatings_for(rules, 3))
    assert len({schedule.seating_of(game) for game in range(30)}) == 6


def test_rivals_are_ranked_by_the_games_that_they_played():
    found = tournament("dnup", bots=[First(), "greedy"], variant="quick", **QUICK)
    wins = 0
    for deal in range(1, 9):
        for seat, seats in enumerate((["greedy", First()], [First(), "greedy"]), 1):
            game = playmat.new_game("dnup", seed=10**8 + deal, variant="quick")
            wins += seat in playmat.run(game, seats).winners
    best, other = found.entries
    assert (best.bot, best.games, best.win_rate, found.games) == ("greedy", 16, wins / 16, 16)
    assert best.against[other.bot] == wins / 16 == 1 - other.against["greedy"]
    lead = 400 * math.log10((wins + 0.5) / (16 - wins + 0.5))
    assert best.rating.value - other.rating.value == pytest.approx(lead, abs=0.2)


def test_a_bot_ties_with_its_twin_on_shared_deals():
    first, second, _ = tournament(
        "dnup", bots="greedy,random,greedy", variant="quick", **QUICK
    ).entries
    assert (first.bot, second.bot) == ("greedy", "greedy (3)")
    assert first.rating.value == second.rating.value
    assert (first.clear_lead, second.clear_lead) == (False, True)


def test_a_team_game_says_who_plays_well_with_whom_on_any_number_of_cores(monkeypatch):
    terms = QUICK | {"options": {"highest_card": 40}}
    found = tournament("the-game", bots="random,greedy", **terms)
    greedy, random = found.entries
    alone = simulate("the-game", seats="greedy", **terms)
    assert greedy.partners["greedy"] == (alone.win_rate.value, alone.mean_score.value)
    assert greedy.partners["random"] == random.partners["greedy"]
    assert greedy.partners["greedy"].mean_score < greedy.partners["random"].mean_score
    monkeypatch.setattr(cores, "_SECONDS_ALONE", 0)
    assert tournament("the-game", bots="random,greedy", **terms | {"jobs": 2}) == found


def test_ratings_follow_a_rule_by_which_the_lowest_score_is_best():
    found = tournament("dnup", 3, bots="random,greedy", variant="penalties", **QUICK | {"games": 2})
    best, other = found.entries
    assert (best.bot, best.mean_score < other.mean_score) == ("greedy", True)


def test_intervals_hold_the_true_ratings_although_a_deals_games_share_their_luck():
    rng, true, held = np.random.default_rng(1), np.array([1600, 1500, 1400]), []
    chance = 1 / (1 + 10 ** ((true[None] - true[:, None]) / 400))
    for _ in range(25):
        won = np.triu(rng.random((60, 3, 3)) < chance, 1)
        batches = 4.0 * (won + np.triu(~won, 1).transpose(0, 2, 1))
        held += [low <= true[bot] <= high for bot, (_, low, high), _ in ratings.rate(batches)]
    assert np.mean(held) > 0.85  # Taken as independent games, they would hold about 67%.


@pytest.mark.parametrize(("game", "players"), [("dnup", 2), ("dnup", 3), ("the-game", 2)])
def test_only_the_bot_that_fails_forfeits(game, players):
    variant = "quick" if game == "dnup" else None
    found = tournament(game, players, bots=[Flaky(), First()], variant=variant, **QUICK)
    first, flaky = found.entries
    assert (first.bot, first.forfeits, found.failed) == ("python:First", 0, 0)
    assert flaky.forfeits > 0
    assert all(each.seats[each.seat - 1] == "python:Flaky" for each in found.failures)


def test_a_forfeit_is_reported_with_a_command_that_fails_alike(cli):
    quitter = f"exec:{shlex.quote(sys.executable)} -S -c pass"
    run = cli("tournament", "dnup", "--bots", "random", "--bots", quitter, *FLAGS, "--json")
    assert (run.status, [line["forfeits"] for line in run.lines]) == (0, [0, 6])
    assert run.lines[0]["win_rate"] == 1
    assert "forfeited 6 games" in run.err
    assert cli(*shlex.split(run.err.splitlines()[-1])[1:]).status == 1


def test_a_rule_that_fails_is_nobodys_forfeit(cli):
    rule = "{rule: Divide, when: place, if: 1 // (card - card) > 0, do: lose()}"
    Path("bad.yaml").write_text(f"game: the-game\nrules: [{rule}]")
    run = cli(
        "tournament", "the-game", "--bots", "random,greedy", "--variant", "bad.yaml", "--json"
    )
    assert (run.status, [line["error"]["code"] for line in run.lines]) == (1, ["rule-failed"])


def test_the_report_the_json_the_table_and_the_chart_agree(cli):
    words = ["tournament", "dnup", "--bots", "random,greedy", "--variant", "teams", *FLAGS]
    words += ["--set", "goal=1"]
    best, other = cli(*words, "--json", "--csv", "t.csv").lines
    assert (best["bot"], best["rating"] + other["rating"]) == ("greedy", pytest.approx(3000))
    assert best["interval"][0] < best["rating"] < best["interval"][1]
    line, _ = csv.DictReader(Path("t.csv").read_text().splitlines())
    assert float(line["rating"]) == best["rating"]
    mixed = best["partners"]["random"]["win_rate"]
    assert float(line["with_random_win_rate"]) == pytest.approx(mixed, abs=1e-6)
    out = cli(*words, "--plot", "t.svg").out
    assert f"1 greedy  {best['rating']:.0f} (" in out
    assert max(map(len, out.splitlines())) <= 80
    drawn = "".join(ElementTree.parse("t.svg").getroot().itertext())
    for phrase in ("Who beats whom", "Who plays well with whom", "seats 1+3 against 2+4"):
        assert (phrase in out, phrase in drawn) == (True, True)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"bots": "greedy"}, "from 2 to 20 bots"),
        ({"bots": "greedy,gredy"}, "did you mean greedy"),
        ({"bots": "greedy,human"}, "not human"),
        ({"bots": ["random"] * 20, "players": 5}, "over 5,000 tables"),
        ({"games": 0}, "games runs from 1"),
    ],
)
def test_wrong_calls(wrong, message):
    with pytest.raises(playmat.InputError, match=message):
        tournament("the-game", **{"bots": "random,greedy"} | wrong)
