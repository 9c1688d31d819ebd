"""From the name of a seat, such as ``search:200``, to its bot."""

from collections.abc import Sequence
from typing import Any, TypeVar

from playmat.bots.from_file import is_bot_file
from playmat.bots.random_bot import RandomBot
from playmat.bots.trained.seat import TrainedSeat, trained_bot
from playmat.bots.trained.store import TRAINED, is_trained
from playmat.errors import ArgumentNeededError, InputError, quoted, suggestion
from playmat.extensions import BotFactory, find_game, installed
from playmat.kernel import Bot, GameSpec, Setup, lazy_bot

T = TypeVar("T")

LEVELS = ("beginner", "casual", "skilled", "expert")
"""The names of a game's graded bots, the weakest first."""
HUMAN = "human"
PROGRAM = "exec:"
OBJECT = "python:"
"""Marks a seat that a program filled with a ``Bot`` object, which cannot be rebuilt from a name."""

_SEARCH = lazy_bot("playmat.bots.search:Search")


def fill_seats(seats: Sequence[T], players: int) -> list[T]:
    """One entry for each seat: the last fills those that remain."""
    if not 1 <= len(seats) <= players:
        raise InputError(f"{len(seats)} seats are named for {players} players", code="bad-seats")
    return [*seats, *[seats[-1]] * (players - len(seats))]


def canonical(seat: str) -> str:
    if is_bot_file(seat):
        return seat.strip()
    kind, colon, argument = seat.strip().partition(":")
    return kind.strip().lower() + colon + argument.strip()


def available_bots(game: GameSpec | Setup) -> dict[str, BotFactory]:
    """The bots that play every game, then this game's, and then any trained for this setup."""
    if not isinstance(game, Setup):
        return {"random": RandomBot, "search": _SEARCH, **installed().bots(game)}
    bots = available_bots(game.spec)
    return bots if TRAINED in bots or not is_trained(game) else {**bots, TRAINED: TrainedSeat}


def strongest_bot(game: GameSpec | Setup) -> str:
    """The name of the default bot. Only a setup can have a trained one."""
    if "expert" in available_bots(game.spec if isinstance(game, Setup) else game):
        return "expert"
    return TRAINED if isinstance(game, Setup) and is_trained(game) else "search"


def make_bot(game: str | GameSpec | Setup, seat: str) -> Bot[Any]:
    """The bot for a name such as ``greedy`` or ``search:200``. It runs no outside code."""
    spec = game.spec if isinstance(game, Setup) else find_game(game)
    if is_bot_file(seat):
        message = f"{quoted(seat)} is a Python file, which runs only when it is given as a seat"
        raise InputError(message, code="unknown-seat")
    name, colon, argument = canonical(seat).partition(":")
    bots = available_bots(spec)
    if name + colon == OBJECT:
        message = f"{quoted(seat)} was a Bot object in a program; say who plays"
        raise ArgumentNeededError(message, "seats", code="unknown-seat")
    if name == HUMAN or name + colon == PROGRAM:
        raise InputError(f"{quoted(seat)} is not a bot", code="unknown-seat")
    if name == TRAINED and name not in bots:
        return trained_bot(game, argument) if isinstance(game, Setup) else TrainedSeat(argument)
    if name not in bots:
        hint = suggestion(name, [HUMAN, *bots, TRAINED, PROGRAM + "COMMAND", "FILE.py:CLASS"])
        raise InputError(f"{spec.name} has no seat {quoted(seat)}; {hint}", code="unknown-seat")
    try:
        return bots[name](argument) if colon else bots[name]()
    except (Exception, SystemExit) as error:
        takes_none = colon and isinstance(error, TypeError)
        cause = f"{name} takes nothing after a colon" if takes_none else error
        raise InputError(f"cannot seat {quoted(seat)}: {cause}", code="bad-seats") from error


def is_program(seat: str) -> bool:
    return canonical(seat).startswith(PROGRAM)


def runs_outside_code(seat: str) -> bool:
    """Whether a seat is a program or a Python file, which no log, script or client may start."""
    return is_program(seat) or is_bot_file(seat)
