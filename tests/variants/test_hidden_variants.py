"""A user's variant may take the name of a shipped one."""

import shutil
from dataclasses import replace
from pathlib import Path

import playmat


def options(variant):
    return playmat.new_game("the-game", variant=variant).options


def test_a_users_file_does_not_change_a_shipped_variant_that_extends_its_name():
    before = options("master")
    playmat.new_variant("the-game", "expert").write_text("options: {win_at: 9}")
    assert options("expert").win_at == 9
    assert options("master") == before


def test_a_new_file_builds_on_the_variant_that_it_hides():
    before = options("expert")
    playmat.new_variant("the-game", "expert", user=True)
    playmat.new_variant("the-game", "expert")
    assert options("expert") == before != options("standard")
    assert len(playmat.check_variant("the-game", variant="expert").files) == 4


def test_a_new_file_never_lands_among_the_shipped_ones():
    spec = playmat.games()["dnup"]
    clone = replace(spec, configs=shutil.copytree(spec.configs, Path.cwd() / "configs" / "dnup"))
    path = playmat.new_variant(clone, "mine")
    assert not (clone.configs / "mine.yaml").exists()
    assert playmat.variant_names(clone)["mine"] == path
