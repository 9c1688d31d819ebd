"""Slips that people make with script files."""

from pathlib import Path

import pytest

import playmat


@pytest.mark.parametrize(("card", "warns"), [("i5", True), ("c1", False), ("? c1", False)])
def test_a_saved_deck_line_that_does_not_fit_gives_a_warning(cli, card, warns):
    script = f"game: cursed\nseed: 1\ndeck: i5 c1 c2\ndeck: {card}\nend\nend\npass"
    assert cli("play", "--script", "-", stdin=script).err == ""
    run = cli("resume", "last", "--move", "pass")
    assert (run.status, "did not fit its shuffle" in run.err) == (0, warns)
    assert cli("resume", "last", "--no-input").err == ""


def test_the_log_never_replaces_the_script(cli):
    Path("q.txt").write_text("game: dnup")
    assert cli("play", "--script", "q.txt", "--log", "./q.txt", "--force").status == 2
    assert Path("q.txt").read_text() == "game: dnup"


def test_a_log_given_as_a_script_is_named_for_what_it_is(cli):
    cli("play", "dnup", "--no-input", "--log", "g.jsonl")
    assert "g.jsonl: this is a log" in cli("play", "--script", "g.jsonl").err


def test_too_many_seats_for_a_players_line_name_that_line(cli):
    run = cli("play", "dnup", "--script", "-", "--seats", "human,human,greedy", stdin="players: 2")
    assert "standard input:1: 3 seats are named for 2 players" in run.err


def test_a_move_by_a_name_that_no_seat_has_suggests_the_nearest(cli):
    run = cli("play", "dnup", "--script", "-", stdin="names: Ann, Bob\nAnne: flip")
    assert (run.status, "standard input:2: " in run.err, "did you mean ann" in run.err) == (
        2,
        True,
        True,
    )


def test_a_written_script_keeps_the_names(cli):
    cli("play", "dnup", "-p", 3, "--no-input", "--names", ',"Lee, Jr",O\'Brien')
    Path("s.txt").write_text(cli("replay", "last", "--open", "--to-script").out)
    assert list(playmat.run_script("s.txt").names.values()) == ["Seat 1", "Lee, Jr", "O'Brien"]
