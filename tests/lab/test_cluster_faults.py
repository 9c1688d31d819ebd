"""Workers that differ from this machine, or that die. Real ones, on 127.0.0.1 only."""

import logging
import os
import subprocess
from pathlib import Path

import distributed
import pytest

import playmat
from playmat.lab import simulate

TERMS = {"seats": "greedy", "games": 4, "seed": 1}
PLUGIN = """
import playmat

class Mine(playmat.Bot):
    def choose(self, view, rng):
        return view.legal[{place}]

@playmat.hookimpl
def playmat_bots(game):
    return {{"mine": Mine}}
"""


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """One worker in a process of its own, which is started again when it dies."""
    import dask

    quick = {
        "distributed.scheduler.allowed-failures": 0,
        "distributed.worker.multiprocessing-method": "forkserver"
        if os.name == "posix"
        else "spawn",
    }
    with (
        dask.config.set(quick),
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path_factory.mktemp("dask"),
            silence_logs=logging.CRITICAL,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def refusal(client, change, **terms):
    """What a run says while the worker's ``thing`` has a ``value`` for its attribute ``name``."""
    prepare = "import playmat, builtins; from playmat.workers import matching\n"
    prepare += "spec = playmat.games()['the-game']; matching._facts_here.cache_clear()\n"
    swap = "builtins.was = getattr(thing, name); set(thing, name, value)"
    setter = "\nset = setattr if isinstance(thing, type) else object.__setattr__\n"
    client.run(exec, prepare + change + setter + swap, {})
    try:
        with pytest.raises(playmat.InputError) as raised:
            simulate("the-game", cluster=client.scheduler.address, **TERMS | terms)
    finally:
        client.run(exec, prepare + change + setter + "set(thing, name, builtins.was)", {})
    assert raised.value.code == "bad-cluster"
    return str(raised.value)


@pytest.mark.parametrize(
    ("change", "phrases"),
    [
        ("playmat, '__version__', '0.9'", ["playmat 0.9", f"playmat {playmat.__version__}"]),
        ("spec, 'rules_version', 77", ["rules version 77 of the-game", "has rules version 1"]),
        ("spec.rules, 'legal_moves', lambda self: ['end']", ["play a test game"]),
    ],
)
def test_a_worker_with_other_rules_is_refused(client, change, phrases):
    message = refusal(client, f"thing, name, value = {change}")
    assert all(phrase in message for phrase in phrases), message


@pytest.mark.parametrize(
    ("version", "place", "phrase"),
    [("2.0", 0, "has mine 2.0, and this machine has mine 1.0"), ("1.0", -1, "in mine_plugin")],
)
def test_a_worker_with_another_plugin_is_refused(client, command, version, place, phrase):
    for folder, its_version, its_place in (("here", "1.0", 0), ("there", version, place)):
        info = Path(folder, f"mine-{its_version}.dist-info")
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Name: mine\nVersion: {its_version}\n")
        (info / "entry_points.txt").write_text("[playmat]\nmine = mine_plugin\n")
        Path(folder, "mine_plugin.py").write_text(PLUGIN.format(place=its_place))
    reload = "import sys; from playmat import extensions; from playmat.workers import matching\n"
    reload += "extensions.installed.cache_clear(); matching._plugins.cache_clear()\n"
    reload += "matching._facts_here.cache_clear(); matching._imported_digest.cache_clear()\n"
    reload += "sys.modules.pop('mine_plugin', None)\n"
    client.run(exec, reload + f"sys.path.insert(0, {str(Path('there').absolute())!r})", {})
    words = ["simulate", "dnup", "--seats", "mine", "--cluster", client.scheduler.address]
    path = os.pathsep.join(["here", os.environ["PYTHONPATH"]])
    done = subprocess.run(
        [*command, *words], capture_output=True, text=True, env=os.environ | {"PYTHONPATH": path}
    )
    client.run(exec, reload + "del sys.path[0]", {})
    assert (done.returncode, done.stdout) == (2, "")
    assert phrase in done.stderr


def test_a_bots_file_is_compared_as_the_worker_loaded_it(client, tmp_path):
    Path("there").mkdir()
    client.run(os.chdir, str(tmp_path / "there"))
    terms = TERMS | {"seats": "my_bot.py:Mine"}
    Path("my_bot.py").write_text(PLUGIN.format(place=0))
    Path("there/my_bot.py").write_text(PLUGIN.format(place=-1))
    with pytest.raises(playmat.InputError, match=r"has code \w+ in my_bot.py"):
        simulate("the-game", cluster=client.scheduler.address, **terms)
    Path("there/my_bot.py").write_text(PLUGIN.format(place=0))
    with pytest.raises(playmat.InputError, match="start the workers again"):
        simulate("the-game", cluster=client.scheduler.address, **terms)
    for folder in (".", "there"):
        Path(folder, "same.py").write_text(PLUGIN.format(place=-1))
    terms["seats"] = "same.py"
    remote = simulate("the-game", cluster=client.scheduler.address, **terms)
    assert remote == simulate("the-game", jobs=1, **terms)


def test_house_rules_reach_a_worker(client):
    terms = TERMS | {"variant": "extreme"}
    remote = simulate("the-game", cluster=client.scheduler.address, **terms)
    assert remote == simulate("the-game", jobs=1, **terms)
    assert any(use.times for use in remote.house_rules)


def killer(deaths):
    """A bot that ends its worker while the file of ``deaths`` is not empty."""

    class Killer(playmat.Bot):
        def choose(self, view, rng):
            if left := deaths.read_text():
                deaths.write_text(left[1:])
                os._exit(1)
            return view.legal[0]

    return Killer()


@pytest.mark.posix
def test_a_run_outlives_more_deaths_than_dask_allows_unless_one_game_causes_them(client, tmp_path):
    deaths = tmp_path / "deaths"
    terms = TERMS | {"seats": killer(deaths), "games": 1}
    deaths.write_text("xx")
    remote = simulate("the-game", cluster=client.scheduler.address, **terms)
    assert remote == simulate("the-game", jobs=1, **terms)
    deaths.write_text("x" * 9)
    with pytest.raises(playmat.PlaymatError, match="game 1, with the seed 100000001, kills every"):
        simulate("the-game", cluster=client.scheduler.address, **terms)
