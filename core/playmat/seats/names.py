"""From what a user types after ``--seats`` to the bots that it names."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from playmat.errors import InputError, quoted, suggestion
from playmat.kernel.bot import Bot
from playmat.kernel.spec import GameSpec
from playmat.registry import BotFactory, find_game, installed
from playmat.seats.random_bot import RandomBot
from playmat.seats.search import Search

T = TypeVar("T")

HUMAN = "human"
PROGRAM = "exec:"
OBJECT = "python:"
"""Marks a seat that a program filled with a ``Bot`` object, which no name can bring back."""

_ENTRY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^,])*""")
_NAME = re.compile(r"""\s*(?:"([^"]*)"\s*|'([^']*)'\s*|([^,]*)),""")


def split_names(text: str) -> list[str]:
    """What the seats are called. An empty entry skips a seat, and O'Brien opens no quotation."""
    names = ["".join(forms).strip() for forms in _NAME.findall(text + ",")]
    while names and not names[-1]:
        names.pop()
    return names


def split_list(texts: Iterable[str]) -> list[str]:
    """The entries of comma-separated lists. A comma inside quotes stays."""
    entries = []
    for text in texts:
        for entry in filter(None, (match[0].strip() for match in _ENTRY.finditer(text))):
            wrapped = re.fullmatch(r""""([^"]*)"|'([^']*)'""", entry)
            entries.append(entry[1:-1] if wrapped else entry)
    return entries


def join_list(entries: Iterable[str]) -> str:
    """The list that ``split_list`` reads as these entries."""

    def listed(entry: str) -> str:
        if split_list([entry]) == [entry]:
            return entry
        return f"'{entry}'" if '"' in entry else f'"{entry}"'

    return ",".join(map(listed, entries))


def fill(seats: Sequence[T], players: int) -> list[T]:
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
    """The bot that sits where a user names none."""
    return "expert" if "expert" in available_bots(spec) else "search"


def make_bot(game: str | GameSpec, seat: str) -> Bot[Any]:
    """The bot for a name such as ``greedy`` or ``search:200``."""
    spec = find_game(game)
    name, colon, argument = canonical(seat).partition(":")
    bots = available_bots(spec)
    if name + colon == OBJECT:
        message = f"{quoted(seat)} was a Bot object in a program; say who plays with --seats"
        raise InputError(message, code="unknown-seat")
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
