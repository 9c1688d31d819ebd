"""From a game, a player count, variants and overrides to the options to play by."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from playmat.errors import InputError, quoted
from playmat.kernel import GameSpec, Setup
from playmat.variants.counts import MOST_PLAYERS, name_players
from playmat.variants.layers import Override, data_layer, override_layer
from playmat.variants.mistakes import Mistake, refusal
from playmat.variants.settings import Setting
from playmat.variants.stack import MOST_FILES, Stack

Variants = str | PathLike[str] | Sequence[str | PathLike[str]] | None

MOST_OVERRIDES = 500


def resolve(
    spec: GameSpec,
    players: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    overrides: Sequence[Override] = (),
) -> Setup:
    """Apply ``standard``, the variants, ``options`` and ``overrides``, in that order.

    Without ``players``, the game is set for the smallest count above one that is allowed.
    """
    return set_up(stacked(spec, variant, options, overrides), players)


def restore(spec: GameSpec, players: int, options: Mapping[str, Any], place: str) -> Setup:
    """Check options that were resolved before, as in a log's header.

    Any count that a variant could have allowed is accepted. An option that the game has gained
    since takes its value from ``standard``.
    """
    if not 1 <= players <= MOST_PLAYERS:
        message = f"a game has from 1 to {MOST_PLAYERS} players, not {players}"
        raise InputError(message, code="bad-players", place=place)
    stack = Stack(spec)
    header = data_layer(spec, options, place, resolved=True)
    for name in spec.options.model_fields:
        if name not in header.settings and (node := stack.standard_value(name, players)):
            header.settings[name] = Setting(spec.options, name, node, header.place)
    stack.add(header)
    stack.counts = [players]
    return set_up(stack, players)


def standard_counts(spec: GameSpec) -> list[int]:
    """The player counts of the standard game."""
    stack = Stack(spec)
    if stack.mistakes:
        raise refusal(stack.mistakes)
    return list(stack.counts)


def stacked(
    spec: GameSpec,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    overrides: Sequence[Override] = (),
) -> Stack:
    references: Sequence[object] = () if variant is None else [variant]
    if isinstance(variant, Sequence) and not isinstance(variant, str):
        references = variant
    if len(references) > MOST_FILES or len(overrides) > MOST_OVERRIDES:
        message = f"a game takes {MOST_FILES} variant files and {MOST_OVERRIDES} settings at most"
        raise InputError(message, code="too-large")
    stack = Stack(spec)
    for reference in references:
        if not isinstance(reference, str | PathLike):
            message = f"a variant is a name or a path, not {quoted(reference)}"
            raise InputError(message, code="unknown-variant")
        stack.add_variant(reference)
    if options is not None:
        stack.add(data_layer(spec, options, "options"))
    for override in overrides:
        stack.add(override_layer(spec, override))
    return stack


def set_up(stack: Stack, players: int | None) -> Setup:
    """The setup of one game. If a file has a mistake, the error lists all those in that file."""
    count = chosen_count(stack, players)
    options = stack.options(count)
    if not isinstance(options, list) and not stack.mistakes:
        return Setup(stack.spec, count, options, stack.spec.rules_version)
    found = stack.mistakes + (options if isinstance(options, list) else [])
    files = {mistake.place.source for mistake in found if mistake.place.line}
    raise refusal(found + [m for m in all_mistakes(stack) if m.place.source in files])


def all_mistakes(stack: Stack) -> list[Mistake]:
    """The mistakes for every player count that is allowed."""
    outcomes = [stack.options(count) for count in stack.counts]
    return stack.mistakes + [m for found in outcomes if isinstance(found, list) for m in found]


def chosen_count(stack: Stack, players: Any) -> int:
    if players is None:
        players = next((count for count in stack.counts if count > 1), 1)
    is_count = hasattr(players, "__index__") and not isinstance(players, bool)
    if is_count and players in stack.counts:
        return int(players)
    if stack.mistakes:  # They may be why the count is not allowed.
        raise refusal(all_mistakes(stack))
    narrowed = [layer.path for layer in stack.layers[1:] if layer.players and layer.path]
    what = f"the variant {narrowed[-1].stem}" if narrowed else stack.spec.name
    message = f"{what} is for {name_players(stack.counts)}, not {players!r:.40}"
    raise InputError(message, code="bad-players")
