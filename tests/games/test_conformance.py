"""The property tests of the shipped games: each goes through the kit that plugins use."""

import pytest

import playmat
from playmat.testing import check_game

# The kit warns when it has to leave a check out.
pytestmark = pytest.mark.filterwarnings("error")

VARIANTS = [
    (name, path.stem)
    for name, spec in playmat.games().items()
    for path in sorted(spec.configs.glob("*.yaml"))
    if path.stem != "standard"
]


@pytest.mark.parametrize("game", playmat.games())
def test_the_standard_game_at_every_player_count(game):
    check_game(game, games=4)


@pytest.mark.parametrize(("game", "variant"), VARIANTS)
def test_a_shipped_variant_with_its_fewest_and_most_players(game, variant):
    counts = playmat.check_variant(game, variant=variant).players
    for players in {min(counts), max(counts)}:
        check_game(game, players, variant=variant, games=1)
