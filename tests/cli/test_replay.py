"""``replay`` through a pipe, and ``review``."""

import re
from pathlib import Path

import pytest

import playmat
from playmat.logs import history_of
from positions import scripted

GAME = "game: the-game; players: 2; names: Red, Blue; deck: 5 97 12 90 45 83 47 71"
MOVES = "5 up1; 12 up1; end; 1: say avoid up1; 97 down1"


@pytest.fixture(autouse=True)
def saved():
    game = scripted(f"{GAME}; {MOVES}")
    playmat.save_log(game, "g.jsonl")
    return game


def test_the_story_numbers_the_moves_and_ends_with_the_standing(cli, saved):
    lines = cli("replay", "g.jsonl", "--open").out.splitlines()
    assert lines[0] == "The Game for 2, all hands open"
    assert "1  Red places 5 on up1." in lines
    assert '   Red says "avoid up1".' in lines
    assert lines[-1] == "Blue is to move, after 4 moves."


def test_the_story_as_a_seat_keeps_the_others_draws_back(cli):
    assert re.search(r"Red draws \d+ and \d+", cli("replay", "g.jsonl", "--as", "red").out)
    assert "Red draws 2 cards" in cli("replay", "g.jsonl", "--as", "Blue").out


def test_at_draws_the_table_there(cli):
    out = cli("replay", "g.jsonl", "--at", 1, "--as", 1).out
    assert "after 1 of 4 moves" in out
    assert " 47 " in out
    assert " 83 " not in out
    assert out.endswith("Red is to move.\n")


def test_json_gives_every_position_with_the_move_made_there(cli):
    positions = cli("replay", "g.jsonl", "--json", "--open").lines
    assert [p["moves"] for p in positions] == [0, 1, 2, 3, 4]
    assert [p["move"] for p in positions] == ["5 up1", "12 up1", "end", "97 down1", None]
    assert all(p["move"] in p["legal"] for p in positions[:-1])
    assert {p["log"] for p in positions} == {"g.jsonl"}
    assert "97" in positions[0]["view"]["zones"]["hand2"]["cards"]
    assert cli("replay", "g.jsonl", "--json", "--open", "--at", 3).lines == [positions[3]]


def test_json_masks_a_move_with_face_down_cards(cli):
    game = scripted("game: cursed; players: 2; deck: i30 c5 c6; end; end; fight 5 with 30")
    playmat.save_log(game, "c.jsonl")
    assert (
        cli("replay", "c.jsonl", "--json", "--open", "--at", 2).lines[0]["move"]
        == "fight 5 with 30"
    )
    other = cli("replay", "c.jsonl", "--json", "--as", 2)
    assert other.lines[2]["move"] == "fight 5 with ?"
    assert "30" not in other.out


@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup"])
def test_the_script_plays_the_same_game(cli, name):
    cli("play", name, "--seats", "greedy", "--seed", 2, "--log", "bots.jsonl")
    Path("again.txt").write_text(cli("replay", "last", "--to-script").out)
    assert playmat.run_script("again.txt").events(None) == playmat.read_log("bots.jsonl").events(
        None
    )


def test_the_script_can_stop_early(cli):
    Path("again.txt").write_text(cli("replay", "g.jsonl", "--to-script", "--open", "--at", 2).out)
    assert playmat.run_script("again.txt").moves == 2


