"""House rules checked for every player count, with each value and where it came from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from playmat.errors import InputError
from playmat.extensions import find_game, installed
from playmat.inputs import decode, is_file, read_bytes
from playmat.kernel import GameSpec
from playmat.variants.counts import name_players, read_counts, runs
from playmat.variants.layers import Override, is_called
from playmat.variants.lookup import is_path, variant_names
from playmat.variants.mistakes import Mistake, Mistakes, Place, in_order, refusal
from playmat.variants.nodes import LARGEST_FILE, folded, from_yaml, known_entries
from playmat.variants.resolving import Variants, all_mistakes, chosen_count, set_up, stacked
from playmat.variants.stack import Stack


@dataclass(frozen=True)
class VariantReport:
    """While there are ``mistakes``, ``options`` and ``sources`` are empty."""

    game: str
    players: tuple[int, ...]
    files: dict[Path, str]
    """Each file that applies, in order, with its description."""
    options: dict[str, Any]
    """Each option and parameter as JSON data: one value, or a table by player count."""
    sources: dict[str, list[Place]]
    """Where each option was set, and then each place that edited it."""
    mistakes: list[Mistake]
    warnings: list[Mistake] = field(default_factory=list)
    """What is allowed but probably not meant."""
    rules: list[tuple[str, Place]] = field(default_factory=list)
    """The sentence of each house rule, and where it stands."""


def check_variant(
    game: str | GameSpec,
    players: int | None = None,
    *,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
) -> VariantReport:
    """Check house rules for every player count that they allow, or for just ``players``."""
    return examine(find_game(game), players, variant, options, plays=True)


def examine(
    spec: GameSpec,
    players: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    overrides: Sequence[Override] = (),
    *,
    plays: bool = False,
) -> VariantReport:
    """As ``resolve``, but for all counts unless one is given, and mistakes are not raised.

    If it ``plays``, house rules are tried in some quick games too.
    """
    stack = stacked(spec, variant, options, overrides)
    warnings = list(_unused_rows(stack))
    if players is not None and not stack.mistakes:
        stack.counts = [chosen_count(stack, players)]
    counts = tuple(stack.counts)
    files = {layer.path: layer.description for layer in stack.layers if layer.path}
    if mistakes := in_order(all_mistakes(stack)):
        return VariantReport(spec.name, counts, files, {}, {}, mistakes)
    setups = [set_up(stack, count) for count in counts]
    ruled, rules = [setup for setup in setups if setup.house_rules], []
    if ruled:
        # Other variants need not wait for this.
        from playmat.variants.quick_games import sentences_at, try_rules

        rules = sentences_at(stack, ruled[-1])
        mistakes, idle = try_rules(stack, ruled) if plays else ([], [])
        if mistakes:
            return VariantReport(spec.name, counts, files, {}, {}, mistakes)
        warnings += idle
    by_count = {setup.players: setup.values() for setup in setups}
    values = {
        name: _as_table({count: by_count[count][name] for count in counts})
        for name in by_count[counts[0]]
    }
    sources = {}
    for name in values:
        longest = max((stack.settings(name, count) for count in counts), key=len)
        sources[name] = [setting.written.place for setting in longest]
    return VariantReport(spec.name, counts, files, values, sources, [], warnings, rules)


def _unused_rows(stack: Stack) -> Iterator[Mistake]:
    """A row that the file's own ``players`` rules out was probably meant for a seat."""
    for layer in stack.layers[1:]:
        allowed = {count for node in layer.players for count in read_counts(node.value)}
        for name, setting in layer.settings.items() if allowed else ():
            for counts in dict.fromkeys(change.counts for change in setting.changes):
                if counts and allowed.isdisjoint(counts):
                    message = (
                        f"the row {runs(counts)[0]} never applies, since a table is by player "
                        f"count and this file is for {name_players(allowed)}; for one seat, write "
                        f"seats: {{{min(counts)}: {{{name}: VALUE}}}}"
                    )
                    yield Mistake(setting.written.place, name, message)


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
    if is_path(variant) or is_file(str(variant)):
        return _game_of_file(Path(variant))
    games = installed().games
    matches = [
        name
        for name, spec in games.items()
        if folded(str(variant)) in map(folded, variant_names(spec))
    ]
    if len(matches) > 1:
        named = f"{', '.join(matches[:-1])} and {matches[-1]}"
        message = f"{variant} is a variant of {named}; name the game first"
        raise InputError(message, code="unknown-game")
    return installed().game(matches[0] if matches else str(variant))


def _game_of_file(path: Path) -> GameSpec:
    games, found = installed().games, Mistakes()
    text = decode(read_bytes(path, "variant file", LARGEST_FILE), str(path))
    if (root := from_yaml(text, Place(str(path), 1), found)) is None:
        raise refusal(found)
    stated = known_entries(root, ["game"], found) if isinstance(root.value, dict) else {}
    name, place = stated.get("game", (None, f"{path}:1"))
    if name is None:
        if (folder := path.absolute().parent.name) in games:
            return games[folder]
        message = f"game: the file does not say; add a line such as game: {next(iter(games), '')}"
        raise InputError(message, code="unknown-game", place=str(place))
    called = (spec for spec in games.values() if is_called(spec, str(name)))
    try:
        return next(called, None) or installed().game(str(name))
    except InputError as error:
        raise InputError(f"game: {error}", code=error.code, place=str(place)) from None
