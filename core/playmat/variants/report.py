"""House rules checked for every player count, with each value and where it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from playmat.errors import InputError
from playmat.extensions import find_game, installed
from playmat.files import is_file
from playmat.kernel import GameSpec
from playmat.variants.counts import runs
from playmat.variants.layers import Override, is_called, stated_game
from playmat.variants.lookup import is_path, variant_names
from playmat.variants.mistakes import Mistake, Place, in_order
from playmat.variants.nodes import folded
from playmat.variants.resolving import Variants, all_mistakes, chosen_count, set_up, stacked


@dataclass(frozen=True)
class VariantReport:
    """While there are ``mistakes``, ``options`` and ``sources`` are empty."""

    game: str
    players: tuple[int, ...]
    files: dict[Path, str]
    """Each file that applies, in order, with its description."""
    options: dict[str, Any]
    """Each option as JSON data: one value, or a table if it depends on the player count."""
    sources: dict[str, list[Place]]
    """Where each option was set, and then each place that edited it."""
    mistakes: list[Mistake]


def check_variant(
    game: str | GameSpec,
    players: int | None = None,
    *,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
) -> VariantReport:
    """Check house rules for every player count that they allow, or for just ``players``."""
    return examine(find_game(game), players, variant, options)


def examine(
    spec: GameSpec,
    players: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    overrides: Sequence[Override] = (),
) -> VariantReport:
    """As ``resolve``, but for all counts unless one is given, and mistakes are not raised."""
    stack = stacked(spec, variant, options, overrides)
    if players is not None and not stack.mistakes:
        stack.counts = [chosen_count(stack, players)]
    counts = tuple(stack.counts)
    files = {layer.path: layer.description for layer in stack.layers if layer.path}
    if mistakes := in_order(all_mistakes(stack)):
        return VariantReport(spec.name, counts, files, {}, {}, mistakes)
    by_count = {count: set_up(stack, count).options.model_dump(mode="json") for count in counts}
    values = {
        name: _as_table({count: by_count[count][name] for count in counts})
        for name in by_count[counts[0]]
    }
    sources = {}
    for name in values:
        longest = max((stack.settings(name, count) for count in counts), key=len)
        sources[name] = [setting.place for setting in longest]
    return VariantReport(spec.name, counts, files, values, sources, [])


def _as_table(by_count: Mapping[int, Any]) -> Any:
    rows: dict[str, list[int]] = {}
    for count, value in by_count.items():
        rows.setdefault(repr(value), []).append(count)
    if len(rows) == 1:
        return next(iter(by_count.values()))
    table = {key: by_count[counts[0]] for counts in rows.values() for key in runs(counts)}
    return dict(sorted(table.items(), key=lambda row: int(row[0].partition("-")[0])))


def game_of(variant: str | PathLike[str]) -> GameSpec:
    """The game of a file, by its ``game`` line or its folder; or the one game with such a name."""
    games = installed().games
    path = Path(variant)
    if is_path(variant) or is_file(path):
        stated = stated_game(path)
        if stated is not None and stated.value is not None:
            return _find_stated_game(str(stated.value), stated.place)
        if (folder := path.absolute().parent.name) in games:
            return games[folder]
        message = f"game: the file does not say; add a line such as game: {next(iter(games), '')}"
        raise InputError(message, code="unknown-game", place=f"{path}:1")
    matches = [
        name
        for name, spec in games.items()
        if folded(str(variant)) in map(folded, variant_names(spec))
    ]
    if len(matches) > 1:
        message = f"{variant} is a variant of {' and '.join(matches)}; name the game first"
        raise InputError(message, code="unknown-game")
    return installed().game(matches[0] if matches else str(variant))


def _find_stated_game(game: str, place: Place) -> GameSpec:
    for spec in installed().games.values():
        if is_called(spec, game):
            return spec
    try:
        return installed().game(game)
    except InputError as error:
        raise InputError(f"game: {error}", code=error.code, place=str(place)) from None
