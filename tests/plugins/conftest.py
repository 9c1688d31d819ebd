import os
import sys

import pytest

from outside import HEARTS, announce_project
from playmat.extensions.registry import installed


@pytest.fixture
def install(monkeypatch):
    """Put folders on the path, for this process and its children, until the test ends."""
    before = set(sys.modules)
    added = []

    def add(*folders):
        for folder in map(str, folders):
            monkeypatch.syspath_prepend(folder)
            monkeypatch.setenv("PYTHONPATH", folder, prepend=os.pathsep)
            added.append(folder)
        installed.cache_clear()

    yield add
    for name in set(sys.modules) - before:
        if str(getattr(sys.modules[name], "__file__", "")).startswith(tuple(added)):
            del sys.modules[name]
    installed.cache_clear()


@pytest.fixture
def hearts(install, tmp_path):
    install(*announce_project(tmp_path / "site", HEARTS))


@pytest.fixture
def examples(install, tmp_path):
    """Hanabi, Liar's Dice and Goofspiel."""
    for name in ("hanabi", "liars-dice", "goofspiel"):
        install(*announce_project(tmp_path / name, HEARTS.with_name(f"playmat-{name}")))
