"""A real Dask scheduler and workers, started here and listening on 127.0.0.1 only."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import distributed
import pytest

import playmat
from lab.lab_helpers import eventually
from playmat.lab.comparison import compare
from playmat.lab.simulation import simulate
from playmat.workers import cluster

# Dask would otherwise listen on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    def start(*words):
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
        started.callback(process.wait)
        started.callback(process.kill)
        return process

    with ExitStack() as started:
        yield start


@pytest.mark.slow
def test_a_cluster_from_start_to_end(dask, tmp_path, monkeypatch, cli):
    """One story, since each process takes seconds to start."""
    card = tmp_path / "scheduler.json"
    dask("scheduler", "--port", "0", "--scheduler-file", card)
    eventually(lambda: card.exists() and card.read_text().strip().endswith("}"))
    address = json.loads(card.read_text())["address"]

    with monkeypatch.context() as patch:
        patch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0)
        with pytest.raises(playmat.InputError, match="has no workers"):
            simulate("dnup", seats="greedy", cluster=address)

    doomed, survivor = (dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2))
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    killed_at = []

    def kill_one(so_far):
        if so_far.games >= 20 and not killed_at:
            killed_at.append(so_far.games)
            doomed.kill()

    terms = {"seats": "greedy,random", "games": 300, "seed": 4, "variant": "quick"}
    remote = simulate("dnup", 3, cluster=address, progress=kill_one, **terms)
    assert killed_at[0] < 150
    assert remote == simulate("dnup", 3, jobs=1, **terms)

    class Homemade(playmat.Bot):  # No worker could import this.
        def choose(self, view, rng):
            return view.legal[-1]

    terms = {"seats": Homemade(), "games": 5, "seed": 1}
    remote = compare("the-game", "standard", "master", cluster=address, **terms)
    assert remote == compare("the-game", "standard", "master", jobs=1, **terms)

    words = ["the-game", "--seats", "random", "--games", 3, "--logs", "kept", "--cluster", address]
    assert cli("simulate", *words).status == 0
    assert cli("verify", *(tmp_path / "kept").iterdir()).status == 0

    monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0)
    with pytest.raises(playmat.PlaymatError, match="lost all its workers"):
        simulate("dnup", seats="greedy", cluster=address, progress=lambda _: survivor.kill())


def test_an_adaptive_cluster_starts_with_no_worker(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_BEFORE_WARNING", 0)
    terms = {"seats": "greedy", "games": 6, "seed": 1}
    with distributed.LocalCluster(
        n_workers=0,
        threads_per_worker=1,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path,
    ) as adaptive:
        adaptive.adapt(minimum=0, maximum=1, interval="1.5s")
        with pytest.warns(RuntimeWarning, match="has no workers; waiting"):
            remote = simulate("the-game", cluster=adaptive.scheduler_address, **terms)
    assert remote == simulate("the-game", jobs=1, **terms)


def test_a_scheduler_that_is_not_there(monkeypatch, cli):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and never listening.
        run = cli("simulate", "dnup", "--cluster", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
    assert run.status == 2
    assert "no Dask scheduler answers" in run.err
