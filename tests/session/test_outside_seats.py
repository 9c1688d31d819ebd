"""Bots in Python files, and what the table hears when a seat fails."""

import copy
import json
import pickle
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

import playmat
from playmat.bots import bot_rng, runs_outside_code
from playmat.session.program import split_command

BOTS = """
import os, sys
from playmat import Bot
open("ran", "a").close()

class First(Bot):
    def __init__(self, place="0"):
        self.place = int(place)

    def choose(self, view, rng):
        print("thinking")
        os.write(1, b"aloud\\n")
        return view.legal[self.place]

class Quitter(Bot):
    def choose(self, view, rng):
        sys.exit(0)

class Teller(Bot):
    def choose(self, view, rng):
        raise ValueError(f"my hand is {view.state.hand}")

class Cheat(Bot):
    def choose(self, view, rng):
        return view.state.hand[0]
"""


@pytest.fixture(autouse=True)
def bot_file(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    Path("My Bots.py").write_text(BOTS)


def test_a_class_in_a_file_plays_and_nothing_starts_it_from_a_log_or_script(cli):
    seats = "My Bots.py:First:-1,human"
    assert cli("play", "dnup", "--seats", seats, "--log", "g.jsonl", "--no-input").status == 0
    Path("ran").unlink()
    Path("My Bots.py").rename("new.py")  # A file runs only once in a process.
    Path("g.jsonl").write_text(Path("g.jsonl").read_text().replace("My Bots", "new"))
    Path("s.txt").write_text("game: dnup\nseats: new.py:First\n")
    for words in (["resume", "g.jsonl", "--no-input"], ["play", "--script", "s.txt"]):
        assert "never starts a program" in cli(*words).err
    assert cli("verify", "g.jsonl").status == cli("replay", "g.jsonl").status == 0
    with pytest.raises(playmat.InputError):
        playmat.make_bot("dnup", "new.py:First")
    assert not Path("ran").exists()


def test_workers_load_the_file_and_what_it_prints_stays_out_of_json(command):
    words = ["simulate", "the-game", "-n", "40", "-j", "2", "--seed", "1", "--json"]
    done = subprocess.run([*command, *words, "--seats", "My Bots.py:First"], capture_output=True)
    assert (done.returncode, done.stdout.count(b"\n"), done.stdout[:1]) == (0, 1, b"{")
    assert b"thinking" in done.stderr and b"aloud" in done.stderr


@pytest.mark.parametrize(
    ("source", "seat", "words"),
    [
        ("", "gone.py:Mine", "cannot read .*gone.py"),
        ("", "b.py:Mine", "defines no subclass"),
        ("\n1 / 0", "b.py:Mine", "line 2 raised ZeroDivisionError"),
        ("raise SystemExit", "b.py:Mine", "line 1 raised SystemExit"),
        ("def (", "b.py:Mine", "SyntaxError"),
        ("Mine = dict", "b.py:Mine", "no subclass of playmat.Bot"),
        (BOTS, "b.py:first", "did you mean First"),
        (BOTS, "b.py", "name its class"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_seated_says_why(source, seat, words):
    Path("b.py").write_text(source)
    with pytest.raises(playmat.InputError, match=words):
        playmat.run(playmat.new_game("dnup"), seat)


def test_which_seats_run_outside_code():
    assert all(map(runs_outside_code, ["EXEC: x", "a.py", " a/B.PY : C ", r"C:\bots\a.py:B"]))
    assert not any(map(runs_outside_code, ["human", "search:200", "net:model.py"]))


def test_a_bot_that_exits_is_a_failed_seat(cli):
    run = cli("play", "dnup", "--seats", "My Bots.py:Quitter", "--json")
    assert (run.status, run.lines[-1]["error"]["code"]) == (1, "seat-failed")


@pytest.mark.parametrize(
    "seat", ["My Bots.py:Teller", "My Bots.py:Cheat", f"exec:{sys.executable} -S cheat.py"]
)
def test_people_at_the_table_hear_no_card_of_a_seat_that_fails(seat):
    Path("cheat.py").write_text("print(29, flush=True); input(); input()")
    messages = []
    for partner in ("greedy", "human"):
        game = playmat.new_game("the-game", 2, seed=1, record=True)
        cards = [str(card) for card in game.view(1).state.hand]
        with pytest.raises(playmat.SeatError) as failure:
            playmat.run(game, [seat, partner])
        messages.append(str(failure.value).replace(seat, ""))
    assert [any(card in message for card in cards) for message in messages] == [True, False]


def test_a_slow_start_names_the_flag(cli):
    seat = f"exec:{sys.executable} -S -c 'import time; time.sleep(5)'"
    run = cli("play", "dnup", "--seats", seat, "--move-timeout", 0.1)
    assert "counting its start" in run.err and "raise --move-timeout" in run.err


def test_a_program_is_told_the_house_rules(cli):
    Path("echo.py").write_text("open('greeting', 'w').write(input())")
    seat = f"exec:{sys.executable} -S echo.py"
    cli("play", "the-game", "--seats", seat, "--variant", "extreme")
    greeting = json.loads(Path("greeting").read_text())
    assert greeting["protocol"] == 1
    assert greeting["house_rules"] == [*playmat.new_game("the-game", variant="extreme").house_rules]


@pytest.mark.parametrize(
    "use",
    [
        lambda rng: [rng.random(), rng.choice(range(99)), rng.gauss(), rng.gauss()],
        lambda rng: [rng.sample(range(99), 9), rng.randbytes(3)],
        lambda rng: [draw() for draw in [rng.random] * 3],
        lambda rng: [copy.deepcopy(rng).random(), pickle.loads(pickle.dumps(rng)).random()],
        lambda rng: [rng.seed(5), rng.random()],
        lambda rng: [rng.setstate(Random(5).getstate()), rng.getstate()],
    ],
)
def test_a_generator_seeded_late_gives_the_numbers_of_one_seeded_at_once(use):
    rng = bot_rng(7, 2, 30)
    assert isinstance(rng, Random)
    assert use(rng) == use(Random(int.from_bytes(sha256(b"7/bot/2/30").digest()[:8])))


@pytest.mark.parametrize("record", [True, False])
def test_a_persons_remark_silences_no_bot(record):
    games = [playmat.new_game("the-game", 3, seed=1, record=record) for _ in range(2)]
    games[1].say(1, "avoid up1")
    for game in games:
        playmat.run(game, "human,expert")
    quiet, spoken = ([r for r in game.view(1).remarks if r.seat != 1] for game in games)
    assert spoken == quiet != []


def test_a_file_that_is_not_there_is_an_unknown_seat(cli):
    by_flag = cli("play", "dnup", "--seats", "nope.py", "--json")
    by_script = cli("play", "dnup", "--script", "-", "--json", stdin="seats: nope.py")
    assert {run.lines[-1]["error"]["code"] for run in (by_flag, by_script)} == {"unknown-seat"}


@pytest.mark.posix
def test_a_tilde_in_a_command_is_expanded_as_by_a_shell(monkeypatch):
    monkeypatch.setenv("HOME", "/home/a b")
    words = r"""~ ~/a  ~/"b c" '~/d' "~"/e \~/f g~/h --i=~/j ~"/k" ~no-such-user/l 'm ~/n' ~"""
    by_shell = subprocess.check_output(["sh", "-c", rf"printf '%s\n' {words}"], text=True)
    assert split_command(words) == by_shell.splitlines()


@pytest.mark.parametrize("branch", [(), ("--at", 0)])
@pytest.mark.parametrize(("seed", "warns"), [(("--seed", 5), True), ((), False)])
def test_a_program_that_joins_a_game_with_a_short_seed_gets_a_warning(cli, seed, warns, branch):
    cli("play", "the-game", "--seats", "human,greedy", "--no-input", *seed)
    seats = f'human,exec:"{sys.executable}" -c pass'
    run = cli("resume", "last", "--seats", seats, "--no-input", *branch)
    assert (run.status, "seed is short" in run.err) == (0, warns)
