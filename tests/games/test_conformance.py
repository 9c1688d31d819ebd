"""The property tests of the shipped games: each goes through the kit that plugins use."""

import pytest

import playmat
from playmat.testing import check_game

# The kit warns when it has to leave a check out.
pytestmark = pytest.mark.filterwarnings("error")

GAMES = ("the-game", "cursed", "dnup")
VARIANTS = [
    (game, path.stem)
    for game in GAMES
    for path in sorted(playmat.games()[game].configs.glob("*.yaml"))
    if path.stem != "standard"
]


@pytest.mark.parametrize("game", GAMES)
def test_the_standard_game_at_every_player_count(game):
    check_game(game, games=4)


@pytest.mark.parametrize(("game", "variant"), VARIANTS)
def test_a_shipped_variant(game, variant):
    players = 2 + VARIANTS.index((game, variant)) % 4
    check_game(game, players, variant=variant, games=2)
