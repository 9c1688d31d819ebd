import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

import playmat

DECK = "game: the-game\nplayers: 2\nseed: 1\ndeck: 5 97 12 90\n"
KEYS = ["game", "moves", "seat", "you", "legal", "view", "events", "result", "log"]


def test_a_script_needs_no_other_argument(cli, root):
    run = cli("play", "--script", root / "tests" / "scripts" / "dnup-4.txt")
    assert run.status == 0
    assert "Seat 4 wins" in run.out
    assert "playmat replay" in run.out
    assert cli("verify", "last").status == 0


def test_json_is_one_position_for_the_seat_to_move(cli):
    run = cli(
        "play", "--script", "-", "--json", "--log", "g.jsonl", stdin=DECK + "5 up1\n12 up1\nend"
    )
    [position] = run.lines
    assert list(position) == KEYS
    assert [position[key] for key in ("moves", "seat", "you", "log")] == [3, 2, 2, "g.jsonl"]
    assert "97 down1" in position["legal"]
    assert position["view"]["zones"]["hand1"] == {"owner": 1, "size": 7, "cards": []}
    assert position["events"][-1]["cards"] == ["?", "?"]


def test_events_are_those_since_you_last_moved(cli):
    script = DECK + "5 up1\n12 up1\nend\n97 down1\n90 down1\nend"
    [position] = cli("play", "--script", "-", "--json", stdin=script).lines
    told = [(event["seat"], event.get("move", event["kind"])) for event in position["events"]]
    assert told == [(1, "draw"), (2, "97 down1"), (2, "90 down1"), (2, "end"), (2, "draw")]


def test_flags_override_a_script(cli):
    script = DECK + "set: min_play=3\nset: win_at=4\n5 up1\nend"
    flags = ("--players", 3, "--seed", 9, "--set", "min_play=1", "--log", "g.jsonl")
    assert cli("play", "--script", "-", *flags, stdin=script).status == 0
    game = playmat.read_log("g.jsonl")
    assert (game.players, game.seed, game.options.min_play, game.options.win_at) == (3, 9, 1, 4)


@pytest.mark.parametrize(
    ("flags", "seats"),
    [
        (("--no-input", "--players", 3), ["human", "expert", "expert"]),
        (("--no-input", "--players", 1), ["human"]),
        (("--script", "-"), ["human", "human"]),
        (
            ("--seats", "human,Greedy", "--seats", "random", "--no-input"),
            ["human", "greedy", "random"],
        ),
    ],
)
def test_who_sits_where(cli, flags, seats):
    assert cli("play", "cursed", *flags, "--log", "g.jsonl").status == 0
    assert playmat.read_log("g.jsonl").seats == seats


def test_an_illegal_line_stops_the_run_and_all_before_it_is_saved(cli):
    Path("game.txt").write_text(DECK + "5 up1\nend\n12 up1\n")
    run = cli("play", "--script", "game.txt", "--json")
    assert run.status == 1
    assert "game.txt:6" in run.err
    position, failure = run.lines
    assert (position["moves"], failure["error"]["code"]) == (1, "illegal-move")
    assert cli("resume", "last", "--no-input", "--json").lines[0]["moves"] == 1


def test_the_seed_is_shown_only_when_the_game_ends(cli):
    assert "123456" not in cli("play", "cursed", "--seed", 123456, "--no-input", "--no-log").out
    assert "123456" in cli("play", "cursed", "--seed", 123456, "--seats", "greedy", "--no-log").out


def test_under_json_a_drawn_seed_goes_to_standard_error_when_the_game_ends(cli):
    unfinished = cli("play", "cursed", "--no-input", "--json", "--log", "g.jsonl")
    finished = cli("resume", "g.jsonl", "--seats", "greedy", "--json")
    assert (unfinished.err, finished.err) == ("", f"Seed: {playmat.read_log('g.jsonl').seed}\n")


@pytest.mark.parametrize(
    "flags",
    [
        ("--seats", "human,exec:./no-such-program"),
        ("--seats", "random", "--move-timeout", 0),
        ("--seats", "random,hooman"),
        ("--seats", "human,random", "--as", 2),
    ],
)
def test_a_wrong_call_of_resume_leaves_the_log_alone(cli, flags):
    cli("play", "dnup", "--no-input", "--log", "g.jsonl")
    before = Path("g.jsonl").read_bytes()
    run = cli("resume", "g.jsonl", "--script", "-", *flags, stdin="deck: 1/5")
    assert (run.status, Path("g.jsonl").read_bytes()) == (2, before)


