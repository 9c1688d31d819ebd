import os
from pathlib import Path
from textwrap import dedent

import pytest

import playmat
from outside import HEARTS, announce_project
from playmat.extensions.registry import installed


@pytest.fixture
def ruled():
    """The game after a script, under the house rules of a YAML text. ``;`` ends a script's line."""

    def play(game, rules, script="", players=2):
        Path("rules.yaml").write_text(dedent(rules))
        head = f"game: {game}; players: {players}; seed: 1; variant: rules.yaml; "
        Path("game.txt").write_text((head + script).replace(";", "\n"))
        return playmat.run_script("game.txt")

    return play


@pytest.fixture
def examples(monkeypatch, tmp_path):
    """Hearts and the jokers are installed until the test ends."""
    for name in ("hearts", "jokers"):
        for folder in announce_project(tmp_path / name, HEARTS.with_name(f"playmat-{name}")):
            monkeypatch.syspath_prepend(folder)
            monkeypatch.setenv("PYTHONPATH", folder, prepend=os.pathsep)
    installed.cache_clear()
    yield
    installed.cache_clear()
