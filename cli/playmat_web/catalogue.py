"""What the lobby offers and deals: installed games, variants by name, and options."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import Field

from playmat import GameSpec, InputError, PlaymatError, RecordedGame, games, variant_names
from playmat.bots import available_bots, strongest_bot
from playmat.display import about_json, described_options
from playmat.kernel import Setup
from playmat.session import seed_or_new
from playmat.variants import (
    Stack,
    examine,
    game_of,
    option_shapes,
    origin_of,
    parse_value,
    set_up,
    stacked,
    written,
)
from playmat_web.protocol import Message, RefusedError, Strict
from playmat_web.seating import checked_names, checked_player, one_of


class Rules(Strict):
    game: str
    variants: list[str] = Field(default=[], max_length=10)
    options: dict[str, Any] = Field(default={})


class Preview(Rules):
    players: int = 2


class NewTable(Rules):
    seats: list[str]
    names: list[str] = Field(default=[])
    hints: bool = False
    label: str = Field(default="", max_length=40)


def catalogue() -> list[Message]:
    """Each game, with the player counts of each variant that has no mistake."""
    offered = []
    for name, spec in games().items():
        variants = {}
        for variant, path in _variant_files(spec).items():
            with suppress(PlaymatError):
                stack, is_shipped = stacked(spec, path), origin_of(spec, path) == "plugin"
                if not (stack if is_shipped else examine(spec, None, path)).mistakes:
                    variants[variant] = list(stack.counts)
        if variants:
            about = {"name": name, "title": spec.title, "summary": spec.summary}
            offered.append(about | _bots(spec) | {"variants": variants})
    return offered


def described_variants(game: str) -> list[Message]:
    """A game's variants, each with its sentences, or else with its first mistake."""
    spec, described = _spec(game), []
    for name, path in _variant_files(spec).items():
        report = examine(spec, None, path)
        described.append(
            {
                "name": name,
                "description": report.files.get(path, ""),
                "sentences": [sentence for sentence, _ in report.rules],
                "mistake": str(report.mistakes[0]) if report.mistakes else "",
            }
        )
    return described


def preview(wish: Preview) -> Message:
    """The rules that would be played, by the nearest number of players that they allow."""
    with _telling_the_host():
        stack = _stack(wish)
        players = min(stack.counts, key=lambda count: abs(count - wish.players))
        setup = set_up(stack, players)
    shapes, described = option_shapes(setup.spec.options), described_options(setup)
    options = [
        {
            "name": name,
            "value": value if isinstance(value, bool | int | float | str) else written(value),
            "choices": shapes.get(name, {}).get("enum"),
            "description": described.get(name, {}).get("description", ""),
        }
        for name, value in setup.values().items()
    ]
    about = about_json(RecordedGame(setup, 0))
    counts = {"players": players, "counts": list(stack.counts)}
    return counts | _bots(setup) | {"options": options, "about": about}


def deal(wish: NewTable) -> RecordedGame:
    with _telling_the_host():
        setup = set_up(_stack(wish), len(wish.seats))
    seats = [checked_player(setup, seat) for seat in wish.seats]
    if len(wish.names) > len(seats):
        raise RefusedError("there are more names than seats", code="bad-name")
    unnamed = [""] * (len(seats) - len(wish.names))
    names = checked_names(wish.names + unnamed, range(1, len(seats) + 1))
    return RecordedGame(setup, seed_or_new(None), seats, names if any(names) else ())


def _bots(rules: GameSpec | Setup) -> Message:
    return {"bots": list(available_bots(rules)), "default_bot": strongest_bot(rules)}


def _spec(game: str) -> GameSpec:
    return games()[one_of(game, games(), "game")]


def _variant_files(spec: GameSpec) -> dict[str, Path]:
    """Those that lookup lists, and the files in the current folder that name this game."""
    files = variant_names(spec)
    for path in sorted([*Path().glob("[!.]*.yaml"), *Path().glob("[!.]*.yml")]):
        with suppress(InputError):
            if path.is_file() and game_of(path) is spec:
                files.setdefault(path.stem.lower(), path)
    return files


def _stack(wish: Rules) -> Stack:
    spec = _spec(wish.game)
    files, shapes = _variant_files(spec), option_shapes(spec.options)
    if any("path" in shapes.get(name, {}).get("format", "") for name in wish.options):
        raise RefusedError("no option that names a file can be set from here", code="bad-options")
    options = {name: _read(name, value) for name, value in wish.options.items()}
    return stacked(spec, [files[one_of(name, files, "variant")] for name in wish.variants], options)


def _read(name: str, value: Any) -> Any:
    """A list, a table or null may come as the text that a person typed."""
    is_typed = isinstance(value, str) and value.lstrip().startswith(("[", "{", "null"))
    return parse_value(value, name) if is_typed else value


@contextmanager
def _telling_the_host() -> Iterator[None]:
    """Only the host chooses rules, and may read what is wrong with them."""
    try:
        yield
    except InputError as error:
        raise RefusedError(str(error), code=error.code) from None
