"""``playmat join``."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

import playmat
from positions import cards
from serving import SECONDS, dealt


def test_moves_and_json_are_as_for_resume(cli, server):
    links = server.lay(dealt("the-game", "human,greedy"))
    playmat.save_log(here := dealt("the-game", "human,greedy"), "here.jsonl")
    first, second = (f"{card} up1" for card in sorted(cards(here, "hand1"), key=int)[:2])
    for flags in (["--no-input"], ["--move", first, "--move", f"{second} end"]):
        remote = cli("join", links[1], "--json", *flags)
        assert remote.status == 0
        assert remote.lines == [
            cli("resume", "here.jsonl", "--json", *flags).lines[0] | {"log": None}
        ]
    assert remote.lines[0]["moves"] > 3


def test_a_refused_move_names_its_place_and_changes_nothing(cli, server):
    links = server.lay(dealt("the-game", "human,human"))
    run = cli("join", links[1], "--json", "--move", "end")
    assert (run.status, run.lines[0]["moves"]) == (1, 0)
    assert run.lines[1]["error"]["code"] == "illegal-move"
    assert "--move 1" in run.err
    assert "Legal moves" in run.err
    assert "seat 1's move" in cli("join", links[2], "--move", "end").err


def test_a_script_and_a_pipe_play_and_an_onlooker_watches(cli, server):
    links = server.lay(dealt("awkward", "human,passer"))
    assert "Blue Heron plays pass." in cli("join", links[1], stdin="pass\nhelp\n").out
    Path("moves.txt").write_text("game: awkward\n1. pass\nRed: win\nexpect: {winners: [1]}\n")
    run = cli("join", links[1], "--script", "moves.txt")
    assert (run.status, run.out.splitlines()[-1]) == (0, "Red wins: Red said so.")
    assert "ace" not in cli("join", links[0], "--json", "--no-input").out
    assert "Red wins" in cli("join", links[0]).out


def test_a_program_here_plays_a_whole_game(cli, server, root):
    program = shlex.join([sys.executable, str(root / "docs" / "examples" / "outside_bot.py")])
    links = server.lay(dealt("goofspiel", "random,human"))
    run = cli("join", links[2], "--seats", f"exec:{program}", "--json")
    assert run.lines[0]["result"] == playmat.read_log(server.log(links[2])).result.to_json()


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda link: link.partition("#")[0], "bad-link"),
        (lambda link: "last", "bad-link"),
        (lambda link: link[:-32] + "0" * 32, "bad-key"),
        (lambda link: link.replace("/t/", "/elsewhere/t/"), "cannot-connect"),
    ],
)
def test_a_wrong_link_says_what_is_wrong(cli, server, change, code):
    run = cli("join", change(server.open("dnup", ["human"] * 2)[1]), "--json")
    assert run.lines[-1]["error"]["code"] == code
    assert run.status != 0


@pytest.mark.posix
def test_at_a_terminal_an_undo_is_heard_and_allowed(command, server):
    links = server.lay(dealt("awkward", "human,human,human"))
    red, green = server.sit(links[1]), server.sit(links[3])
    words = [*command[1:], "join", links[2]]
    with pexpect.spawn(command[0], words, encoding="utf-8", timeout=SECONDS) as blue:
        blue.expect("Waiting for Red")
        red.play("pass")
        blue.expect("Blue Heron>")
        red.ask("undo", version=1)
        green.answer("allow")
        blue.expect("Red asks to take back a move")
        blue.sendline("undo")
        blue.expect("back at move 0")
        red.until(lambda state: state["moves"] == 0)
        red.play("pass")
        blue.expect("Red plays pass")
        blue.sendline("pass")
        green.play()
        green.ask("undo", version=5)
        blue.expect("Allow it")
        blue.sendline("n")
        assert green.until(lambda state: not state["undo"])["moves"] == 3
        red.until(lambda state: state["moves"] == 3 and not state["undo"])
        red.play("pass")
        blue.expect("Blue Heron>")
        blue.sendline("undo")
        blue.expect("Ctrl-C plays on")
        red.until(lambda state: state["undo"])
        blue.sendintr()
        blue.expect("The game goes on")
        assert red.until(lambda state: not state["undo"])["moves"] == 4


@pytest.mark.parametrize("text", ["", "x" * 5_000, "say " + "é" * 3_000, "say " + "é" * 700])
def test_an_empty_or_huge_move_is_unreadable(cli, server, text):
    links = server.lay(dealt("the-game", "human,human"))
    run = cli("join", links[1], "--json", "--move", text)
    assert (run.status, run.lines[0]["moves"]) == (1, 0)
    assert run.lines[1]["error"]["code"] == "unreadable-move"


def test_a_message_that_the_server_finds_too_long_is_not_sent_again(cli, server, monkeypatch):
    monkeypatch.setattr("playmat_web.client.LARGEST_MESSAGE", 10_000)
    links = server.lay(dealt("the-game", "human,human"))
    run = cli("join", links[1], "--json", "--move", "say " + "x" * 5_000)
    assert run.lines[-1]["error"]["code"] == "too-large"


def test_empty_input_does_not_wait_for_another_person(command, server):
    links = server.lay(dealt("the-game", "human,human"))
    words = [*command, "join", links[2], "--json"]
    run = subprocess.run(words, input=b"", capture_output=True, timeout=SECONDS, check=True)
    assert json.loads(run.stdout)["you"] == 2


def test_a_waiting_script_refuses_an_undo(command, server):
    links = server.lay(dealt("awkward", "human,human,human"))
    Path("moves.txt").write_text("win\n")
    red, blue = server.sit(links[1]), server.sit(links[2])
    red.play("pass")
    red.ask("undo", version=1)
    with subprocess.Popen([*command, "join", links[3], "--script", "moves.txt"]) as green:
        try:
            assert red.until(lambda state: not state["undo"])["moves"] == 1
            blue.until(lambda state: state["legal"])
            blue.play("pass")
            assert green.wait(SECONDS) == 0
        finally:
            green.kill()
