"""Worker processes, however they are started."""

import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest

import playmat
from lab.lab_helpers import First
from playmat.lab.executors import cores

SCRIPT = """
import multiprocessing, os, sys, threading
import playmat
from playmat.lab.executors import cores

multiprocessing.set_start_method(sys.argv[1])
cores._SECONDS_ALONE = 0
print("begun", flush=True)
PLACE, LOCK = 0, threading.Lock()

class Mine(playmat.Bot):
    def choose(self, view, rng):
        if multiprocessing.parent_process() and view.moves == 0:
            print("from a worker", flush=True)
            os.write(1, b"from C")
        return view.legal[{place}]

print(playmat.simulate("the-game", seats=Mine(), games=8, seed=1, jobs=2).moves)
"""


def run_script(method, place="PLACE"):
    Path("unguarded.py").write_text(SCRIPT.format(place=place))
    done = subprocess.run([sys.executable, "unguarded.py", method], capture_output=True, text=True)
    moves = playmat.simulate("the-game", seats=First(), games=8, seed=1, jobs=1).moves
    assert done.stdout.split() == ["begun", str(moves)], done.stderr
    return done.stderr


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_an_unguarded_script_with_its_own_bot_runs_once_and_workers_keep_off_its_output(method):
    printed = run_script(method)
    assert printed.count("from a worker") == printed.count("from C") == 8


def test_a_scripts_bot_that_cannot_be_sent_whole_plays_here():
    assert "playing on one core" in run_script("spawn", place="LOCK.locked()")


def test_a_worker_of_another_pool_plays_by_itself(monkeypatch):
    monkeypatch.setattr(cores, "_SECONDS_ALONE", 0)
    monkeypatch.setitem(multiprocessing.current_process()._config, "daemon", True)
    with pytest.warns(RuntimeWarning, match="itself a worker"):
        assert playmat.simulate("the-game", seats="random", games=5, jobs=2).games == 5
