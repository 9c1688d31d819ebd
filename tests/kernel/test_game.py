import copy
import gc
import pickle
import random
from types import FunctionType, ModuleType

import pytest

import playmat
from playmat.kernel.chance import Shuffler
from positions import legal


def reachable(start):
    """Every piece of data that can be reached from an object, short of code."""
    found, waiting = {}, [start]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in found and not isinstance(thing, type | ModuleType | FunctionType):
            found[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return found


@pytest.mark.parametrize("name", playmat.games())
def test_a_view_leads_to_neither_the_game_nor_its_seed(name):
    game = playmat.new_game(name, 2 if name == "face-to-face" else 3, seed=123_456_789, record=True)
    things = reachable(game.view(1))
    assert not any(id(thing) in things for thing in (game, game._state, *game._state.kernel.zones))
    assert [thing.seed for thing in things.values() if isinstance(thing, Shuffler)] == [0]


def test_changing_a_view_or_a_list_of_moves_changes_no_game():
    game = playmat.new_game("the-game", 2, seed=1)
    before, view = game.view(None), game.view(1)
    view.state.hand.clear()
    view.state.tops["up1"] = 99
    view.legal.clear()
    game.legal_moves().clear()
    assert game.view(None) == before


def test_only_the_seat_to_move_is_told_the_legal_moves():
    game = playmat.new_game("the-game", 2, seed=1)
    assert game.view(1).legal == game.legal_moves() != game.view(2).legal == []


@pytest.mark.parametrize("record", [False, True])
def test_the_move_cap_ends_a_game_that_would_not_end(record):
    game = playmat.new_game("dnup", 3, seed=1, move_cap=5, record=record)
    while game.result is None:
        game.play("flip")
    assert (game.moves, game.seat, legal(game)) == (5, None, [])
    assert (game.result.ending, game.result.decided) == ("move-cap", False)
    with pytest.raises(playmat.IllegalMoveError, match="the game is over"):
        game.play("flip")


@pytest.mark.parametrize("move", [None, 45, 4.5, (), object(), "", "9" * 5000])
def test_anything_else_is_refused_as_a_move(move):
    game = playmat.new_game("the-game", 2, seed=1)
    assert not game.is_legal(move)
    with pytest.raises(playmat.MoveError):
        game.play(move)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
@pytest.mark.parametrize("name", playmat.games())
def test_the_usual_ways_to_copy_give_the_same_future(name, duplicate):
    game = playmat.new_game(name, 2 if name == "face-to-face" else 3, seed=5)
    twin = duplicate(game)
    assert playmat.run(twin, "greedy") is not None
    assert game.moves == 0
    assert playmat.run(game, "greedy") == twin.result


def test_a_game_leaves_the_random_module_alone():
    before = random.getstate()
    playmat.run(playmat.new_game("cursed", 2), "random")
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: playmat.new_game("dnupp"), "did you mean dnup"),
        (lambda: playmat.new_game("dnup", 1), "2.*5"),
        (lambda: playmat.new_game("dnup", seed="7"), "whole number"),
        (lambda: playmat.new_game("dnup", move_cap=0), "move cap"),
        (lambda: playmat.new_game("dnup", 2).view(3), "no seat 3"),
        (lambda: playmat.run(playmat.new_game("dnup"), "greddy"), "did you mean greedy"),
        (lambda: playmat.run(playmat.new_game("dnup"), "greedy:3"), "nothing after a colon"),
        (lambda: playmat.run(playmat.new_game("dnup", 2), ["greedy"] * 3), "3 seats"),
    ],
)
def test_a_wrong_call_is_explained(call, words):
    with pytest.raises(playmat.InputError, match=words):
        call()


def test_values_of_the_wrong_type_get_playmats_own_errors():
    game = playmat.new_game("the-game", 1)
    for wrong_call in (
        lambda: playmat.new_game("the-game", 1.0),
        lambda: playmat.new_game("the-game", True),
        lambda: playmat.new_game(None),
        lambda: game.parse_move(5.5),
        lambda: game.say(1, None),
    ):
        with pytest.raises(playmat.PlaymatError):
            wrong_call()
