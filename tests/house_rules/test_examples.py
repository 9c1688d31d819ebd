"""Whole games under house rules, which another interpreter of the language played."""

import json
import pickle
from pathlib import Path

import pytest

import playmat

SCRIPTS = sorted(Path(__file__).with_name("examples").glob("*.txt"))


@pytest.fixture(params=SCRIPTS, ids=lambda path: path.stem)
def game(request):
    return playmat.run_script(request.param)


def test_the_result_is_the_expected_one_and_the_log_and_script_stand_alone(game):
    assert game.result is not None
    playmat.save_log(game, "game.jsonl")
    header = json.loads(Path("game.jsonl").read_text().splitlines()[0])
    assert (header["version"], "rules" in header["house_rules"]) == (3, True)
    Path("game.txt").write_text(playmat.to_script(game))
    for again in (playmat.read_log("game.jsonl"), playmat.run_script("game.txt")):
        assert (again.result, again.events(None)) == (game.result, game.events(None))


def test_undo_and_a_branch_take_the_rules_back_too(game):
    middle, result = game.moves // 2, game.result
    rest = [event["move"] for event in game.events(None, middle + 1) if event["kind"] == "move"]
    branch, before = game.branch(middle), game.at(middle).view(None)
    game.undo(len(rest))
    assert game.view(None) == branch.view(None) == before
    for move in rest:
        branch.play(move)
    assert branch.result == result


@pytest.mark.parametrize("variant", ["standard", "breathers"])
def test_a_game_can_be_pickled(variant):
    game = playmat.new_game("the-game", variant=variant, seed=1)
    game.play(game.legal_moves()[0])
    twin = pickle.loads(pickle.dumps(game))
    assert playmat.run(twin, "random") == playmat.run(game, "random")
