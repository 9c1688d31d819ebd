import json
import shlex
import sys
import time
from pathlib import Path

import pytest

import playmat
from playmat.records.log_file import _lock

SEED = 987_654_321


def seat_for(source):
    Path("bot.py").write_text("import json, subprocess, sys, time\n" + source)
    return f"exec:{shlex.quote(sys.executable)} bot.py"


@pytest.mark.parametrize("name", playmat.games())
def test_the_example_bot_plays_every_game(cli, root, name):
    program = shlex.join([sys.executable, str(root / "docs" / "examples" / "outside_bot.py")])
    run = cli("play", name, "--seats", f"exec:{program},greedy", "--seed", 1, "--json")
    assert run.status == 0
    assert run.lines[0]["result"] is not None


def test_a_program_reads_its_own_view_and_the_result_but_no_seed_and_may_talk(cli):
    seat = seat_for(
        """
heard = open("heard.jsonl", "w")
for line in sys.stdin:
    heard.write(line)
    if json.loads(line).get("legal"):
        print("say avoid down2\\n\\n" + json.loads(line)["legal"][0], flush=True)
heard.close()
"""
    )
    run = cli("play", "the-game", "--seats", f"greedy,{seat}", "--seed", SEED, "--log", "g.jsonl")
    heard = Path("heard.jsonl").read_text()
    greeting, first, *_, last = map(json.loads, heard.splitlines())
    assert run.status == 0
    assert (greeting["protocol"], greeting["seat"], greeting["options"]["hand_size"]) == (1, 2, 7)
    assert (first["you"], first["view"]["zones"]["hand1"]["cards"]) == (2, [])
    assert last["result"] == playmat.read_log("g.jsonl").result.to_json()
    assert str(SEED) not in heard
    assert "g.jsonl" not in heard
    assert {"seat": 2, "say": "avoid down2"} in playmat.read_log("g.jsonl").records


@pytest.mark.parametrize(
    ("source", "timeout", "words"),
    [
        ("sys.exit(3)", 60, "exited with status 3"),
        ("print('1 up1', flush=True); time.sleep(60)", 60, "answered '1 up1'"),
        ("sys.stdout.buffer.write(b'\\xff\\x1b[2J\\n')", 60, "\\x1b[2J"),
        ("while True: print('x' * 10**6, end='')", 60, "at most 1,000 characters"),
        ("while True: print('say avoid up1')", 60, "over 100 remarks"),
        ("while True: print()", 0.3, "no move within 0.3 seconds"),
        ("time.sleep(60)", 0.3, "no move within 0.3 seconds"),
    ],
)
def test_a_program_that_fails_stops_the_game_saved(cli, source, timeout, words):
    seats = f"greedy,{seat_for(source)}"
    run = cli("play", "the-game", "--seats", seats, "--move-timeout", timeout, "--log", "g.jsonl")
    assert run.status == 1
    assert "seat 2" in run.err
    assert words in run.err
    assert playmat.read_log("g.jsonl").seat == 2


@pytest.mark.skipif(sys.platform == "win32", reason="process groups are a Unix feature")
def test_nothing_that_a_program_started_is_left_behind(cli):
    seat = seat_for(
        """
import fcntl
held = open("held", "w")
fcntl.flock(held, fcntl.LOCK_EX)
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], pass_fds=[held.fileno()])
print("nonsense", flush=True)
time.sleep(60)
"""
    )
    assert cli("play", "the-game", "--seats", seat, "--players", 1).status == 1
    with Path("held").open("rb") as held:
        for _ in range(200):  # The lock is free only once both processes are gone.
            try:
                return _lock(held)
            except BlockingIOError:
                time.sleep(0.05)
    pytest.fail("a process was left running")


@pytest.mark.parametrize("command", ["./no-such-program", "", "'unclosed"])
def test_a_program_that_cannot_start_is_a_wrong_call(cli, command):
    run = cli("play", "dnup", "--seats", f"exec:{command}", "--log", "g.jsonl")
    assert (run.status, Path("g.jsonl").exists()) == (2, False)


def test_a_log_never_starts_a_program(cli):
    seats = "human," + seat_for("open('ran', 'w'); sys.stdin.read()")
    cli("play", "the-game", "--seats", seats, "--no-input", "--log", "g.jsonl")
    Path("ran").unlink()
    run = cli("resume", "g.jsonl", "--no-input")
    assert (run.status, "--seats" in run.err, Path("ran").exists()) == (2, True, False)
    assert cli("resume", "g.jsonl", "--no-input", "--seats", seats).status == 0
