from dataclasses import replace
from pathlib import Path

import pytest

from playmat.extensions.registry import installed
from playmat_the_game.rules import TheGame


def test_list_shows_what_each_plugin_adds(cli):
    assert "dnup (package playmat)\n  games      dnup\n" in cli("plugin", "list").out
    games = [plugin["games"] for plugin in cli("plugin", "list", "--json").lines]
    assert games == [["cursed"], ["dnup"], ["face-to-face"], ["quick-and-easy"], ["the-game"]]


@pytest.mark.parametrize("typed", ["night-ferry", "Night Ferry", "playmat_night_ferry"])
def test_new_reads_a_name_as_people_type_it(cli, typed):
    done = cli("plugin", "new", typed, "--json")
    assert done.lines == [{"game": "night-ferry", "folder": "playmat-night-ferry"}]
    assert Path("playmat-night-ferry/playmat_night_ferry/configs/standard.yaml").is_file()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(name, "cannot name a game") for name in ("", "7up", "../up", "a/b", "café", "a" * 41)],
        ("The Game", "a game called the-game is installed"),
        ("cli", "a package called playmat_cli is installed"),
    ],
)
def test_new_refuses_a_name_that_would_not_work(cli, typed, cause):
    done = cli("plugin", "new", typed)
    assert (done.status, cause in done.err) == (2, True)
    assert not list(Path().iterdir())


def test_new_never_overwrites(cli):
    assert "pip install -e ./playmat-ferry" in cli("plugin", "new", "ferry").out
    rules = Path("playmat-ferry/playmat_ferry/rules.py")
    rules.write_text("mine")
    done = cli("plugin", "new", "ferry")
    assert (done.status, "exists already" in done.err) == (2, True)
    assert rules.read_text() == "mine"


SMALL = ["--variant", "silent", "--set", "highest_card=40", "--games", 1]


def test_check_reports_each_player_count(cli):
    done = cli("plugin", "check", "the-game", *SMALL, "--json")
    assert done.status == 0
    assert [row["players"] for row in done.lines] == [1, 2, 3, 4, 5]
    assert all(row["ok"] and row["probed"] and row["hash_seed_tried"] for row in done.lines)


def test_check_names_the_variants_that_it_left_out(cli):
    one_game = ["plugin", "check", "dnup", "--players", 3, "--games", 1, "--set", "points_to_win=1"]
    assert "flat-deck, gentle" in cli(*one_game).out.partition("only with --variant: ")[2]
    assert "--variant" not in cli(*one_game, "--variant", "quick").out


class Showing(TheGame):
    def tell(self, kind, where=None, /, **details):
        super().tell(kind, **details)


def test_check_prints_a_script_that_shows_the_fault(cli, monkeypatch):
    games = installed().games
    monkeypatch.setitem(games, "the-game", replace(games["the-game"], rules=Showing))
    words = ["plugin", "check", "the-game", *SMALL, "--games", 4, "--players", 2, "--seed", 5]
    done, as_json = cli(*words), cli(*words, "--json")
    failure = as_json.lines[0]["failure"]
    assert (done.status, as_json.status, failure["check"]) == (1, 1, "secrets")
    assert done.out.startswith("2 players  FAILED: secrets")
    assert done.out.endswith(failure["script"])
    assert "set: highest_card=40" in failure["script"]
    position = cli("play", "--script", "-", "--json", stdin=failure["script"]).lines[0]
    assert any(event["kind"] == "draw" for event in position["events"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["dnpu"], "did you mean dnup?"),
        (["dnup", "--players", 1], "2"),
        (["dnup", "--games", 0], "number of games"),
        (["dnup", "--set", "colour=red"], "colour"),
    ],
)
def test_check_refuses_a_wrong_call(cli, words, cause):
    done = cli("plugin", "check", *words)
    assert (done.status, cause in done.err) == (2, True)
