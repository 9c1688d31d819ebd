"""Moves as data."""

from random import Random

import pytest

import playmat
from playmat import Outline, Part
from playmat.kernel import state_of
from playmat.kernel.outline import read_outline
from positions import scripted


def test_a_creature_and_an_item_of_one_value_are_told_apart():
    outline = scripted("game: cursed; players: 1; deck: i10 c10; end").outline("fight 10")
    parts = Part("card", "c10", "display"), Part("card", "i10", "hand1")
    assert outline == Outline("fight", parts, "Fight 10 with 10", ends_turn=False)


def test_a_seat_in_a_new_move_is_no_card():
    game = scripted("game: the-game; variant: trade; deck: 2 4 3")
    parts = Part("card", "3", "hand1"), Part("seat", "2")
    assert game.outline("trade 3 with 2") == Outline("trade-with", parts, "Trade 3 with seat 2")


def test_the_default_is_read_from_the_text():
    state = state_of(scripted("game: the-game; deck: 45"))
    outline = read_outline(state, "offer 45 up1 seat 2 for 1000", has_end_move=False)
    assert [part.kind for part in outline.parts] == ["card", "place", "seat", "word", "number"]
    assert (outline.kind, read_outline(state, "45", has_end_move=True)[::3]) == (
        "offer",
        ("play", False),
    )


@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup", "face-to-face", "quick-and-easy"])
def test_a_move_ends_the_turn_just_when_its_outline_says_so(name):
    game, rng = playmat.new_game(name, 2, seed=1), Random(1)
    while game.result is None and game.moves < 60:
        move, turn = rng.choice(game.legal_moves()), state_of(game).turn
        ends_turn = game.outline(move).ends_turn
        game.play(move)
        assert game.result or ends_turn == (state_of(game).turn > turn)
