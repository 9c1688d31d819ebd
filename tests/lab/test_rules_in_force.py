"""Figures and verdicts under house rules that change who wins, and under bots that ignore them."""

from pathlib import Path

import pytest

import playmat
from lab.lab_helpers import First
from playmat.lab import RunSpec, compare, runs, simulate, sweep
from playmat.lab.arms import plan_arms

QUICK = {"games": 8, "seed": 1, "jobs": 1}
SMALL = {"options": {"highest_card": 40}, **QUICK}
FREE_PASS = """
game: the-game
rules:
  - rule: A seat may pass its whole turn
    allow: end
    if: not played
"""
SHOUT = "game: the-game\nrules: [{rule: A seat may shout, move: shout, times: 1, do: []}]"


class Picky(playmat.Bot):
    """Makes the first move that it likes, or else the first."""

    def __init__(self, likes):
        self.likes = likes

    def choose(self, view, rng):
        return next((move for move in view.legal if self.likes(view, move)), view.legal[0])


def difference(game, arm, **terms):
    return compare(game, "standard", arm, **terms).arms[1].difference


def test_a_table_that_passes_until_the_cap_has_not_won(monkeypatch):
    Path("free-pass.yaml").write_text(FREE_PASS)
    setup = RunSpec.setup
    monkeypatch.setattr(RunSpec, "setup", lambda self: setup(self)._replace(move_cap=150))
    terms = {"seats": First(), "options": {"highest_card": 24}} | QUICK | {"games": 12}
    first, second = compare("the-game", "standard", "free-pass.yaml", **terms).arms
    run = second.simulation
    assert 0 < run.endings["move-cap"] == 12 - run.decided < 12
    assert run.win_rate.value == run.by_bot[0].wins / 12
    change = second.difference.win_rate
    assert change.pairs == 12
    assert change.estimate.value == pytest.approx(
        run.win_rate.value - first.simulation.win_rate.value
    )
    assert f"did not finish {12 - run.decided} of 12 games" in second.difference.cautions[0]


@pytest.mark.parametrize(
    ("rules", "word", "thing"),
    [(SHOUT, "shout", "A seat may shout"), (FREE_PASS, "end", "A seat may pass its whole turn")],
)
def test_an_unused_move_opens_the_verdict(rules, word, thing):
    Path("new.yaml").write_text(
        rules + "\n  - {rule: Stop, when: turn, if: turn == 3, do: lose()}" * (word == "end")
    )
    shy = Picky(lambda view, move: str(move) != word)
    found = difference("the-game", "new.yaml", seats=shy, **SMALL)
    assert found.verdict.startswith(f'The bots never used the rule "{thing}" in the first 8 games')
    keen = Picky(lambda view, move: str(move) == word)
    assert "used" not in difference("the-game", "new.yaml", seats=keen, **SMALL).verdict


def test_an_unused_zone_or_named_card_opens_the_verdict():
    def uses(view, move):
        parts = view.outline(move).parts
        return any(part.zone == "market" or part.text == "joker" for part in parts)

    Path("short.yaml").write_text(
        "game: the-game\nrules: [{rule: Stop, when: turn, if: turn == 2, do: finish()}]"
    )
    terms = SMALL | {"variant": "short.yaml", "games": 20}
    for variant, thing in (("market", 'the cards of "Market"'), ("fresh-start", "the card joker")):
        shy = difference("the-game", variant, seats=Picky(lambda *at: not uses(*at)), **terms)
        assert f"never used {thing}" in " ".join(shy.cautions)
        assert difference("the-game", variant, seats=Picky(uses), **terms).cautions == ()


def test_a_goal_that_changes_no_move_opens_the_verdict():
    found = difference("dnup", "penalties", seats=[First(), "greedy"], **QUICK)
    assert found.verdict.startswith('The bots do not play for "The fewest penalty points win"')
    assert "Scores are not compared" in found.verdict
    assert found.score.estimate is None
    aware = Picky(lambda view, move: view.lower_is_better and move != view.legal[0])
    assert (
        "play for" not in difference("dnup", "penalties", seats=[aware, "greedy"], **QUICK).verdict
    )


def test_the_best_game_follows_the_rules_score():
    run = simulate("dnup", 2, seats="random,greedy", variant="penalties", **QUICK)
    assert (run.lower_is_better, run.variants) == (True, ("penalties",))
    assert run.best.result.scores[run.best.seat - 1] < run.worst.result.scores[run.worst.seat - 1]


def test_partners_stay_together_and_a_bot_plays_a_whole_side():
    Path("pairs.yaml").write_text("game: dnup\nplayers: 4\nteams: [[1, 2], [3, 4]]")
    run = plan_arms(RunSpec.of("dnup", variant="pairs.yaml"), ["random", "expert"])[0].run
    assert {run.seating(number) for number in range(1, 9)} == {
        ("random", "random", "greedy", "greedy"), ("greedy", "greedy", "random", "random")
    }  # fmt: skip


def test_a_table_with_a_traitor_is_no_mirror_and_no_team():
    found = compare("cursed", "standard", "traitor", players=3, seats="random", **QUICK)
    run = found.arms[1].simulation
    assert (run.cooperative, run.is_mirror) == (False, False)
    assert 0 < sum(seat.wins for seat in run.by_seat) < 8
    assert "Win rate" in found.arms[1].difference.verdict


def test_rules_are_compared_by_one_bot_though_only_some_have_a_trained_one(monkeypatch):
    def default(setup):
        return "greedy" if setup.options.min_play == 2 else "random"

    monkeypatch.setattr(runs, "strongest_bot", default)
    monkeypatch.setattr(
        runs.Run, "play", lambda run, n: runs.Outcome(n, 0, None, "", "", "", 1, {})
    )
    plans = plan_arms(RunSpec.of("the-game"), ["standard", "min_play=3"])
    rows = sweep("the-game", vary="min_play=2,3", **QUICK)
    seats = [*(plan.run.seats for plan in plans), *(row.simulation.seats for row in rows)]
    assert seats == [("search", "search")] * 4
