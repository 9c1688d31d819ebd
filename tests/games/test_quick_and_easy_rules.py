"""The rules of Quick & Easy, position by position."""

import pytest

import playmat
from playmat.display import scene_of
from playmat.kernel import ONLOOKER, state_of, view_for
from positions import cards, legal, play, refusal, scripted

START = "game: quick-and-easy; players: 2; deck: 7r 7b 2r 3g 9y 1w 4g;"


def test_the_deck_has_ten_numbers_in_five_colours():
    zones = playmat.new_game("quick-and-easy", 5, seed=1).view(None).zones
    every = sorted(str(card) for zone in zones.values() for card in zone)
    assert every == sorted(f"{number}{colour}" for number in range(1, 11) for colour in "rygbw")
    assert [len(zones[name]) for name in ("hand1", "hand5", "draw")] == [2, 2, 40]


def test_any_card_opens_a_row_and_a_turn_takes_one_or_two():
    game = scripted(START)
    assert legal(game) == ["2r up", "7r up", "2r down", "7r down"]
    assert "at least 1" in str(refusal(game, "end"))
    play(game, "7r up; 2r up")
    assert legal(game) == ["end"]
    game.play("end")
    assert cards(game, "hand1", 1) == ["9y", "1w"]


def test_an_equal_or_backward_number_needs_the_top_cards_colour():
    game = scripted(START + "7r up; end")
    assert legal(game) == ["3g down", "7b down"]
    assert "must be higher or red" in str(refusal(game, "7b up"))
    play(game, "3g down; end")
    assert legal(game) == ["2r up", "9y up", "2r down"]


def test_a_professional_places_exactly_one():
    game = scripted("variant: professional;" + START + "7r up")
    assert legal(game) == ["end"]
    assert "at most 1" in str(refusal(game, "2r"))


def test_the_team_loses_only_when_a_turn_begins_with_no_card_that_fits():
    game = scripted("game: quick-and-easy; players: 2; deck: 10r 5b 1y 5g; 10r up; 1y down")
    assert game.result is None
    game.play("end")
    assert game.result[:3] == ((), (48, 48), "stuck")


def test_a_seat_with_no_cards_is_skipped_and_the_last_card_wins():
    game = scripted(
        "game: quick-and-easy; players: 2; set: colours=1; set: highest_card=4; deck: 1r 2r 3r 4r;"
        "1r up; 3r up; end; 2r up; end"
    )
    assert game.seat == 2
    game.play("4r up")
    assert game.result[:3] == ((1, 2), (0, 0), "all-placed")


@pytest.mark.parametrize("text", ["7r up", "7R U", "7 red on up", "7red up"])
def test_ways_to_write_a_move(text):
    assert str(scripted(START).parse_move(text)) == "7r up"


def test_a_wish_for_a_colour_stands_until_its_row_changes():
    game = scripted(START + "2: say blue up; 2: say avoid down")
    assert "blue: Seat 2" in scene_of(game.view(1), game.names).bands[0][0].notes
    game.play("7r up")
    assert [remark.text for remark in game.view(1).remarks] == ["avoid down"]
    with pytest.raises(playmat.IllegalMoveError):
        scripted("game: quick-and-easy; set: colours=4").say(1, "white up")


def test_an_onlooker_sees_only_a_hand_that_is_laid_open():
    game = scripted(START)
    state_of(game).hands[2].expose()
    _, hands = scene_of(view_for(game, ONLOOKER), game.names).bands
    assert [[face.text for face in hand.faces] for hand in hands] == [["?", "?"], ["3g", "7b"]]


def test_twins_match_by_number():
    assert "7b up" in legal(scripted("variant: twins;" + START + "7r up; end"))


def test_breathers_put_off_being_stuck_until_they_run_out():
    game = scripted(
        "game: quick-and-easy; players: 2; variant: breathers; deck: 10r 5b 1y 5g 4b 4g;"
        "10r up; 1y down; end; end; end"
    )
    assert legal(game) == ["end"]
    game.play("end")
    assert game.result[:3] == ((), (48, 48), "stuck")


def test_the_evaluation_prefers_open_rows():
    wide, shut = (scripted(START + moves) for moves in ("2r up; 7r down", "7r up; 2r down"))
    assert 0 < shut.spec.evaluate(shut.view(2)) < wide.spec.evaluate(wide.view(2)) < 1