def test_a_script_names_a_saved_game_as_it_would_a_new_one(cli):
    cli("play", "--script", "-", stdin="game: The Game")
    assert cli("resume", "last", "--script", "-", stdin="game: The Game").status == 0
    assert "has game the-game" in cli("resume", "last", "--script", "-", stdin="game: dnup").err


@pytest.mark.posix
def test_closed_streams_leave_the_json_whole(command):
    words = [*command, "play", "--script", "-", "--json"]
    run = subprocess.run(
        words, stdout=subprocess.PIPE, preexec_fn=lambda: (os.close(0), os.close(2)), check=False
    )
    assert "the script has no game: line" in json.loads(run.stdout)["error"]["message"]


@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup"])
def test_one_move_at_a_time_writes_the_same_log_as_all_at_once(cli, name):
    start = ("play", name, "--seats", "human,expert,random", "--seed", 8, "--json")
    [position] = cli(*start, "--no-input", "--log", "steps.jsonl").lines
    moves = []
    while position["result"] is None and len(moves) < 60:
        moves += ["--move", position["legal"][len(moves) % len(position["legal"])]]
        [position] = cli("resume", "steps.jsonl", *moves[-2:], "--json").lines
    assert cli(*start, *moves, "--log", "once.jsonl").status == 0
    assert Path("steps.jsonl").read_bytes() == Path("once.jsonl").read_bytes()


@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup"])
def test_the_hash_seed_changes_no_byte_of_a_log(command, name):
    for hash_seed in "12":
        words = [
            "play",
            name,
            "--seats",
            "expert,random,search:2",
            "--seed",
            "5",
            "--log",
            hash_seed,
        ]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        subprocess.run([*command, *words], env=environment, check=True, capture_output=True)
    assert Path("1").read_bytes() == Path("2").read_bytes()


def test_a_branch_has_any_seats_and_leaves_the_first_log_alone(cli):
    cli("play", "dnup", "--seats", "greedy", "--seed", 1, "--log", "a.jsonl")
    before = Path("a.jsonl").read_bytes()
    run = cli("resume", "a.jsonl", "--at", 5, "--log", "b.jsonl", "--seats", "human", "--no-input")
    assert run.status == 0
    assert cli("resume", "b.jsonl", "--move", "flip", "--json").lines[0]["moves"] == 6
    assert cli("resume", "a.jsonl", "--at", 5, "--log", "a.jsonl", "--force").status == 2
    assert cli("resume", "a.jsonl", "--at", 9999, "--log", "c.jsonl").status == 2
    assert Path("a.jsonl").read_bytes() == before


