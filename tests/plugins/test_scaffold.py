"""The package that ``plugin new`` writes, and Hearts, as pip installs them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import playmat
from outside import HEARTS, announce_project


def test_a_new_game_and_hearts_install_with_pip_and_play(cli, command, install, tmp_path):
    assert cli("plugin", "new", "night-ferry").status == 0
    shutil.copytree(HEARTS, "hearts")
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps"]
    pip += ["--no-build-isolation", "--target", "site", "./playmat-night-ferry", "./hearts"]
    done = subprocess.run(pip, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    install(tmp_path / "site")

    words = ["play", "night-ferry", "--variant", "tight", "--seats", "greedy", "--json"]
    assert json.loads(subprocess.check_output([*command, *words]))["result"]["winners"]
    assert "Take the pile" in cli("rules", "night-ferry").out
    assert "moon" in cli("rules", "hearts", "--variant", "passing").out
    for metadata in Path("site").glob("*.dist-info/METADATA"):
        assert "requires-dist: playmat" not in metadata.read_text().lower()

    tests = [sys.executable, "-m", "pytest", "-W", "error", "playmat-night-ferry"]
    done = subprocess.run(tests, capture_output=True, text=True)
    assert "4 passed" in done.stdout, done.stdout


@pytest.mark.parametrize("name", ["no", "rules", "class", "x2-go", "a" * 40])
def test_an_awkward_name_still_gives_a_game(cli, install, tmp_path, name):
    assert cli("plugin", "new", name).status == 0
    install(*announce_project(tmp_path / "site", tmp_path / f"playmat-{name}"))
    assert playmat.run_script(f"playmat-{name}/tests/short-game.txt").result.winners == (1,)


@pytest.mark.posix
def test_a_file_that_cannot_be_written_is_named_and_nothing_is_left(command):
    import resource

    def allow_no_bytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    words = [command[0], "-B", *command[1:], "plugin", "new", "zork"]  # It writes no bytecode.
    done = subprocess.run(words, capture_output=True, text=True, preexec_fn=allow_no_bytes)
    assert (done.returncode, done.stderr[:20]) == (2, "error: playmat-zork/")
    assert not Path("playmat-zork").exists()
