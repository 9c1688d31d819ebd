import os
import sys
from pathlib import Path

import pytest

from outside import HEARTS, announce, announce_project
from playmat.extensions.registry import installed
from serving import Server
from tapping import browser, visit  # noqa: F401

PLUGINS = Path(__file__).with_name("plugins")


@pytest.fixture(scope="session")
def outside_folders(tmp_path_factory):
    """With these on the path, the example games and the awkward ones are installed."""
    site = tmp_path_factory.mktemp("site")
    announce(site, "playmat-awkward", {"awkward": "playmat_awkward"})
    projects = [HEARTS.with_name(f"playmat-{name}") for name in ("goofspiel", "hanabi")]
    return [str(PLUGINS), *(path for one in projects for path in announce_project(site, one))]


@pytest.fixture(scope="session")
def shared_server(outside_folders, tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    environment = os.environ | {
        "PLAYMAT_DATA": str(home / "data"),
        "PLAYMAT_CONFIG": str(home / "config"),
        "PYTHONPATH": os.pathsep.join([*outside_folders, os.environ["PYTHONPATH"]]),
    }
    with (
        (home / "errors.txt").open("w") as errors,
        Server(env=environment, cwd=home, stderr=errors) as server,
    ):
        server.home = home
        yield server


@pytest.fixture
def server(shared_server, outside_folders, monkeypatch):
    """A server that many tests use. This process gets its data folder and its plugins."""
    monkeypatch.setenv("PLAYMAT_DATA", str(shared_server.home / "data"))
    monkeypatch.setattr(sys, "path", [*outside_folders, *sys.path])
    installed.cache_clear()
    yield shared_server
    shared_server.unseat_all()
    installed.cache_clear()
