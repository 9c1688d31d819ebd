import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

import playmat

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


WITH_A_CHILD = """
import fcntl
held = open("held", "w")
fcntl.flock(held, fcntl.LOCK_SH)
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], pass_fds=[held.fileno()])
"""


def all_are_gone():
    """Wait for the lock, which is free only once every program and child has ended."""
    import fcntl

    with Path("held").open("rb") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
    return True


def test_a_child_that_has_left_its_programs_group_is_stopped_too(command):
    """It holds standard error open, so the run ends in time only if it is stopped."""
    source = """
sleep = [sys.executable, "-c", "import time; time.sleep(60)"]
subprocess.Popen(sleep, start_new_session=True, stderr=sys.stderr)
print("nonsense", flush=True)
time.sleep(60)
"""
    words = [*command, "play", "the-game", "--seats", seat_for(source), "--move-timeout", "60"]
    assert b"nonsense" in subprocess.run(words, capture_output=True, timeout=30).stderr


@pytest.mark.windows
def test_a_program_gets_a_process_group_that_ctrl_c_does_not_reach(cli):
    with mock.patch("subprocess.Popen", side_effect=OSError) as start:
        cli("play", "dnup", "--seats", "exec:bot")
    assert start.call_args.kwargs["creationflags"] & subprocess.CREATE_NEW_PROCESS_GROUP


@pytest.mark.posix
@pytest.mark.parametrize(
    ("then", "timeout", "words"),
    [
        ("print('nonsense', flush=True); time.sleep(60)", 60, "answered 'nonsense'"),
        ("sys.exit(3)", 3, "exited with status 3"),
    ],
)
def test_nothing_that_a_program_started_is_left_behind(cli, then, timeout, words):
    seat = seat_for(WITH_A_CHILD + then)
    run = cli("play", "the-game", "--seats", seat, "--players", 1, "--move-timeout", timeout)
    assert (run.status, words in run.err, all_are_gone()) == (1, True, True)


@pytest.mark.posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("job", [["play"], ["simulate", "--jobs", "2"]])
def test_a_signal_leaves_no_program_behind(command, job, name):
    """A simulation's first game fails slowly, so that the next ones go to workers."""
    first = "if not Path('first').exists(): Path('first').touch(); time.sleep(0.3); sys.exit()\n"
    hangs = WITH_A_CHILD + "input(); input(); print('asked', file=sys.stderr); time.sleep(600)"
    seat = seat_for("from pathlib import Path\n" + first * (job != ["play"]) + hangs)
    number = getattr(signal, name)
    with subprocess.Popen(
        [*command, *job, "the-game", "--players", "1", "--seats", seat, "--move-timeout", "60"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        assert any(b"asked" in line for line in process.stderr)
        os.killpg(process.pid, number)
        assert (process.wait(30), all_are_gone()) == (128 + number, True)
        assert b"Traceback" not in process.stderr.read()


@pytest.mark.parametrize("command", ["./no-such-program", "", "'unclosed"])
def test_a_program_that_cannot_start_is_a_wrong_call(cli, command):
    run = cli("play", "dnup", "--seats", f"exec:{command}", "--log", "g.jsonl")
    assert (run.status, Path("g.jsonl").exists()) == (2, False)


@pytest.mark.parametrize("spelling", ["exec:", "EXEC:", " Exec : "])
@pytest.mark.parametrize("flags", [(), ("--at", 0, "--no-log")])
def test_a_log_never_starts_a_program(cli, spelling, flags):
    seats = "human," + seat_for("open('ran', 'w'); sys.stdin.read()")
    cli("play", "the-game", "--seats", seats, "--no-input", "--log", "g.jsonl")
    Path("ran").unlink()
    Path("g.jsonl").write_text(Path("g.jsonl").read_text().replace("exec:", spelling))
    run = cli("resume", "g.jsonl", "--no-input", *flags)
    assert (run.status, "--seats" in run.err, Path("ran").exists()) == (2, True, False)


@pytest.mark.posix
def test_the_command_that_is_offered_resumes_a_game_with_a_program(cli):
    seats = f"human,{seat_for('sys.stdin.read()')} 'a,b'"
    offer = cli("play", "the-game", "--seats", seats, "--no-input").out.splitlines()[-1]
    assert cli(*shlex.split(offer.partition("with: playmat")[2]), "--no-input").status == 0
