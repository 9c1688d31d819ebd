"""Starting a game from its name."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, overload

from playmat.errors import InputError
from playmat.extensions import find_game
from playmat.inputs import as_int
from playmat.kernel import HIGHEST_MOVE_CAP, MOVE_CAP, Game, GameSpec, Setup, Shuffler
from playmat.logs import RecordedGame
from playmat.variants import Variants, resolve

SEED_DIGITS = 40
SECRET_SEED_DIGITS = 28
"""92 bits: too many seeds to try until one deals the hand that a seat can see."""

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
    position: Mapping[str, Any] | None = None,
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
    position: Mapping[str, Any] | None = None,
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
    position: Mapping[str, Any] | None = None,
    record: bool = False,
) -> Game:
    """Deal a game. ``variant`` is a name, a file or a list of them, and ``options`` apply last.

    A ``position`` takes the place of the deal. It is what ``position()`` returns, which also gives
    the players and rules that are not named here, or a dict such as ``{"hand1": [5], "draw": 9}``.
    With ``record``, the game keeps its history and can be saved, at some cost in speed.
    """
    spec = find_game(game)
    if position is not None:
        from playmat.positions import game_of, with_position  # Few games start from one.

        if printed := game_of(position):
            players = printed.players if players is None else players
            if variant is None:
                variant, options = printed.variants, {**printed.options, **(options or {})}
    if players is not None and type(players) is not int:
        players = as_int(players) or players
    if variant is None and options is None:  # The common case need not read and check anything.
        setup = _standard_setup(spec, players)
    else:
        setup = resolve(spec, players, variant, options)
    if move_cap != MOVE_CAP:
        setup = capped(setup, move_cap)
    if position is not None:
        setup = with_position(setup, position)
    seed = seed_or_new(seed)
    return RecordedGame(setup, seed) if record else Game(setup, setup.deal(Shuffler(seed)))


def capped(setup: Setup, move_cap: int) -> Setup:
    if not 1 <= (cap := as_int(move_cap) or 0) <= HIGHEST_MOVE_CAP:
        raise InputError(f"the move cap runs from 1 to {HIGHEST_MOVE_CAP:,}, not {move_cap!r}")
    return setup._replace(move_cap=cap)


def seed_or_new(seed: int | None, *, secret: bool = True) -> int:
    """The checked seed, or a new one that is not drawn from ``random``.

    A new one is too long to search for. Only where no person or program plays may it be short.
    """
    if seed is None:
        lowest = 10 ** (SECRET_SEED_DIGITS - 1) if secret else 0
        span = 9 * lowest if secret else 1_000_000_000
        return lowest + int.from_bytes(os.urandom(24)) % span
    number = as_int(seed)
    if number is None or abs(number) >= 10**SEED_DIGITS:
        limit = f"a seed is a whole number of at most {SEED_DIGITS} digits"
        raise InputError(limit if number else f"{limit}, not {seed!r:.40}")
    return number
