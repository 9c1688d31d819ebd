"""Run with ``pytest``, once the package is installed."""

from playmat.testing import check_game


def test_liars_dice_passes_the_kit():
    check_game("liars-dice")
