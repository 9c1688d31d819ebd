"""Worker processes on this machine."""

import multiprocessing
import os
import subprocess
import sys
from itertools import count, islice
from pathlib import Path

import pytest

import playmat
from lab.lab_helpers import First
from playmat.workers import cores, open_workers

SCRIPT = """
import os, playmat
from playmat.workers import cores

cores._SECONDS_ALONE = 0
print("begun", flush=True)
PARENT = os.getpid()

class Mine(playmat.Bot):
    def choose(self, view, rng):
        if os.getpid() != PARENT and view.moves == 0:
            print("from a worker", flush=True)
            os.write(1, b"from C")
        return view.legal[0]

print(playmat.simulate("the-game", seats=Mine(), games=8, seed=1, jobs=2).moves)
"""


@pytest.fixture
def eager_pool(monkeypatch):
    monkeypatch.setattr(cores, "_SECONDS_ALONE", 0)


def test_answers_come_in_order_from_other_processes_and_tasks_are_drawn_as_needed(eager_pool):
    tasks = count()
    with open_workers(2) as workers:
        answers = workers.map(lambda n: (n * n, os.getpid(), os.getenv("PYTHONSAFEPATH")), tasks)
        squares, processes, safe_paths = zip(*islice(answers, 20), strict=True)
        with pytest.raises(ZeroDivisionError):
            list(workers.map(lambda n: 1 / n, [0]))
    assert squares == tuple(n * n for n in range(20))
    assert os.getpid() not in processes
    assert set(safe_paths) == {os.getenv("PYTHONSAFEPATH")}
    assert next(tasks) <= 28
    assert multiprocessing.active_children() == []


def test_an_unguarded_script_runs_once_and_its_workers_load_no_stray_file():
    Path("scripts").mkdir()
    Path("scripts/unguarded.py").write_text(SCRIPT)
    for module in ("loky", "signal", "pickle"):
        Path(f"{module}.py").write_text("open('ran', 'w')")
    done = subprocess.run([sys.executable, "scripts/unguarded.py"], capture_output=True, text=True)
    moves = playmat.simulate("the-game", seats=First(), games=8, seed=1, jobs=1).moves
    assert done.stdout.split() == ["begun", str(moves)], done.stderr
    assert done.stderr.count("from a worker") == done.stderr.count("from C") == 8
    assert not Path("ran").exists()


class Unloadable(First):
    def __reduce__(self):
        return int, ("no number",)


@pytest.mark.parametrize("cause", ["cannot be sent", "cannot load"])
def test_a_bot_that_no_worker_can_take_plays_here(eager_pool, cause):
    bot = First() if cause == "cannot be sent" else Unloadable()
    bot.numbers = (n for n in ())
    terms = {"games": 5, "seed": 1}
    with pytest.warns(RuntimeWarning, match=f"playing on one core.*{cause}"):
        run = playmat.simulate("the-game", seats=bot, jobs=2, **terms)
    assert run.moves == playmat.simulate("the-game", seats=First(), jobs=1, **terms).moves


def test_a_worker_of_another_pool_plays_by_itself(eager_pool, monkeypatch):
    monkeypatch.setitem(multiprocessing.current_process()._config, "daemon", True)
    with pytest.warns(RuntimeWarning, match="itself a worker"):
        assert playmat.simulate("the-game", seats="random", games=5, jobs=2).games == 5
