"""Starting a game from its name."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, overload

from playmat.errors import InputError
from playmat.extensions import find_game
from playmat.kernel import HIGHEST_MOVE_CAP, MOVE_CAP, Game, GameSpec, Setup, Shuffler
from playmat.logs import RecordedGame
from playmat.variants import Variants, resolve

_standard_setup = lru_cache(maxsize=None, typed=True)(resolve)


@overload
def new_game(
    game: str | GameSpec,
    players: int | None = None,
    *,
    seed: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    move_cap: int = MOVE_CAP,
    record: Literal[True],
) -> RecordedGame: ...
@overload
def new_game(
    game: str | GameSpec,
    players: int | None = None,
    *,
    seed: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    move_cap: int = MOVE_CAP,
    record: bool = False,
) -> Game: ...
def new_game(
    game: str | GameSpec,
    players: int | None = None,
    *,
    seed: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    move_cap: int = MOVE_CAP,
    record: bool = False,
) -> Game:
    """Deal a game. ``variant`` is a name, a file or a list of them, and ``options`` apply last.

    With ``record``, the game keeps its history and can be saved, at some cost in speed.
    """
    spec = find_game(game)
    if variant is None and options is None:  # The common case need not read and check anything.
        setup = _standard_setup(spec, players)
    else:
        setup = resolve(spec, players, variant, options)
    if move_cap != MOVE_CAP:
        setup = capped(setup, move_cap)
    seed = seed_or_new(seed)
    return RecordedGame(setup, seed) if record else Game(setup, setup.deal(Shuffler(seed)))


def capped(setup: Setup, move_cap: int) -> Setup:
    if type(move_cap) is not int or not 1 <= move_cap <= HIGHEST_MOVE_CAP:
        raise InputError(f"the move cap runs from 1 to {HIGHEST_MOVE_CAP:,}, not {move_cap!r}")
    return setup._replace(move_cap=move_cap)


def seed_or_new(seed: int | None) -> int:
    """The checked seed, or a new one: short enough to read out, and not drawn from ``random``."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 1_000_000_000
    if isinstance(seed, bool) or not hasattr(seed, "__index__") or abs(seed) >= 10**30:
        raise InputError(f"a seed is a whole number of at most 30 digits, not {seed!r:.40}")
    return int(seed)
