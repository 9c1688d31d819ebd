"""Reviews of games with a known worst move."""

import dataclasses
import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

import playmat
from playmat.display import outcome
from playmat.lab.reviews import Review, review
from playmat.lab.reviews.chances import Forecast, _Playout
from playmat.lab.reviews.stand_ins import StandIns
from playmat.lab.reviews.wording import graph_of, in_words
from playmat.logs import history_of
from positions import scripted

OPENING = "game: the-game; players: 2; hand 1: 3 5 12 45 60 80 94; hand 2: 97 90; draw: 7 33"
BLUNDER = "3 up1; 5 up1; end; 97 down1; 90 down1; end; 94 up2; 7 up1; end"


def test_a_planted_blunder_comes_first_and_is_beyond_noise():
    game = scripted(f"{OPENING}; {BLUNDER}")
    playmat.run(game, "greedy")
    verdict = review(game, effort=300, top=1)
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


def as_people(game):
    """The same moves, by seats that the log calls human."""
    again = playmat.new_game(
        game.spec, game.players, seed=game.seed, options=game.options.model_dump(), record=True
    )
    for event in game.events(None):
        if event["kind"] == "move":
            again.play(event["move"])
        elif event["kind"] == "say":
            again.say(event["seat"], event["say"])
    return again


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
    game = as_people(game)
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
        return _Playout(0, length, [won], [None], length, estimates)

    forecast = Forecast(game := scripted(OPENING), 1, StandIns(game, [], None))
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
    verdict = review(first, effort=20, open_hands=True)
    assert verdict.skipped == 3
    assert verdict == review(second, effort=20, open_hands=True)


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
    verdict = review(game, effort=1, open_hands=True)
    assert verdict.unexamined > 20


def test_numpy_integers_are_accepted():
    game, one = scripted(f"{OPENING}; 3 up1"), np.int64(1)
    assert json.dumps(review(game, one, top=one, effort=one).to_json())


def test_a_game_that_is_still_going_is_reviewed_as_its_one_person():
    game = scripted(f"{OPENING}; 3 up1; 5 up1; end; 97 down1")
    history_of(game).reseat(["greedy", "human"])
    verdict = review(game, effort=10)
    assert verdict == review(game, 2, effort=10)
    assert verdict.summary.startswith("The game is still going.")


def test_an_onlookers_review_does_not_depend_on_the_hands():
    hands = "hand 1: 3 5 {}; hand 2: 97 90; 3 up1; 5 up1; end; 97 down1"
    first, second = (
        scripted(f"game: the-game; players: 2; seed: {n}; {hands.format(n)}") for n in (6, 50)
    )
    verdict = review(first, effort=10)
    assert verdict == review(second, effort=10)
    assert (verdict.you, verdict.findings, verdict.moments, len(verdict.chances)) == (0, [], [], 5)


def test_a_win_is_told_by_the_stretch_where_the_chance_rose():
    game = played("the-game", "greedy", options={"highest_card": 20})
    assert game.result.winners
    rising = [0.2] * 5 + [0.5] + [0.8] * (game.moves - 6) + [1]
    graph = graph_of(game, "wins", [[chance] for chance in rising], [], None)
    told = in_words(Review([], "wins", 0, 0, "", ""), game, [graph], [])
    assert told.summary == (
        "The game was won above all in moves 5 to 6, "
        "when the chance of winning went from 20% to 80%."
    )


@pytest.mark.parametrize(
    ("name", "seats", "measure", "unit"),
    [("the-game", "random", "score", "cards left"), ("cursed", "random", "turns", "turns")],
)
def test_with_no_hope_of_a_win_the_graph_shows_another_measure(name, seats, measure, unit):
    game = played(name, seats)
    verdict = review(game, effort=600, top=1)
    [line] = verdict.graphs[0].lines
    end = game.result.scores[0] if measure == "score" else game.view(None).facts["turn"]
    assert (verdict.graphs[0].measure, verdict.unit, line["values"][-1]) == (measure, unit, end)
    assert line["values"][-2] == pytest.approx(end, rel=0.15)
    assert verdict.graphs[0].title == f"Expected {unit}"
    assert verdict.summary.startswith("A win was never likely.")


def test_a_moment_has_both_moves_as_outlines_with_their_reasons():
    game = scripted(f"{OPENING}; {BLUNDER}")
    [moment] = review(game, 1, effort=50, top=1).moments[-1:]
    assert (moment["at"], moment["kind"]) == (6, "mistake")
    assert moment["made"]["label"] == game.at(6).outline("94 up2").label
    assert [part["text"] for part in moment["made"]["parts"]] == ["94", "up2"]
    assert moment["made"]["reason"].startswith("skips 8")
    assert moment["other"]["reason"] != moment["made"]["reason"]


def test_partners_share_a_line():
    game = played("dnup", "greedy", players=4, variant="teams", options={"goal": 2})
    lines = review(game, 1, effort=1).graphs[0].lines
    assert [line["name"] for line in lines] == ["Seat 1 and Seat 3", "Seat 2 and Seat 4"]
    assert [line["values"][-1] for line in lines] == [s in game.result.winners for s in (1, 2)]


def test_a_traitors_win_is_no_win_for_the_team():
    game = played("cursed", "random", players=3, variant="traitor", options={"seals": 0}, seed=2)
    [traitor] = game.result.winners
    assert outcome(game)[0].startswith(f"Seat {traitor} wins: ")
    verdict = review(game, effort=5)
    assert [line["seats"] for line in verdict.graphs[0].lines if line["values"][-1]] == [[traitor]]
    assert f"for Seat {traitor} " in verdict.summary
