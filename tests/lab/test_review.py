"""Reviews of games with a known worst move."""

import dataclasses
import json
from pathlib import Path
from random import Random

import pytest

import playmat
from playmat.lab.reviews import review
from playmat.lab.reviews.chances import Forecast, _Playout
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


def played(name, seats, seed=1, players=2, **terms):
    game = playmat.new_game(name, players, seed=seed, record=True, **terms)
    playmat.run(game, seats)
    return game


def test_a_person_beside_an_expert_is_judged_at_that_table():
    game = playmat.read_log(Path(__file__).with_name("won-beside-an-expert.jsonl"))
    verdict = review(game, 1, effort=1_500)
    assert verdict.levels == ["greedy", "expert"]
    assert len(verdict.chances) == game.moves + 1
    assert verdict.chances[0][0] > 0.1  # Playouts by greedy alone give about 0.04.
    assert min(verdict.chances[-20:])[0] > 0.6
    assert verdict.chances[-1] == [1]
    assert verdict.findings
    for finding in verdict.findings:
        as_played, better = finding.win_rates
        assert better - as_played == pytest.approx(finding.cost.value)
    assert json.loads(json.dumps(verdict.to_json()))["seats"][0]["level"] == "greedy"


@pytest.mark.parametrize("level", ["beginner", "skilled"])
def test_a_persons_level_is_read_from_their_moves(level):
    game = played("the-game", level, options={"highest_card": 50})
    game.seats = ["human", "human"]
    assert review(game, 1, effort=1).levels == [level, level]


def test_a_sure_win_thrown_away_is_found_exactly():
    game = scripted(
        "game: the-game; players: 1; set: highest_card=5; set: ascending_rows=1;"
        "set: descending_rows=0; set: hand_size=4; hand 1: 2 3 4 5; 2 up1; 4 up1; 5 up1; end"
    )
    [finding] = review(game, effort=10).findings
    assert (finding.played, finding.better, finding.exact) == ("4 up1", "3 up1", True)
    assert (finding.cost.value, finding.win_rates, finding.within_noise) == (1, (0, 1), False)


def test_a_move_that_a_plain_player_misses_is_praised():
    game = played("the-game", "expert", seed=2)
    [summary] = review(game, 1, effort=1).seats
    assert summary.best
    for move in summary.best:
        view = game.at(move.at).view(1)
        assert move.instead == str(playmat.make_bot("the-game", "greedy").choose(view, Random(0)))
        assert move.played == game.events(1, move.at + 1, move.at + 2)[0]["move"]
        assert move.gain.value > 0


def test_playouts_that_end_early_count_no_more_than_the_others():
    def playout(length, won):
        estimates = [(moves, [0.5 if moves < 20 else 0.99]) for moves in range(0, length, 5)]
        return _Playout(0, length, [won], [None], estimates)

    forecast = Forecast(scripted(OPENING), 1, None)
    forecast._playouts, forecast._length = [playout(20, 0), playout(100, 1)] * 50, 100
    [curve] = forecast._fit([each.wins for each in forecast._playouts])
    assert curve(0.5, to_come=0.95) == pytest.approx(0.5, abs=0.1)


def test_the_last_round_of_cursed_is_a_sure_win():
    game = playmat.new_game("cursed", 2, seed=2, options={"seals": 20}, record=True)
    playmat.run(game, "skilled")
    assert game.at(game.moves - 1).view(1).facts["phase"] == "last-round"
    assert review(game, 1, effort=300).chances[-2] == [1]


def test_rivals_chances_add_up_to_one():
    game = played("dnup", "greedy", players=3, variant="quick")
    chances = review(game, effort=30).chances
    assert all(sum(position) == pytest.approx(1, abs=0.02) for position in chances)
    assert chances[-1] == [seat in game.result.winners for seat in (1, 2, 3)]


def test_no_verdict_rests_on_a_guessed_card():
    first, second = (scripted(f"seed: {seed}; {OPENING}; {BLUNDER}") for seed in (1, 2))
    verdict = review(first, effort=20)
    assert verdict.skipped == 3
    assert verdict == review(second, effort=20)


def test_it_works_under_house_rules():
    game = played("the-game", "random", variant="wild", options={"highest_card": 40})
    verdict = review(game, 1, effort=20)
    assert verdict.findings
    assert all(game.at(finding.at).is_legal(finding.better) for finding in verdict.findings)
    assert len(verdict.chances) == game.moves + 1


def test_the_effort_bounds_the_work_on_a_huge_game():
    options = {"highest_card": 999, "hand_size": 100, "ascending_rows": 9, "descending_rows": 9}
    game = playmat.new_game("the-game", 2, seed=1, options=options, record=True)
    for _ in range(30):
        game.play(game.legal_moves()[0])
    verdict = review(game, effort=1)
    assert verdict.unexamined > 20


def test_numpy_integers_are_accepted():
    numpy = pytest.importorskip("numpy")
    game, one = scripted(f"{OPENING}; 3 up1"), numpy.int64(1)
    assert json.dumps(review(game, one, top=one, effort=one).to_json())
