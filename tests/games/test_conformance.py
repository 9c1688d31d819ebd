"""The property tests of the shipped games: each goes through the kit that plugins use."""

from random import Random

import pytest

import playmat
from playmat.testing import check_game, kit, playing
from playmat.testing.game_under_test import GameUnderTest
from playmat.variants import examine, resolve

pytestmark = pytest.mark.parametrize("game", playmat.games())


def variants(game):
    """Each shipped variant, with the player counts that it allows."""
    names = sorted(path.stem for path in playmat.games()[game].configs.glob("*.yaml"))
    names.remove("standard")
    return {name: examine(playmat.games()[game], variant=name).players for name in names}


def test_the_standard_game_at_every_player_count(game):
    check_game(game, games=2)


def test_every_variant_with_three_players_or_as_near_as_it_allows(game, monkeypatch):
    """Three are the fewest at which two seats can keep a secret from another."""
    monkeypatch.setattr(kit, "_PROBES_PER_KIND", 1)  # The standard game has had the usual number.
    setups = {
        name: resolve(playmat.games()[game], min(counts, key=lambda count: abs(count - 3)), name)
        for name, counts in variants(game).items()
    }
    for name, report in zip(setups, kit.check_setups(setups.values(), range(1, 2)), strict=True):
        assert report.failure is None, f"{name}: {report.failure}"
        assert report.hash_seed_tried, name


def test_every_variant_plays_soundly_with_its_fewest_and_most_players(game):
    for name, counts in variants(game).items():
        for players in {min(counts), max(counts)}:
            tested = GameUnderTest(resolve(playmat.games()[game], players, name), seed=1)
            assert playing.play(tested, 0.0, Random(1)).result is not None, name
