"""The arguments and flags that several commands share, with their shell completion."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from functools import wraps
from inspect import Signature, signature
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from playmat import GameSpec, InputError, PlaymatError, games, variant_names
from playmat.bots import HUMAN, available_bots
from playmat.inputs import user_path
from playmat.variants import Override


class UsageError(InputError):
    code = "usage"


def complete_game(incomplete: str) -> list[str]:
    return [name for name in games() if name.startswith(incomplete)]


def complete_variant(context: typer.Context, incomplete: str) -> list[str]:
    names: set[str] = set()
    for game in _typed_games(context):
        with suppress(PlaymatError):
            names.update(variant_names(game))
    return sorted(name for name in names if name.startswith(incomplete))


def complete_seat(context: typer.Context, incomplete: str) -> list[str]:
    earlier, comma, _ = incomplete.rpartition(",")
    bots = {bot for game in _typed_games(context) for bot in available_bots(game)}
    seats = [earlier + comma + seat for seat in (HUMAN, *sorted(bots))]
    return [seat for seat in seats if seat.startswith(incomplete)]


def _typed_games(context: typer.Context) -> list[GameSpec]:
    """The game on the command line so far, or else all of them."""
    typed = [context.params.get("game"), *context.args]
    return [spec for name, spec in games().items() if name in typed] or list(games().values())


GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="See playmat games.", autocompletion=complete_game)
]
AnyGame = Annotated[
    str | None,
    typer.Argument(metavar="GAME", help="By default, all.", autocompletion=complete_game),
]
LogName = Annotated[str, typer.Argument(metavar="LOG", help="A log file, or last.")]
Players = Annotated[int | None, typer.Option("--players", "-p", metavar="N", help="Seats in all.")]
Variants = Annotated[
    list[str] | None,
    typer.Option(
        "--variant",
        metavar="NAME|FILE",
        help="House rules. Repeats, left to right.",
        autocompletion=complete_variant,
    ),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one option, after the variants."),
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Fixes all chance. By default, a new one.")
]
Position = Annotated[
    str | None,
    typer.Option(
        "--position",
        metavar="FILE",
        help="Start from a position as --json prints it; - is standard input.",
    ),
]
MoveTimeout = Annotated[
    float,
    typer.Option("--move-timeout", metavar="SECONDS", help="How long an exec: seat may think."),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", help="Processes to use. By default, one a core."),
]
Cluster = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler instead."),
]
OpenHands = Annotated[
    bool, typer.Option("--open", help="Use every hand, even in a game that is still going.")
]
Force = Annotated[bool, typer.Option("--force", help="Overwrite a file that exists.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


@dataclass(repr=False, eq=False)
class RuleFlags:
    """Which rules are in force."""

    players: Players = None
    variants: Variants = None
    settings: Settings = None

    @property
    def overrides(self) -> list[Override]:
        return overrides(self.settings)


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take groups of flags. A group is a dataclass, and each field of it a flag.

    Those that ``play`` takes leave out ``repr`` and ``eq``, which cost start-up time to make.
    """
    parameters = signature(command).parameters
    kinds: dict[str, type] = {name: p.annotation for name, p in parameters.items()}
    groups = {name: kind for name, kind in kinds.items() if is_dataclass(kind)}
    flags = [p for name, p in parameters.items() if name not in groups]
    flags += [p for group in groups.values() for p in signature(group).parameters.values()]

    @wraps(command)
    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(*(values.pop(field.name) for field in fields(group)))
        command(**values)

    run.__signature__ = Signature(flags)  # type: ignore[attr-defined]
    return run


def overrides(settings: list[str] | None) -> list[Override]:
    return [Override(text, "--set") for text in settings or ()]


def source(name: str) -> Path | BinaryIO:
    """A file to read, where ``-`` is standard input."""
    if name != "-":
        return user_path(name)
    return BytesIO() if sys.stdin is None else sys.stdin.buffer
