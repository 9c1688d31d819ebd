"""The checks that every game must pass, for a plugin's own tests."""

import warnings
from collections.abc import Mapping
from typing import Any

from playmat.errors import CheckError
from playmat.extensions import find_game
from playmat.kernel import GameSpec
from playmat.testing.kit import GAMES, HASH_SEED_SKIPPED, Report, run_checks
from playmat.variants import Variants, stacked

__all__ = ["check_game"]


def check_game(
    game: str | GameSpec,
    players: int | None = None,
    *,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    games: int = GAMES,
    seed: int = 0,
) -> None:
    """Play ``games`` games at each player count, or just at ``players``, as ``plugin check`` does.

    A fault raises ``CheckError``, with a script that reproduces it.
    """
    __tracebackhide__ = True  # pytest then points at the test, and not at this function.
    spec = find_game(game)
    reports = run_checks(stacked(spec, variant, options), players, games, seed)
    for report in reports:
        if report.failure is not None:
            raise CheckError(f"{spec.name} fails the check of {report.failure}")
    if not all(report.hash_seed_tried for report in reports):
        warnings.warn(HASH_SEED_SKIPPED, stacklevel=2)