def test_the_page_replaces_a_file_only_by_force_and_never_the_log(cli):
    Path("g.html").write_text("mine")
    assert cli("replay", "g.jsonl", "--html", "g.html").status == 2
    assert Path("g.html").read_text() == "mine"
    run = cli("replay", "g.jsonl", "--html", "g.html", "--force", "--json")
    assert run.lines == [{"log": "g.jsonl", "html": "g.html"}]
    assert Path("g.html").read_text(encoding="utf-8").startswith("<!doctype html>")
    assert cli("replay", "g.jsonl", "--html", "g.jsonl", "--force").status == 2
    assert playmat.read_log("g.jsonl").moves == 4


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("replay g.jsonl --at 5", "they run from 0 to 4"),
        ("replay g.jsonl --at -1 --json", "they run from 0 to 4"),
        ("replay g.jsonl --as 3", "no seat '3'"),
        ("replay g.jsonl --as green", "choose from 1, 2, Red, Blue"),
        ("replay g.jsonl --as 1 --to-script", "holds every card"),
        ("replay g.jsonl --json --to-script", "neither"),
        ("replay g.jsonl --html nowhere/g.html", "cannot write the page"),
        ("replay g.jsonl --to-script", "still going"),
        ("solve g.jsonl", "or use --open"),
        ("solve g.jsonl --open --effort 0", "effort runs from 1"),
        ("solve g.jsonl --open --log g.jsonl --force", "would replace the log"),
        ("replay missing.jsonl", "cannot read the log"),
        ("review g.jsonl --as 0", "no seat '0'"),
        ("review g.jsonl --top 0", "top runs from 1"),
        ("review g.jsonl --effort 0", "effort runs from 1"),
    ],
)
def test_a_wrong_call_is_explained(cli, words, message):
    run = cli(*words.split())
    assert run.status == 2
    assert message in run.err


def test_a_name_that_two_seats_share_is_refused(cli):
    playmat.save_log(scripted("game: dnup; players: 2; names: Red, red"), "twins.jsonl")
    assert "give a number" in cli("replay", "twins.jsonl", "--as", "Red").err


def test_review_gives_commands_that_work(cli):
    playmat.save_log(scripted(f"{GAME}; {MOVES}; 90 up2"), "bad.jsonl")
    run = cli("review", "bad.jsonl", "--open", "--effort", 60, "--top", 1)
    assert "Move 5: Blue places 90 on up2." in run.out
    assert run.err == ""
    assert max(map(len, run.out.splitlines())) <= 80
    [retry] = re.findall(r"playmat (resume .*)", run.out)
    [position] = cli(*retry.split(), "--no-input", "--json").lines
    [verdict] = cli("review", "bad.jsonl", "--open", "--effort", 60, "--top", 1, "--json").lines
    assert position["moves"] == verdict["findings"][0]["at"] == 4
    assert verdict["findings"][0]["better"] in position["legal"]


def test_review_says_when_a_difference_is_within_noise(cli):
    cli("play", "dnup", "--seats", "greedy", "--players", 4, "--seed", 3)
    words = "review", "last", "--effort", 1, "--top", 8
    noisy = [f["within_noise"] for f in cli(*words, "--json").lines[0]["findings"]]
    assert any(noisy)
    assert " ".join(cli(*words).out.split()).count("within noise") == sum(noisy)


@pytest.mark.parametrize("seats", ["human, greedy", "human, human"])
@pytest.mark.parametrize(
    "words",
    [
        "replay g.jsonl",
        "replay g.jsonl --at 3",
        "replay g.jsonl --json",
        "replay g.jsonl --html g.html --force",
        "review g.jsonl --effort 1 --html g.html --force",
    ],
)
def test_a_game_that_is_still_going_shows_no_other_hand(cli, seats, words):
    def shown(card, *flags):
        """Seat 2 is dealt the card, and draws the next higher."""
        deck = [5, 97, 12, 90, 20, card, *range(60, 68), 70, 71, card + 1, 72]
        game = scripted(
            f"game: the-game; players: 2; deck: {' '.join(map(str, deck))};"
            "5 up1; 12 up1; end; 97 down1; 90 down1; end"
        )
        history_of(game).reseat(seats.split(", "))
        playmat.save_log(game, "g.jsonl", force=True)
        run = cli(*words.split(), *flags)
        assert run.status == 0
        return run.out, "--html" in words and Path("g.html").read_bytes()

    assert shown(30) == shown(40)
    assert shown(30, "--open") != shown(40, "--open")


def test_the_one_person_in_an_unfinished_game_sees_their_own_hand(cli):
    cli("play", "dnup", "--seed", 3, "--move", "flip")
    assert cli("replay", "last", "--json").out == cli("replay", "last", "--json", "--as", 1).out
    assert "as Seat 1 saw it" in cli("replay", "last").out
    assert "as an onlooker saw it" in cli("replay", "g.jsonl").out
