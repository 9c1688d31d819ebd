"""``simulate`` from a position."""

import json
import shlex
from pathlib import Path

import pytest

import playmat
from playmat.lab import simulate
from playmat.workers import cores

QUICK = {"seats": "greedy", "games": 12, "seed": 1, "jobs": 1}
FLAGS = ["--seats", "greedy", "--games", 6, "--seed", 1, "--jobs", 1]


def after_moves(game, players, moves, **rules):
    played = playmat.new_game(game, players, seed=3, record=True, **rules)
    playmat.run(played, "greedy")
    played.undo(played.moves - moves)
    return played


def test_hidden_cards_are_guessed_afresh_and_known_ones_are_not(monkeypatch):
    game = after_moves("the-game", 3, 30, variant="market")
    run = simulate("the-game", position=game.position(1), logs="kept", **QUICK)
    starts = [playmat.read_log(path).position(None, 0)["view"] for path in Path("kept").iterdir()]

    def distinct(zone, kind="cards"):
        return {frozenset(start["zones"][zone][kind]) for start in starts}

    assert (run.players, run.variants) == (3, ("market",))
    assert distinct("hand1") == {frozenset(map(str, game.view(1).zones["hand1"]))}
    assert (len(distinct("market")), len(distinct("hand2", "guessed"))) == (1, 12)
    monkeypatch.setattr(cores, "_SECONDS_ALONE", 0)
    shared = simulate("the-game", position=game.position(1), **QUICK | {"jobs": 2})
    assert shared.score_counts == run.score_counts


@pytest.mark.parametrize(("card", "rate"), [(60, 1), (20, 0)])
def test_a_certain_result(card, rate):
    rows = {"up1": [50], "up2": [97], "down1": [3], "down2": [4]}
    position = {"hand1": [card], "draw": 0, **rows}
    run = simulate("the-game", 1, position=position, **QUICK)
    assert set(run.score_counts) == {1 - rate}
    assert run.win_rate.value == rate


def test_rivals_keep_their_seats_and_a_game_can_be_played_again(cli):
    Path("here.json").write_text(json.dumps(after_moves("dnup", 3, 5, variant="quick").position(2)))
    words = ["simulate", "--position", "here.json", "--seats", "random", *FLAGS]
    (row,) = cli(*words, "--json").lines
    assert (row["game"], row["wins"]) == ("dnup", row["by_seat"]["wins"])
    again = cli(*shlex.split(row["worst"]["command"])[1:], "--json").lines[-1]
    assert again["result"] == row["worst"]["result"]
    piped = cli("simulate", "--position", "-", *FLAGS, stdin=Path("here.json").read_text())
    assert piped.out.startswith("dnup (quick) from a position, 3 players")


@pytest.mark.parametrize(
    ("words", "message"),
    [([], "name a game"), (["the-game"], "twice.txt: "), (["the-game", "-p", 9], "1-5 players")],
)
def test_a_wrong_position_is_found_before_any_game(cli, words, message):
    Path("twice.txt").write_text("{hand1: [5], hand2: [5]}")
    run = cli("simulate", *words, "--position", "twice.txt", *FLAGS)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
