"""Run with ``pytest``, once the package is installed."""

from playmat.testing import check_game


def test_hanabi_passes_the_kit():
    check_game("hanabi")
