"""Every test gets its own folders, and a way to run the command line."""

import io
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from outside import hide_plugins
from playmat_cli.app import prepare

settings.register_profile(
    "playmat",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("playmat")

# A test with one of these marks is left out on other systems.
SYSTEMS = {
    "posix": os.name == "posix",
    "linux": sys.platform == "linux",
    "windows": os.name == "nt",
}


def pytest_configure(config):
    """Keep the user's own plugins out of the tests, and out of the processes that they start."""
    folder, patch = TemporaryDirectory(), pytest.MonkeyPatch()
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)
    hide_plugins(folder.name)
    patch.syspath_prepend(folder.name)
    patch.setenv("PYTHONPATH", folder.name, prepend=os.pathsep)
    for system in SYSTEMS:
        config.addinivalue_line("markers", f"{system}: needs such a system's terminal or processes")
    config.addinivalue_line("markers", "slow: left out unless -m asks for it, as in -m slow")


def pytest_collection_modifyitems(config, items):
    others = [system for system, is_here in SYSTEMS.items() if not is_here]
    others += ["slow"] * ("slow" not in config.option.markexpr)
    left_out = [item for item in items if any(map(item.get_closest_marker, others))]
    items[:] = [item for item in items if item not in left_out]
    config.hook.pytest_deselected(items=left_out)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return (yield from pytest_runtest_makereport())


@pytest.fixture(autouse=True)
def own_folders(tmp_path, tmp_path_factory, monkeypatch):
    """Work in an empty folder, and keep away from the user's saved games and variants."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PLAYMAT_DATA", str(home / "data"))
    monkeypatch.setenv("PLAYMAT_CONFIG", str(home / "config"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def root():
    """The top of the checkout."""
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def command():
    """The words that start ``playmat`` as a process of its own."""
    return [sys.executable, "-m", "playmat_cli"]


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        """Standard output as JSON objects."""
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process: ``cli("play", "dnup", stdin="flip")``."""

    def run(*words, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        capsys.readouterr()
        status = prepare([str(word) for word in words])()
        return Run(status, *capsys.readouterr())

    return run
