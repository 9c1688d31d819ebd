"""A user's variant may take the name of a shipped one."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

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


@pytest.mark.parametrize("name", ["family", "trade"])
def test_a_file_in_the_current_folder_wins_and_may_extend_the_shipped_one(cli, name):
    shipped = options(name)
    Path(f"{name}.yaml").write_text(f"extends: {name}\noptions: {{draw_limit: 3}}")
    Path("compose.yaml").write_text("services: []")
    assert options(name) == shipped.model_copy(update={"draw_limit": 3})
    listed = {row["name"]: row for row in cli("variant", "list", "the-game", "--json").lines}
    assert (listed[name]["file"], listed[name]["from"]) == (f"{name}.yaml", "local")
    assert "compose" not in listed


def test_the_users_own_file_wins_in_a_clone_of_playmat():
    spec = playmat.games()["dnup"]
    clone = replace(spec, configs=shutil.copytree(spec.configs, Path.cwd() / "configs" / "dnup"))
    playmat.new_variant(clone, "quick").write_text("options: {points_to_win: 7}")
    assert playmat.new_game(clone, variant="quick").options.points_to_win == 7
