"""Hanabi, Liar's Dice and Goofspiel, through the rest of Playmat."""

from pathlib import Path
from random import Random

import pytest

import playmat
from playmat import HIDDEN
from playmat.testing import check_game

pytestmark = pytest.mark.usefixtures("examples")


@pytest.mark.parametrize("name", ["hanabi", "liars-dice", "goofspiel"])
def test_it_passes_the_kit_and_replays_from_a_log_and_a_script(name):
    check_game(name, 3, games=2)
    game, rng = playmat.new_game(name, 3, seed=1, record=True), Random(1)
    while game.result is None:
        seat = rng.choice(game.seats_to_move)
        game.play_as(seat, rng.choice(game.view(seat).legal))
    playmat.save_log(game, "game.jsonl")
    Path("game.txt").write_text(playmat.to_script(game).replace("seed: 1", "seed: 2"))
    for again in (playmat.read_log("game.jsonl"), playmat.run_script("game.txt")):
        assert (again.view(None), again.events(1)) == (game.view(None), game.events(1))


def test_a_sample_of_hanabi_obeys_the_clues_and_is_seen_by_the_others():
    game, rng = playmat.new_game("hanabi", 2, seed=1), Random(1)
    real = game.view(None).state.hands[2]
    game.play(f"clue 2 {real[0][1]}")
    assert game.view(2).state.hands[2].copy() == [HIDDEN] * 5
    guesses = [game.view(2).sample(rng).view(1).state.hands[2] for _ in range(30)]
    assert len(set(map(tuple, guesses))) > 1
    for guess in guesses:
        assert [card[1] == real[0][1] for card in guess] == [card[1] == real[0][1] for card in real]


def test_a_house_rule_limits_each_seat_that_chooses():
    Path("low.yaml").write_text(
        "game: goofspiel\n"
        "rules:\n"
        "  - rule: Seat 2 opens with a 1\n"
        "    forbid: move\n"
        "    if: seat == 2 and turn == 1 and move != '1'\n"
    )
    game = playmat.new_game("goofspiel", 2, seed=1, variant="low.yaml")
    assert [len(game.view(seat).legal) for seat in (1, 2)] == [13, 1]
    assert playmat.run(game, "random").ending == "played-out"


@pytest.mark.parametrize("name", ["hanabi", "liars-dice", "goofspiel", "hearts"])
def test_each_seats_position_loads_as_it_was_printed(name, hearts):
    game, rng = playmat.new_game(name, 4, seed=2, record=True), Random(2)
    while game.result is None:
        for seat in (None, 1, game.seat) if rng.random() < 0.3 else ():
            loaded = playmat.new_game(name, position=game.position(seat), seed=1)
            assert loaded.view(seat).to_json() == game.view(seat).to_json()
            assert loaded.view(seat).legal == game.view(seat).legal
        game.play(rng.choice(game.legal_moves()))
