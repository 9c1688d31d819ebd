"""Run with ``pytest``, once the package is installed."""

import pytest

from playmat.testing import check_game


@pytest.mark.parametrize("variant", ["standard", "passing"])
def test_hearts_passes_the_kit(variant):
    check_game("hearts", variant=variant)
