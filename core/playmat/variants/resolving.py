"""From a game, a player count, variants and overrides to the options to play by."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from playmat.errors import InputError, quoted
from playmat.inputs import as_int
from playmat.kernel import ADDED_LATER, GameSpec, Setup
from playmat.variants.counts import MOST_PLAYERS, name_players
from playmat.variants.layers import Layer, Override, data_layer, house_rules_layer, override_layer
from playmat.variants.mistakes import Mistake, Place, refusal
from playmat.variants.nodes import Node
from playmat.variants.parameters import with_settings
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


def restore(
    spec: GameSpec,
    players: int,
    options: Mapping[str, Any],
    place: str,
    house_rules: Mapping[str, Any] | None = None,
) -> Setup:
    """Check options that were resolved before, as in a log's header.

    Any count that a variant could have allowed is accepted. An option that the game has gained
    since takes its value from ``standard``.
    """
    stack = Stack(spec)
    stack.add(data_layer(options, place, is_resolved=True))
    if house_rules is not None:
        stack.add(house_rules_layer(house_rules, place))
    return _set_up_any_count(stack, players, place)


def _set_up_any_count(stack: Stack, players: int, place: str) -> Setup:
    if not 1 <= players <= MOST_PLAYERS:
        message = f"a game has from 1 to {MOST_PLAYERS} players, not {players}"
        raise InputError(message, code="bad-players", place=place)
    layer = Layer(Place(place), is_resolved=True)
    layer.options = Node(stack.standard_values(players), layer.place)
    stack.layers.insert(1, with_settings(stack.spec, layer, ()))
    stack.counts = [players]
    return set_up(stack, players)


def resolve_script(
    spec: GameSpec, players: int | None, variant: Variants, overrides: Sequence[Override]
) -> Setup:
    """A script that sets every option, as a log does, may have any count that a variant could."""
    stack = stacked(spec, variant, None, overrides)
    given = {name for layer in stack.layers[1:] for name in layer.settings}
    fields = spec.options.model_fields.items()
    sets_all = all(name in given or ADDED_LATER in field.metadata for name, field in fields)
    if sets_all and not variant and players and players not in stack.counts:
        return _set_up_any_count(stack, players, "")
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
        stack.add(data_layer(options, "options"))
    for override in sorted(overrides, key=lambda override: not override.is_house_rules):
        stack.add(override_layer(override))
    return stack


def set_up(stack: Stack, players: int | None) -> Setup:
    """The setup of one game. If a file has a mistake, the error lists all those in that file."""
    count = chosen_count(stack, players)
    setup = setup_or_mistakes(stack, count)
    if not isinstance(setup, list) and not stack.mistakes:
        return setup
    found = stack.mistakes + (setup if isinstance(setup, list) else [])
    files = {mistake.place.source for mistake in found if mistake.place.line}
    raise refusal(found + [m for m in all_mistakes(stack) if m.place.source in files])


def setup_or_mistakes(stack: Stack, players: int) -> Setup | list[Mistake]:
    """The setup for a count, or the mistakes found besides the stack's own."""
    if isinstance(options := stack.options(players), list):
        return options
    variants = tuple(dict.fromkeys(stack.variants))
    setup = Setup(stack.spec, players, options, stack.spec.rules_version, variants=variants)
    if not any(layer.rule_keys for layer in stack.layers):
        return setup
    from playmat.variants.house import house_rules  # Other games need not wait for this.

    rules = house_rules(stack, players, options)
    return rules if isinstance(rules, list) else setup._replace(house_rules=rules)


def all_mistakes(stack: Stack) -> list[Mistake]:
    """The mistakes for every player count that is allowed."""
    outcomes = [setup_or_mistakes(stack, count) for count in stack.counts]
    return stack.mistakes + [m for found in outcomes if isinstance(found, list) for m in found]


def chosen_count(stack: Stack, players: Any) -> int:
    if players is None:
        players = next((count for count in stack.counts if count > 1), 1)
    if as_int(players) in stack.counts:
        return int(players)
    if stack.mistakes:  # They may be why the count is not allowed.
        raise refusal(all_mistakes(stack))
    narrowed = [layer.path for layer in stack.layers[1:] if layer.players and layer.path]
    what = f"the variant {narrowed[-1].stem}" if narrowed else stack.spec.name
    message = f"{what} is for {name_players(stack.counts)}, not {players!r:.40}"
    raise InputError(message, code="bad-players")
