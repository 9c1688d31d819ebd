"""Reviews of games with a known worst move."""

import dataclasses

import pytest

import playmat
from playmat.lab.reviews import review
from positions import scripted

OPENING = "game: the-game; players: 2; hand 1: 3 5 12 45 60 80 94; hand 2: 97 90; draw: 7 33"
BLUNDER = "3 up1; 5 up1; end; 97 down1; 90 down1; end; 94 up2; 7 up1; end"


def test_a_planted_blunder_comes_first_and_is_beyond_noise():
    game = scripted(f"{OPENING}; {BLUNDER}")
    playmat.run(game, "greedy")
    verdict = review(game, effort=500, top=1)
    [worst] = verdict.findings
    assert (worst.at, worst.seat, worst.played) == (6, 1, "94 up2")
    assert game.at(6).is_legal(worst.better)
    assert 0 < worst.cost.low < worst.cost.value < worst.cost.high
    assert not worst.within_noise
    assert (verdict.measure, verdict.adviser, verdict.playout_bot) == ("score", "expert", "greedy")


def test_a_win_thrown_away_is_measured_in_wins():
    game = scripted(
        "game: cursed; players: 1; set: highest_value=2; set: seals=0;"
        "deck: i1 i2 c1 c2; end; end; end; pass"
    )
    verdict = review(game, effort=10)
    worst = verdict.findings[0]
    assert verdict.measure == "wins"
    assert (worst.played, worst.cost.value, worst.win_rates) == ("pass", 1, (0, 1))


def test_hidden_cards_and_later_shuffles_do_not_change_the_verdict():
    first, second = (scripted(f"seed: {seed}; {OPENING}; {BLUNDER}") for seed in (1, 2))
    assert first.view(2) != second.view(2)
    verdict = review(first, 1, effort=50)
    assert verdict.findings
    assert verdict == review(second, 1, effort=50)


def test_only_the_seat_asked_for_is_reviewed():
    game = scripted(f"{OPENING}; {BLUNDER}")
    verdict = review(game, 2, effort=20)
    assert verdict.decisions == 3
    assert all(finding.seat == 2 for finding in verdict.findings)


def test_a_mistake_that_is_repeated_is_listed_once():
    game = scripted(
        "game: cursed; players: 2; set: highest_value=4; set: seals=0; set: display_limit=2;"
        "set: group_size=4; deck: i4 c4 i1 i2 i3; end; end; end; end; end"
    )
    verdict = review(game, 1, effort=200)
    assert verdict.disputed == 2
    assert [finding.played for finding in verdict.findings] == ["end"]


def test_a_game_with_no_move_has_nothing_to_review():
    verdict = review(scripted(OPENING), effort=1)
    assert (verdict.findings, verdict.decisions, verdict.disputed) == ([], 0, 0)


def test_the_advisers_own_moves_are_not_disputed():
    game = playmat.new_game("the-game", 2, seed=1, options={"highest_card": 30}, record=True)
    playmat.run(game, "expert")
    verdict = review(game, effort=1)
    assert verdict.decisions > 10
    assert verdict.disputed == 0


def test_a_game_without_bots_is_reviewed_by_search():
    spec = dataclasses.replace(playmat.games()["the-game"], name="plain", bots={})
    game = playmat.new_game(spec, 1, seed=1, options={"highest_card": 20}, record=True)
    playmat.run(game, "random")
    shares = []
    verdict = review(game, effort=100, progress=shares.append)
    assert (verdict.adviser, verdict.playout_bot) == ("search:60", "random")
    assert verdict.findings
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)
