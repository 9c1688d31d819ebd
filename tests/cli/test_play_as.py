"""Taking turns with one file, hints for programs, and house rules in ``play``."""

from pathlib import Path

import pytest

import playmat

DECK = "game: the-game\nplayers: 2\nseed: 1\nnames: Red,Blue\ndeck: 55 97 56 93\n"


@pytest.fixture
def saved(cli):
    cli("play", "--script", "-", "--log", "g.jsonl", stdin=DECK + "55 up1 56 up1")
    return "g.jsonl"


@pytest.mark.parametrize("flags", [(), ("--as", "red"), ("--as", 1, "--json")])
def test_the_mover_is_not_shown_the_next_hand(cli, saved, flags):
    run = cli("resume", saved, "--move", "end", *flags)
    assert (run.status, "97" in run.out + run.err) == (0, False)
    assert "97 down1" in cli("resume", saved, "--as", "Blue", "--no-input", "--json").out


@pytest.mark.parametrize(
    "flags",
    [("--move", "1: end"), ("--move", "end", "--as", 1), ("--move", "2: end", "--as", 1)],
)
@pytest.mark.parametrize("form", [(), ("--json",)])
def test_a_move_out_of_turn_shows_nothing_of_the_seat_to_move(cli, saved, flags, form):
    cli("resume", saved, "--move", "end")
    run = cli("resume", saved, *flags, *form)
    assert (run.status, "97" in run.out + run.err) == (1, False)


def test_the_prompt_stops_when_another_person_is_to_move(cli, saved):
    run = cli("resume", saved, "--as", 1, stdin="end\n97 down1\n")
    assert ("97" in run.out, playmat.read_log(saved).moves) == (False, 3)


@pytest.mark.parametrize("who", [2, 3, "Green"])
def test_only_a_human_seat_can_be_played_as(cli, who):
    assert cli("play", "dnup", "--no-input", "--log", "g.jsonl", "--as", who).status == 2
    assert not Path("g.jsonl").exists()


def test_a_hint_comes_with_the_position(cli, saved):
    [position] = cli("resume", saved, "--hint", "--json").lines
    assert position["hint"]["move"] in position["legal"]
    assert cli("resume", saved, "--hint", "--json", "--as", 2).lines[0]["hint"] is None
    assert position["hint"]["move"] in cli("resume", saved, "--hint").out


@pytest.mark.parametrize("form", [(), ("--json",)])
@pytest.mark.parametrize(
    "rule",
    [
        "when: end\n    do: n = 1 // (turn - turn)",
        "forbid: place\n    if: 1 // (2 - turn) > 5",
    ],
)
def test_the_game_is_saved_when_a_rule_fails(cli, rule, form):
    text = f"game: the-game\ncounters: {{n: 0}}\nrules:\n  - rule: Oops\n    {rule}"
    Path("v.yaml").write_text(text)
    script = DECK + "variant: v.yaml\n55 up1 56 up1 end\n97 down1"
    run = cli("play", "--script", "-", "--log", "g.jsonl", *form, stdin=script)
    assert (run.status, "Oops" in run.err, "g.jsonl" in run.out) == (1, True, True)
    assert playmat.read_log("g.jsonl").moves >= 2


def test_noted_cards_work_under_house_rules(cli):
    text = "seats: {1: {hand_size: 3}}\nrules:\n  - rule: Near\n    forbid: place\n    if: gap > 20"
    Path("v.yaml").write_text(f"game: the-game\n{text}")
    script = """game: the-game\nvariant: v.yaml\nhand 1: 5 12 60\nrefuse: 60 up1
        1: 5 up1 12 up1 end\ndraw: 14 15\n2: 97 down1 90 down1 end\ndraw: ? ?
        check: {hand1: [14, 15, 60], hand2: 7}"""
    assert cli("play", "--script", "-", stdin=script).err == ""
    assert cli("resume", "last", "--at", 3, "--seats", "greedy").status == 0


@pytest.mark.parametrize("how", [["--move", "flip"], ["--script", "-"], []])
def test_whoever_moves_in_a_saved_game_is_not_shown_the_next_hand(cli, how):
    start = cli("play", "dnup", "--seats", "human,human", "--seed", 1, "--no-input", "--json")
    after = cli("resume", "last", *how, "--json", stdin="flip").lines[-1]
    assert after["you"] == start.lines[-1]["seat"] != after["seat"]


def test_no_drawn_seed_is_short_enough_to_search_for(cli):
    cli("play", "the-game", "--no-input", "--log", "g.jsonl")
    assert min(playmat.read_log("g.jsonl").seed, playmat.new_game("dnup").seed) > 2**89


@pytest.mark.parametrize("copy", [("--at", 0), ("--log", "copy.jsonl"), ("--no-log",)])
def test_bots_do_not_play_out_a_copy_of_a_game_that_is_still_going(cli, copy):
    cli("play", "dnup", "--seats", "human,greedy", "--no-input", "--log", "g.jsonl")
    words = "resume", "g.jsonl", *copy, "--seats", "greedy"
    run = cli(*words)
    assert (run.status, run.out, "--open" in run.err) == (2, "", True)
    assert not Path("copy.jsonl").exists()
    assert cli(*words, "--open").status == 0
    assert cli("resume", "g.jsonl", "--seats", "greedy").status == 0
    assert cli(*words, "--force").status == 0
