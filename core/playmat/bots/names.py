"""From the name of a seat, such as ``search:200``, to its bot."""

from collections.abc import Sequence
from hashlib import sha256
from random import Random
from typing import Any, TypeVar

from playmat.bots.random_bot import RandomBot
from playmat.bots.search import Search
from playmat.errors import ArgumentNeededError, InputError, quoted, suggestion
from playmat.extensions import BotFactory, find_game, installed
from playmat.kernel import Bot, GameSpec

T = TypeVar("T")

HUMAN = "human"
PROGRAM = "exec:"
OBJECT = "python:"
"""Marks a seat that a program filled with a ``Bot`` object, which cannot be rebuilt from a name."""


def fill_seats(seats: Sequence[T], players: int) -> list[T]:
    """One entry for each seat: the last fills those that remain."""
    if not 1 <= len(seats) <= players:
        raise InputError(f"{len(seats)} seats are named for {players} players", code="bad-seats")
    return [*seats, *[seats[-1]] * (players - len(seats))]


def canonical(seat: str) -> str:
    kind, colon, argument = seat.strip().partition(":")
    return kind.strip().lower() + colon + argument.strip()


def available_bots(spec: GameSpec) -> dict[str, BotFactory]:
    """The bots that play every game, and then this game's."""
    return {"random": RandomBot, "search": Search, **installed().bots(spec)}


def strongest_bot(spec: GameSpec) -> str:
    """The name of the default bot."""
    return "expert" if "expert" in available_bots(spec) else "search"


def make_bot(game: str | GameSpec, seat: str) -> Bot[Any]:
    """The bot for a name such as ``greedy`` or ``search:200``."""
    spec = find_game(game)
    name, colon, argument = canonical(seat).partition(":")
    bots = available_bots(spec)
    if name + colon == OBJECT:
        message = f"{quoted(seat)} was a Bot object in a program; say who plays"
        raise ArgumentNeededError(message, "seats", code="unknown-seat")
    if name == HUMAN or name + colon == PROGRAM:
        raise InputError(f"{quoted(seat)} is not a bot", code="unknown-seat")
    if name not in bots:
        hint = suggestion(name, [HUMAN, *bots, PROGRAM + "COMMAND"])
        raise InputError(f"{spec.name} has no seat {quoted(seat)}; {hint}", code="unknown-seat")
    try:
        return bots[name](argument) if colon else bots[name]()
    except Exception as error:
        takes_none = colon and isinstance(error, TypeError)
        cause = f"{name} takes nothing after a colon" if takes_none else error
        raise InputError(f"cannot seat {quoted(seat)}: {cause}", code="bad-seats") from error


def is_program(seat: str) -> bool:
    return canonical(seat).startswith(PROGRAM)


def bot_rng(seed: int, seat: int, moves: int) -> Random:
    """A bot's generator for one decision. The game's seed cannot be worked out from it."""
    return Random(int.from_bytes(sha256(f"{seed}/bot/{seat}/{moves}".encode()).digest()[:8]))