def test_a_file_is_overwritten_only_by_force(cli):
    Path("g.jsonl").write_text("precious" * 1000)
    words = ("play", "dnup", "--no-input", "--log", "g.jsonl")
    assert cli(*words).status == 2
    assert cli(*words, "--force", "--seats", "nobody").status == 2
    assert Path("g.jsonl").read_text() == "precious" * 1000
    assert cli(*words, "--force").status == cli("verify", "g.jsonl").status == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("play",), "name a game"),
        (("play", "dnpu"), "did you mean dnup"),
        (("play", "dnup", "--players", 9), "9"),
        (("play", "dnup", "--seats", "exprt"), "did you mean expert"),
        (("play", "dnup", "--seats", "human:2"), "'human:2' is not a bot"),
        (("play", "dnup", "--seed", "x"), "--seed"),
        (("play", "dnup", "--names", "a,b,c"), "3 names"),
        (("play", "dnup", "--names", "2,1"), "cannot be a number"),
        (("play", "dnup", "--variant", "quick,standard"), "one at a time"),
        (("play", "dnup", "--log", "missing/g.jsonl"), "missing/g.jsonl: cannot write"),
        (("play", "dnup", "--log", "g.jsonl", "--no-log"), "not both"),
        (("play", "--script", "missing.txt"), "missing.txt: cannot read"),
        (("resume", "last"), "no game has been saved"),
        (("resume", "."), "cannot read"),
        (("resume", "missing.jsonl"), "missing.jsonl: there is no such log"),
        (("plya",), "play"),
    ],
)
def test_a_wrong_call_is_explained_and_nothing_is_played(cli, words, message):
    run = cli(*words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err.replace("\\", "/")
    assert message in cli(*words, "--json").lines[0]["error"]["message"].replace("\\", "/")


def test_only_debug_shows_a_traceback(cli):
    plain, debugged = cli("play", "dnpu", "--json"), cli("play", "dnpu", "--json", "--debug")
    assert ("Traceback" in plain.err, "Traceback" in debugged.err) == (False, True)
    assert (debugged.status, debugged.out) == (2, plain.out)


def test_a_saved_game_keeps_its_rules(cli):
    cli("play", "dnup", "--no-input")
    for line in ("set: free_add=true", "game: cursed"):
        run = cli("resume", "last", "--script", "-", stdin=line)
        assert (run.status, "standard input:1" in run.err) == (2, True)


def test_names_and_moves_stay_text(cli):
    run = cli("play", "dnup", "--names", "[red]A\x1b[2J,B", "--seats", "human", "--move", "\x1b[2J")
    assert "[red]A" in run.out
    assert "\x1b" not in run.out + run.err


def test_verify_goes_through_every_log_and_gives_the_worst_status(cli):
    cli("play", "dnup", "--seats", "greedy", "--seed", 1, "--log", "good.jsonl")
    Path("bad.jsonl").write_text(Path("good.jsonl").read_text().replace('"points"', '"other"'))
    run = cli("verify", "bad.jsonl", "good.jsonl", "--json")
    assert (run.status, [line["ok"] for line in run.lines]) == (1, [False, True])
    assert cli("verify", "missing.jsonl", "bad.jsonl").status == 2


def test_saved_games_are_listed_newest_first_and_open_by_name(cli):
    cli("play", "dnup", "--no-input")
    cli("play", "cursed", "--no-input", "--log", "elsewhere.jsonl")
    cli("play", "the-game", "--no-input", "--no-log")
    newest, older = cli("logs", "--json").lines
    assert (newest["game"], older["game"]) == ("cursed", "dnup")
    assert Path(older["log"]).stem in cli("logs").out
    assert cli("verify", Path(older["log"]).stem).status == 0


def test_a_bare_playmat_shows_how_to_start(cli):
    run = cli()
    assert (run.status, "playmat play the-game" in run.out) == (0, True)


@pytest.mark.posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_loses_no_move(cli, command, name, status):
    words = [*command, "play", "dnup", "--seats", "human", "--log", "g.jsonl"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        words, **pipes, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        process.stdin.write(b"flip\nflip\n")
        process.stdin.flush()
        while not Path("g.jsonl").exists() or Path("g.jsonl").read_text().count("flip") < 2:
            assert process.poll() is None
            time.sleep(0.02)
        assert "another process" in cli("resume", "g.jsonl", "--move", "flip").err
        process.send_signal(getattr(signal, name))
        assert process.wait(60) == status
        assert b"Traceback" not in process.stderr.read()
    assert cli("resume", "g.jsonl", "--move", "flip", "--json").lines[0]["moves"] == 3


@pytest.mark.posix
@pytest.mark.parametrize("flags", [("--seats", "greedy"), ("--seats", "human", "--move", "flip")])
def test_a_closed_pipe_is_no_failure_and_loses_no_move(command, flags):
    reader, writer = os.pipe()
    os.close(reader)
    words = [*command, "play", "dnup", *flags, "--log", "g.jsonl"]
    done = subprocess.run(words, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
    assert playmat.read_log("g.jsonl").moves > 0


@pytest.mark.linux
def test_a_full_disk_is_an_error_before_play_starts(cli):
    run = cli("play", "dnup", "--seats", "greedy", "--log", "/dev/full", "--force")
    assert (run.status, run.out) == (2, "")


@pytest.mark.parametrize(
    ("given", "names"),
    [
        (["O'Brien,D'Arcy"], ["O'Brien", "D'Arcy"]),
        ([",Bob"], ["Seat 1", "Bob"]),
        (["Ann", "Bob"], ["Ann", "Bob"]),
        (["Ann\nSeat 2 wins"], ["Ann Seat 2 wins", "Seat 2"]),
        (['"Ann, Jr" , Bob,'], ["Ann, Jr", "Bob"]),
        (['"Ace" Ann'], ['"Ace" Ann', "Seat 2"]),
    ],
)
def test_names_are_read_as_people_type_them(cli, given, names):
    flags = [word for text in given for word in ("--names", text)]
    assert cli("play", "dnup", *flags, "--no-input", "--log", "g.jsonl").status == 0
    assert list(playmat.read_log("g.jsonl").names.values()) == names


def test_a_bot_object_is_not_resumed_as_the_shipped_bot_of_its_name(cli):
    class Greedy(playmat.Bot):
        def choose(self, view, rng):
            return view.legal[0]

    game = playmat.new_game("dnup", seed=1, record=True)
    playmat.run(game, ["human", Greedy()])
    playmat.save_log(game, "g.jsonl")
    assert game.seats == ["human", "python:Greedy"]
    assert "say who plays with --seats" in cli("resume", "g.jsonl", "--no-input").err
    assert cli("resume", "g.jsonl", "--no-input", "--seats", "human,greedy").status == 0
