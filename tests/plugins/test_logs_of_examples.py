"""Dice, secret choices and partial knowledge in logs and scripts."""

from pathlib import Path
from random import Random

import pytest

import playmat
from playmat.logs import undo_showed_cards

pytestmark = pytest.mark.usefixtures("examples")


def run(text):
    Path("game.txt").write_text(text)
    return playmat.run_script("game.txt")


@pytest.mark.parametrize("name", ["hanabi", "liars-dice", "goofspiel"])
def test_a_game_played_in_any_order_comes_back_from_its_log_and_its_script(name):
    for seed in range(4):
        game, rng = playmat.new_game(name, seed=seed, record=True), Random(seed)
        while game.result is None:
            seat = rng.choice(game.seats_to_move)
            game.play_as(seat, rng.choice(game.view(seat).legal))
            if rng.random() < 0.1:
                game.undo()
        playmat.save_log(game, "g.jsonl", force=True)
        for again in (playmat.read_log("g.jsonl"), run(playmat.to_script(game))):
            assert (again.events(None), again.result) == (game.events(None), game.result)


def test_a_script_stacks_the_dice():
    game = run("game: liars-dice\nroll: 6\nroll: 2")
    assert [record["deck"] for record in game.records if "deck" in record] == [["6"], ["2"]]
    with pytest.raises(playmat.InputError, match=r"game\.txt:2: .*7"):
        run("game: liars-dice\nroll: 7")


@pytest.mark.parametrize("flags", [(), ("--json",), ("--as", 1), ("--as", 1, "--json", "--hint")])
def test_nobody_learns_a_choice_before_the_reveal(cli, flags):
    told = set()
    for choice in playmat.new_game("goofspiel").view(2).legal[:2]:
        start = ("play", "goofspiel", "--seats", "human", "--seed", 1, "--log", "g.jsonl")
        assert cli(*start, "--force", "--as", 2, "--move", choice).status == 0
        told.add(cli("resume", "g.jsonl", "--no-input", *flags))
        told.add(cli("replay", "g.jsonl", "--as", 1, "--json"))
    assert [run.status for run in told] == [0, 0]


def test_taking_back_a_reveal_is_a_look_ahead():
    game = run("game: goofspiel\n2: 3\nrefuse: 2: 4\n1: 5")
    game.undo()
    assert (undo_showed_cards(game, 1), game.seats_to_move) == (True, (1,))
