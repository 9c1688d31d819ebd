"""A plugin, a variant and a program that were written for release 1 run unchanged."""

import os
import subprocess
import sys
from pathlib import Path

import playmat
from outside import announce

HERE = Path(__file__).parent


def test_the_program_prints_what_it_printed_under_release_1(tmp_path, monkeypatch):
    announce(tmp_path / "site", "playmat-snap", {"snap": "playmat_snap"})
    for folder in (tmp_path / "site", HERE / "plugin"):
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    printed = subprocess.check_output([sys.executable, HERE / "program.py"], text=True)
    assert printed == (HERE / "printed.txt").read_text()


def test_a_file_keeps_its_name_when_playmat_ships_a_variant_called_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert playmat.new_game("the-game", variant="trade").house_rules
    Path("trade.yaml").write_text("game: the-game\noptions: {hand_size: 9}\n")
    Path("ours.yaml").write_text("game: the-game\nextends: trade\n")
    for variant in ("trade", "ours.yaml"):
        game = playmat.new_game("the-game", variant=variant)
        assert (game.options.hand_size, game.house_rules) == (9, ())
    assert "trade" not in playmat.variant_names("the-game")
    Path("wild.yaml").write_text("game: the-game\nextends: wild\noptions: {hand_size: 9}\n")
    assert playmat.new_game("the-game", variant="wild").house_rules
    playmat.new_variant("the-game", "mulligan")
    assert not playmat.new_game("the-game", variant="mulligan").house_rules


def test_a_later_variant_is_found_in_a_clone(monkeypatch):
    monkeypatch.chdir(HERE.parents[1])
    assert playmat.new_game("the-game", variant="trade").house_rules
