"""What each game's table shows, as scenes."""

import dataclasses
import random
import re

import pytest

import playmat
from playmat.display import players_words
from playmat.display.scenes import scene_of
from positions import scripted

TABLES = [("the-game", 1), ("the-game", 4), ("cursed", 1), ("cursed", 3), ("dnup", 2), ("dnup", 5)]


def groups(game, seat):
    scene = scene_of(game.view(seat), game.names)
    return {group.title: group for band in scene.bands for group in band}


def texts(group):
    return [face.text for face in group.faces]


def test_the_game_shows_each_row_and_where_each_card_fits():
    game = scripted(
        "game: the-game; players: 2; variant: on-fire; set: hand_size=3; set: min_play=1;"
        "deck: 44 2 34 3 95 4; 44 up1; 2: say avoid down1; 2: say backwards"
    )
    table = groups(game, 1)
    assert table["up1: play higher"].notes == ["or back to 34", "FIRE: cover soon"]
    assert table["down1: play lower"].notes == ["avoid: Seat 2"]
    assert table["Go backwards if you can"].notes == ["asked by Seat 2"]
    assert texts(table["Seat 2"]) == ["?"] * 3
    low, high = table["Your hand, with the jump on each row that fits"].faces
    assert low.notes == ["up1 -10", "up2 +33", "down1 +66", "down2 +66"]
    assert high.notes == ["down1 +5", "down2 +5", "up1 +51", "up2 +94"]
    game.play("end")
    assert "FIRE: cover now" in groups(game, 2)["up1: play higher"].notes


def test_cursed_warns_only_of_creatures_that_can_still_come():
    game = scripted(
        "game: cursed; players: 1; deck: i11 c11 c10 c40; end; fight 11 with 11; end; end"
    )
    creatures = groups(game, 1)["Creatures on display: 2 of 6"]
    assert texts(creatures) == ["10", "40"]
    assert creatures.notes == ["Would set off a group attack: 9 39"]


def test_cursed_shows_attackers_and_who_covers_them_but_not_with_what():
    game = scripted(
        "game: cursed; players: 2; deck: i5 i30 c20 c21; end; end; end; fight 21 with 30;"
        "1: say cannot 20"
    )
    table = groups(game, 1)
    notes = [face.notes for face in table["Creatures on display: 2 of 6"].faces]
    assert notes == [["ATTACKS"], ["covered by", "Seat 2"]]
    assert table["Seat 2"].notes == ["no items", "1 set aside"]
    assert table["Your items"].notes == ['"cannot 20"']
    assert "set aside: 30" in groups(game, 2)["Your items"].notes


def test_dnup_shows_the_hand_both_ways_up_and_what_is_remembered():
    game = scripted("game: dnup; players: 3; deck: 1/5 7/1 2/4 3/6 2/9 2/5; play 3/6; play 7/1")
    table = groups(game, 3)
    assert table["Seat 1"].notes == ["holds 6/3"]
    assert table["2 (Seat 2)"].faces[0][:2] == ("7", "1")
    hand = [(int(face.text), int(face.foot)) for face in table["Your hand"].faces]
    flipped = [(int(face.text), int(face.foot)) for face in table["After a flip"].faces]
    assert hand == sorted(game.view(3).zones["hand3"])
    assert flipped == sorted((down, up) for up, down in hand)


def test_a_game_with_no_display_is_drawn_from_its_zones():
    spec = dataclasses.replace(playmat.games()["the-game"], display=None)
    game = playmat.new_game(spec, 2, seed=1, record=True)
    hand = sorted(game.view(1).zones["hand1"])
    game.play(f"{hand[0]} up1")
    game.say(2, "avoid up1")
    table = groups(game, 1)
    assert list(table) == ["Up1", "Seat 2's hand", "Seat 2 says", "Your hand"]
    assert texts(table["Up1"]) + texts(table["Your hand"]) == list(map(str, hand))
    assert texts(table["Seat 2's hand"]) == ["?"] * 7
    assert table["Seat 2 says"].notes == ["avoid up1"]
    assert {"Draw: 84 face down", "Placed: 1"} <= set(scene_of(game.view(1), game.names).status)
    assert "?" not in texts(groups(game, None)["Seat 2's hand"])


@pytest.mark.parametrize("own_display", [True, False])
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_every_position_has_a_scene_and_an_open_one_hides_no_hand(name, players, own_display):
    spec = playmat.games()[name]
    spec = spec if own_display else dataclasses.replace(spec, display=None)
    game = playmat.new_game(spec, players, seed=2, record=True, move_cap=120)
    rng = random.Random(2)
    while game.result is None:
        game.play(rng.choice(game.legal_moves()))
        assert groups(game, game.seat or 1)
        assert not any("?" in texts(group) for group in groups(game, None).values())


def test_the_counter_of_a_turn_gives_way_to_a_house_rule():
    game = scripted("game: the-game; players: 1; variant: extreme; deck: 19 20 22 6; 19 up1")
    assert (
        "Placed this turn: 1 (a house rule asks for more)"
        in scene_of(game.view(1), game.names).status
    )
    assert (
        "A turn with a three-card has three cards" in groups(game, 1)["House rules in force"].notes
    )


def test_in_a_group_attack_the_status_names_the_seat_that_must_move():
    game = scripted("game: cursed; players: 2; deck: c20 c21; end; pass")
    assert (game.seat, scene_of(game.view(1), game.names).status[-1]) == (1, "Seat 1 defends")


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("the-game", "trade"),
        ("the-game", "on-fire"),
        ("cursed", "scout"),
        ("dnup", None),
        ("face-to-face", None),
        ("quick-and-easy", None),
    ],
)
def test_no_code_is_left_in_the_players_words(name, variant):
    game = playmat.new_game(name, 2, seed=2, variant=variant, record=True, move_cap=150)
    playmat.run(game, "random")
    told = [event["text"] for event in game.events(1)]
    codes = re.compile(r"\b((up|down)\d|[ic]\d+|\d[abrygw]|\d+/\d+|on (up|down))\b|\?")
    assert any(map(codes.search, told))
    assert [text for text in told if codes.search(players_words(text, game))] == []


def test_cursed_never_shows_more_seals_left_than_there_are():
    game = scripted("game: cursed\nplayers: 2\nposition: {seals: 5}")
    assert "Seals: 5 of 5" in scene_of(game.view(1), game.names).status


def test_a_finished_game_still_shows_what_the_house_rules_allow():
    game = playmat.new_game("the-game", 2, seed=4, variant="wild")
    playmat.run(game, "random")
    hand = scene_of(game.view(2), {1: "Red", 2: "Blue"}).bands[-1][0]
    assert [len(face.notes) for face in hand.faces if face.text == "80"] == [4]
