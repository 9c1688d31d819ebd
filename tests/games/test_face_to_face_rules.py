"""The rules of Face to Face, position by position."""

from pathlib import Path
from random import Random

import pytest

import playmat
from playmat.display import scene_of
from playmat.kernel import ONLOOKER, view_for
from positions import cards, legal, play, refusal, scripted

START = "game: face-to-face; deck: 10 20 30 40 50 59 11 12 13 14; deck: 9 19 25 35 45 55 2 3 4;"


@pytest.mark.parametrize(("name", "ending"), [("won", "all-placed"), ("stuck", "stuck")])
def test_a_game_that_another_engine_refereed(name, ending):
    game = playmat.run_script(Path(__file__).with_name(f"face-to-face-{name}.txt"))
    assert (game.result.winners, game.result.ending) == ((1,), ending)
    left = [len(game.view(None).zones[f"{zone}1"]) for zone in ("hand", "draw")]
    assert game.result.scores[0] == sum(left)


def test_a_card_on_a_rivals_row_must_help_and_only_one_may_go_there():
    game = scripted(START + "20 up1; 40 down1; end")
    on_rival_rows = [move for move in legal(game) if move.endswith("1")]
    assert on_rival_rows == ["9 up1", "19 up1", "45 down1", "55 down1"]
    assert "must be lower to help" in str(refusal(game, "25 up1"))
    game.play("19 up1")
    assert not [move for move in legal(game) if move.endswith("1")]
    assert "at most 1 on the rival's rows" in str(refusal(game, "45 down1"))


def test_an_equal_number_fits_neither_seats_row():
    game = scripted("game: face-to-face; deck: 20 30 9; deck: 20 9 8; 20 up1; 30 down1; end")
    assert "must be lower" in str(refusal(game, "20 up1"))
    play(game, "9 up1; 8 up2; end")
    assert "it shows 9" in str(refusal(game, "9 up1"))


def test_a_turn_draws_two_unless_it_helped():
    game = scripted(START + "10 up1; 20 up1; 30 up1; 40 up1; end")
    assert cards(game, "hand1", 1) == ["50", "59", "11", "12"]
    play(game, "9 up2; 19 up2; 25 up1; end")
    assert cards(game, "hand2", 2) == ["35", "45", "55", "2", "3", "4"]


def test_only_a_rows_owner_needs_exactly_ten_to_go_back():
    game = scripted(START + "30 up1")
    assert "only 20 goes back" in str(refusal(game, "10 up1"))
    play(game, "20 up1; 10 up1; end; 9 up1")
    assert game.view(1).facts["tops"]["up1"] == 9


def test_the_minimum_stays_without_a_draw_pile_but_the_last_card_wins_alone():
    game = scripted("game: face-to-face; set: highest_card=4; set: hand_size=3; 2 up1")
    assert "at least 2" in str(refusal(game, "end"))
    play(game, "3 up1; end; 2 up2; 3 up2; end; 4 up1")
    assert game.result[:3] == ((1,), (0, 1), "all-placed")


def test_a_seat_loses_when_it_still_owes_a_card_that_it_cannot_place():
    game = scripted(
        "game: face-to-face; set: hand_size=2; deck: 58 3 59 30; deck: 2 59;"
        "58 up1; 3 down1; end; 2 up2; 59 down2; end"
    )
    assert legal(game) == ["59 up1"]
    game.play("59 up1")
    assert game.result[:3] == ((2,), (55, 56), "stuck")


def test_a_row_without_a_number_is_your_own():
    game = scripted(START + "10 u; 59 down; end")
    assert str(game.parse_move("9 up")) == "9 up2"
    assert [str(move) for move in refusal(game, "9").choices] == ["9 up1", "9 up2", "9 down2"]
    assert "there is no row up3" in str(refusal(game, "9 up3"))


def test_a_sample_keeps_each_seats_cards_in_its_own_deck():
    game = scripted(START + "20 up1; 40 down1; end; 19 up1; 9 up2; end")
    for seed in range(5):
        zones = game.view(1).sample(Random(seed)).view(None).zones
        assert sorted(zones["hand1"] + zones["draw1"] + [20, 40]) == list(range(2, 60))
        assert sorted(zones["hand2"] + zones["draw2"] + [9, 19]) == list(range(2, 60))


def test_only_two_can_play():
    Path("three.yaml").write_text("game: face-to-face\nplayers: 3\n")
    with pytest.raises(playmat.InputError, match="for 2 players"):
        playmat.new_game("face-to-face", 3, variant="three.yaml")


def test_the_table_faces_its_viewer_and_an_onlooker_sees_no_hand():
    game = scripted(START + "20 up1; 40 down1; end")
    far, their_rows, own_rows, near = scene_of(game.view(2), game.names).bands
    assert [face.text for face in far[0].faces] == ["?"] * 6
    assert [row.name for row in their_rows + own_rows] == ["up1", "down1", "up2", "down2"]
    assert their_rows[0].title == "up1: help with lower"
    assert near[0].faces[0].notes == ["up2 +8", "down2 +51", "up1 -11"]
    far, *_, near = scene_of(view_for(game, ONLOOKER), game.names).bands
    assert {face.text for face in [*far[0].faces, *near[0].faces]} == {"?"}


def test_real_help_forbids_a_token_gift():
    game = scripted("variant: real-help;" + START + "20 up1; 40 down1; end")
    assert [move for move in legal(game) if move.endswith("1")] == ["9 up1", "45 down1", "55 down1"]


def test_a_second_wind_comes_before_being_stuck():
    game = scripted(
        "game: face-to-face; variant: second-wind; set: hand_size=2; deck: 59 2 20 30 49;"
        "deck: 2 59; 59 up1; 2 down1; end; 2 up2; 59 down2; end"
    )
    assert legal(game) == ["exchange 20", "exchange 30", "resign"]
    game.play("exchange 20")
    assert (cards(game, "hand1", 1), cards(game, "draw1", 2)) == (["30", "49"], [])
    assert "49 up1" in legal(game)


def test_a_seat_may_have_options_of_its_own():
    Path("child.yaml").write_text("game: face-to-face\nseats: {2: {hand_size: 7, min_play: 1}}\n")
    game = scripted("variant: child.yaml;" + START + "20 up1; 40 down1; end; 9 up2; end")
    assert cards(game, "hand2", 2) == ["19", "25", "35", "45", "55", "2", "3"]


def test_the_evaluation_prefers_small_steps():
    small, large = (scripted(START + moves) for moves in ("10 up; 59 down; end", "50 up; 10 down"))
    assert 0 < large.spec.evaluate(large.view(1)) < small.spec.evaluate(small.view(1)) < 1
    assert large.spec.evaluate(large.view(2)) > small.spec.evaluate(small.view(2))


@pytest.mark.parametrize("name", ["the-game", "face-to-face", "quick-and-easy"])
def test_a_bare_card_that_fits_a_row_is_refused_by_the_rule_that_forbids_it(name):
    Path("one.yaml").write_text("rules: [{rule: One card is enough, forbid: place, if: played}]")
    game = playmat.new_game(name, 2, seed=1, variant="one.yaml", options={"min_play": 1})
    game.play(game.legal_moves()[0])
    assert "One card is enough" in str(refusal(game, str(game.view(1).state.hand[0])))
