"""Playmat as a user gets it: built, and installed away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SOURCES = ("core", "plugins", "configs", "cli")


@pytest.fixture(scope="module")
def installed(root, tmp_path_factory):
    """A folder with the built wheel's contents. It is built from a copy, to keep the tree clean."""
    folder = tmp_path_factory.mktemp("wheel")
    for name in SOURCES:
        shutil.copytree(
            root / name, folder / "source" / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(root / name, folder / "source")
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    ]
    subprocess.run(
        [*pip, "--target", folder / "site", folder / "source"], check=True, capture_output=True
    )
    return folder / "site"


def test_the_wheel_has_every_source_file_under_a_playmat_name(root, installed):
    def files(folder):
        found = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder) for path in found if "__pycache__" not in path.parts}

    expected = {Path("playmat_configs") / path for path in files(root / "configs")}
    for name in ("core", "plugins", "cli"):
        expected |= {
            path for path in files(root / name) if re.fullmatch(r"playmat\w*", path.parts[0])
        }
    assert expected - files(installed) == set()
    assert all(
        path.name.startswith("playmat") or path.name == "bin" for path in installed.iterdir()
    )


def test_the_wheel_plays_every_game(installed, monkeypatch):
    program = """
import json, playmat, playmat_configs
bots = {n: "expert" if "expert" in s.bots else "greedy" for n, s in playmat.games().items()}
results = [playmat.run(playmat.new_game(name, seed=1), bot) for name, bot in bots.items()]
print(json.dumps([playmat.__file__, playmat_configs.__file__, [r.decided for r in results]]))
"""
    monkeypatch.setenv("PYTHONPATH", str(installed), prepend=os.pathsep)
    library, configs, decided = json.loads(subprocess.check_output([sys.executable, "-c", program]))
    assert installed in Path(library).parents
    assert installed in Path(configs).parents
    assert decided == [True] * 5
