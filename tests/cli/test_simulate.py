"""``playmat simulate``."""

import csv
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import psutil
import pytest

from lab.lab_helpers import eventually
from playmat.extensions import extras
from playmat.lab import RunSpec
from playmat_cli.reports import progress
from playmat_cli.reports.histogram import bins

QUICK = ["--seats", "random", "--seed", 1, "--jobs", 1, "--games", 6]

OUTSIDE_BOT = """
import json, os, sys, time
greeting = json.loads(input())
for line in sys.stdin:
    position = json.loads(line)
    if position["legal"]:
        {trick}
        print(position["legal"][0], flush=True)
"""


def outside_bot(trick="pass"):
    Path("bot.py").write_text(OUTSIDE_BOT.format(trick=trick))
    return f"exec:{shlex.quote(sys.executable)} -S bot.py"


def shown_commands(text):
    return [shlex.split(line)[1:] for line in re.findall(r"(?m)^  (playmat .*)", text)]


def read_csv(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


def test_json_has_a_list_entry_for_each_seat(cli):
    run = cli("simulate", "dnup", "-p", 3, "--seats", "random,greedy", "-n", 6, "--json")
    (row,) = run.lines
    assert (run.status, run.err) == (0, "")
    assert (row["players"], row["games"], row["scored"]) == (3, 6, 6)
    assert row["seats"] == ["random", "greedy", "greedy"]
    assert sum(row["win_rates"]) == pytest.approx(1) == sum(row["by_seat"]["win_rates"])
    assert len(row["mean_scores"]) == 3
    for rate, (low, high) in zip(row["win_rates"], row["win_intervals"], strict=True):
        assert 0 <= low <= rate <= high <= 1
    assert row["moves"] == pytest.approx(6 * row["mean_moves"])
    assert row["seconds"] > 0
    assert (row["lower_is_better"], row["endings"]) == (False, {"points": 6})


def test_one_game_without_a_score_is_still_strict_json(cli):
    out = cli("simulate", "cursed", *QUICK, "--games", 1, "--json").out
    row = json.loads(out, parse_constant=pytest.fail)
    assert (row["scored"], row["mean_scores"], row["moves_interval"]) == (0, [None, None], None)


@pytest.mark.parametrize(
    ("words", "phrases"),
    [
        (["the-game"], ["Win rate    0.0% (0.0 to 39.0)", "lower is better", "stuck 6 (100.0%)"]),
        (["cursed"], ["no game had one", "Moves  Games"]),
        (["dnup", "--seats", "greedy"], ["By bot, seats rotated", "Seat 2", "Best for random"]),
        (["dnup", "--set", "max_round_actions=1"], ["Undecided   6 of them"]),
        (["dnup", "--sweep", "players=4,5", "--seats", "greedy"], ["Wins by seat"]),
    ],
)
def test_reports_fit_80_columns(cli, words, phrases):
    run = cli("simulate", *QUICK, *words)
    assert run.status == 0
    assert all(phrase in run.out for phrase in phrases), run.out
    assert all(len(line) <= 80 for line in run.out.splitlines() if "playmat " not in line)


@pytest.mark.parametrize(
    "counts", [{7: 3}, {0: 5, 98: 1, 40: 2}, {-26: 1, 26: 4}, {1: 1, 10**9: 1}]
)
def test_a_histogram_holds_every_game_in_a_few_bins(counts):
    found = bins(counts)
    assert len(found) <= 14
    assert sum(each.games for each in found) == sum(counts.values())
    for first, last, games in found:
        assert games == sum(times for value, times in counts.items() if first <= value <= last)


def test_play_writes_the_very_log_that_a_rotated_game_left(cli):
    rules = ["--variant", "quick", "--set", "play_areas=2", "--sweep", "players=3"]
    words = ["--seats", "greedy,random,greedy", "--games", 6, "--seed", 2, "--logs", "kept"]
    (row,) = cli("simulate", "dnup", *words, *rules, "--json").lines
    assert len(list(Path("kept", "row-1").iterdir())) == 6
    assert row["best"]["seats"] != row["worst"]["seats"]
    for game in (row["best"], row["worst"]):
        assert cli(*shlex.split(game["command"])[1:], "--log", "again", "--force").status == 0
        assert Path("again").read_bytes() == Path(game["log"]).read_bytes()


def test_the_report_tells_how_to_replay_the_best_and_worst(cli):
    run = cli("simulate", "the-game", *QUICK, "--logs", "my logs")
    best, worst = (cli(*words, "--json").lines[-1] for words in shown_commands(run.out))
    assert best["result"]["scores"] < worst["result"]["scores"]
    assert "--force" in cli("simulate", "the-game", *QUICK, "--logs", "my logs").err
    assert cli("simulate", "the-game", *QUICK, "--logs", "my logs", "--force").status == 0


def test_sweeps_multiply_and_each_row_equals_its_own_run(cli):
    sweeps = ["--sweep", "Players=1..2", "--sweep", "backwards-steps=[], [5, 10]"]
    rows = cli("simulate", "the-game", *QUICK, *sweeps, "--json", "--csv", "t.csv").lines
    assert [list(row["sweep"].values()) for row in rows] == [
        [players, steps] for players in (1, 2) for steps in ([], [5, 10])
    ]
    (alone,) = cli(
        "simulate", "the-game", *QUICK, "--set", "backwards_steps=[5,10]", "--json"
    ).lines
    assert rows[3]["mean_scores"] == alone["mean_scores"] != rows[2]["mean_scores"]
    saved = read_csv("t.csv")
    assert [line["backwards_steps"] for line in saved] == ["[]", "[5, 10]"] * 2
    assert float(saved[3]["mean_score"]) == pytest.approx(alone["mean_scores"][0])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--sweep", "min_play"], "KEY=A,B,C or KEY=A..B"),
        (["--sweep", "min_play=1,,2"], "KEY=A,B,C or KEY=A..B"),
        (["--sweep", "min_ply=1,2"], "min_play"),
        (["--sweep", "min_play=1,2,50"], "the row for min_play=50"),
        (["--sweep", "players=4..6"], "the row for players=6"),
        (["--sweep", "min_play=1", "--sweep", "Min-Play=2"], "swept twice"),
        (["--sweep", "win_at=0..99999999999"], "at most 500 rows"),
        (["--sweep", "win_at=0..30", "--sweep", "highest_card=50..99"], "at most 500 rows"),
        (["--csv", "taken.csv"], "--force"),
        (["--csv", "nowhere/t.csv"], "cannot write here"),
        (["--csv", "."], "is a folder"),
        (["--plot", "t.docx"], ".png"),
        (["--plot", "t.svg", "--csv", "t.svg"], "a file each"),
        (["--logs", "taken.csv"], "it is a file"),
        (["--cluster", " "], "scheduler"),
    ],
)
def test_mistakes_are_found_before_any_game(cli, words, message):
    Path("taken.csv").write_text("mine")
    run = cli("simulate", "the-game", *QUICK, *words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
    assert Path("taken.csv").read_text() == "mine"


@pytest.mark.parametrize(("flag", "extra"), [("--plot", "plot"), ("--cluster", "cluster")])
def test_a_missing_extra_says_what_to_install(cli, monkeypatch, flag, extra):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    library = {"plot": "matplotlib", "cluster": "dask[distributed]"}[extra]
    message = f"the extra called {extra}. Add it with: {extras.install_command(library)}"
    assert message in cli("simulate", "dnup", flag, "t.png").err


def test_users_text_stays_text_in_the_table_and_the_plot(cli):
    name = "$frac{[red]é$.yaml"
    Path(name).write_text("game: dnup\nextends: quick")
    words = ["--variant", name, "--sweep", "start_card=1/5", "--sweep"]
    files = ["--csv", "t.csv", "--plot", "t.svg"]
    run = cli("simulate", "dnup", *QUICK, *words, "points_to_win=+1,2", *files)
    assert "$frac{[red]é$" in run.out
    assert "$frac{[red]é$" in "".join(ElementTree.parse("t.svg").getroot().itertext())
    cells = [(line["start_card"], line["points_to_win"]) for line in read_csv("t.csv")]
    assert cells == [("'1/5", "'+1"), ("'1/5", "2")]


@pytest.mark.parametrize("words", [["cursed", "--games", 1], ["dnup", "--seats", "greedy"]])
def test_one_run_has_a_plot_too(cli, words):
    assert cli("simulate", *QUICK, *words, "--plot", "t.PNG").status == 0
    assert Path("t.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_failing_program_is_reported_with_a_command_that_fails_alike(cli):
    seat = outside_bot("assert greeting['seat'] == 1")
    words = ["--seats", f"{seat},greedy", "--games", 4, "--variant", "quick", "--seed", 1]
    run = cli("simulate", "dnup", *words, "--json")
    row, last = run.lines
    assert last == {"error": {"code": "seat-failed", "message": "2 games failed"}}
    assert (run.status, row["games"], row["decided"], row["failed"]) == (1, 2, 2, 2)
    again = cli(*shown_commands(run.err)[0])
    assert again.status == 1
    assert row["failures"][0]["fault"] in again.err


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.posix
@pytest.mark.parametrize("stop", ["terminal", "parent only", "kill"])
def test_stopping_leaves_no_process_behind(command, stop):
    # In a worker, the program hangs: only being killed can end it.
    hang = "open(f'{os.getpid()}.pid', 'w'), time.sleep(600)"
    seat = outside_bot(f"if str(os.getppid()) != open('parent').read(): {hang}")
    words = ["the-game", "-p", "1", "--seats", seat, "-j", "2", "--move-timeout", "600", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "simulate", *words], start_new_session=True, **pipes) as run:
        try:
            Path("parent").write_text(str(run.pid))
            eventually(lambda: len(list(Path().glob("*.pid"))) == 2)
            family = psutil.Process(run.pid).children(recursive=True)
            send = os.killpg if stop == "terminal" else os.kill
            send(run.pid, signal.SIGKILL if stop == "kill" else signal.SIGINT)
            out, err = run.communicate(timeout=60)
        finally:
            run.kill()
    assert len(family) >= 4
    eventually(lambda: all(map(gone, family)))
    assert "Traceback" not in err
    if stop != "kill":
        row, error = map(json.loads, out.splitlines())
        assert (run.returncode, row["failed"], error["error"]["code"]) == (130, 0, "interrupted")
        assert f"Stopped after {row['games']} of 1,000 games" in err


@pytest.mark.posix
def test_a_terminal_has_a_progress_bar_and_ctrl_c_reports(command, monkeypatch):
    import pexpect

    monkeypatch.setenv("TERM", "xterm")
    words = ["simulate", "the-game", "--seats", "greedy", "--games", "9000000", "--csv", "t.csv"]
    with pexpect.spawn(command[0], [*command[1:], *words], encoding="utf-8", timeout=60) as child:
        child.expect(r"[1-9]\d+ of 9,000,000 games")
        child.sendintr()
        child.expect("Win rate")
        child.expect(pexpect.EOF)
    assert child.exitstatus == 130
    assert 10 <= int(read_csv("t.csv")[0]["games"]) < 9_000_000


def test_a_sweep_reports_the_values_that_were_played(cli):
    sweeps = ["--sweep", "talk=no", "--sweep", "hand_size=07"]
    [row] = cli("simulate", "the-game", *QUICK, *sweeps, "--json").lines
    assert row["sweep"] == {"talk": False, "hand_size": 7}


def test_a_tilde_works_in_every_path(cli, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    files = ["--csv=~/t.csv", "--plot=~/t.svg", "--logs=~/kept"]
    assert cli("simulate", "the-game", *QUICK, *files).status == 0
    assert {"t.csv", "t.svg", "kept"} <= {path.name for path in tmp_path.iterdir()}
    assert not Path("~").exists()


@pytest.mark.posix
def test_a_failed_write_keeps_the_old_file_and_an_odd_environment_loses_nothing(command):
    Path("t.svg").write_text("the old plot")
    words = [*command, "simulate", "dnup", *map(str, QUICK), "--plot", "t.svg", "--force"]
    odd = os.environ | {"MPLBACKEND": "no_such_back_end", "SOURCE_DATE_EPOCH": "soon"}
    small = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh"]
    failed = subprocess.run([*small, *words], capture_output=True, text=True, env=odd)
    assert "t.svg: cannot write the plot" in failed.stderr
    assert Path("t.svg").read_text() == "the old plot"
    assert [path.name for path in Path().iterdir()] == ["t.svg"]


def test_a_long_run_says_so_without_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_TO_JUDGE", 1e-3)
    words = ["simulate", "dnup", "--seats", "random", "-j", 1, "-n", 3, "--json"]
    monkeypatch.setattr(progress, "LONG_SECONDS", 1e9)
    assert cli(*words).err == ""
    monkeypatch.setattr(progress, "LONG_SECONDS", 0)
    run = cli(*words)
    assert "3 games will take about 0 minutes" in run.err
    assert ("train" in run.err, len(run.lines)) == (False, 1)


def test_a_slow_first_game_is_told_before_it_ends_and_names_train(monkeypatch):
    told = []
    monkeypatch.setattr(progress, "warn", told.append)
    monkeypatch.setattr(progress, "SECONDS_TO_JUDGE", 0.03)
    monkeypatch.setattr(progress, "strongest_bot", lambda setup: "search")
    run_spec = RunSpec.of("dnup", 3, "search", "quick")

    def run(workers, advance):
        eventually(lambda: told)
        workers.seconds_worked = 21
        advance()

    job = SimpleNamespace(runs=[run_spec.run()], precision=None, expected=6000, played=1, run=run)
    progress.run_job(job, "games", run_spec, 2, None)
    assert told[0].startswith("6,000 games will take over 3 minutes")
    assert told[0].endswith("playmat train dnup --players 3 --variant quick")
    assert told[1:] == ["6,000 games will take about 18 hours."]


def test_reports_follow_the_rules_in_force(cli):
    files = ["--csv", "t.csv", "--plot", "t.svg"]
    words = ["--variant", "penalties", "--seats", "greedy", *files]
    out = cli("simulate", "dnup", *QUICK, *words).out
    assert ("dnup (penalties)" in out, "lower is better" in out, "higher" in out) == (
        True,
        True,
        False,
    )
    assert (
        read_csv("t.csv")[0].items() >= {"variants": "penalties", "lower_is_better": "True"}.items()
    )
    out = cli("simulate", "dnup", *QUICK, "--variant", "teams", "--seats", "greedy").out
    assert "dnup (teams), seats 1+3 against 2+4" in out
    out = cli("simulate", "cursed", *QUICK, "--variant", "traitor").out
    assert ("By seat" in out, "Seat 3" in out) == (True, True)


def test_precision_stops_each_row_and_says_when_it_is_not_reached(cli):
    words = ["simulate", "the-game", "--seats", "random", "-j", 1, "--precision", "10%"]
    run = cli(*words, "--sweep", "min_play=1,2")
    assert (run.status, run.err, "Games" in run.out) == (0, "", True)
    assert "before the precision was reached" in cli(*words, "--games", 10).err
