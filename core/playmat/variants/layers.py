"""Each source of options as a layer: a file, ``KEY=VALUE``, a mapping or a log's header."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from playmat.errors import quoted
from playmat.inputs import decode, read_bytes
from playmat.kernel import GameSpec
from playmat.variants.counts import MOST_PLAYERS, read_counts
from playmat.variants.lookup import is_shipped
from playmat.variants.mistakes import Mistake, Mistakes, Place, refusal
from playmat.variants.nodes import (
    LARGEST_FILE,
    Node,
    folded,
    from_data,
    from_yaml,
    known_entries,
    named,
)
from playmat.variants.settings import Setting

FORMAT = 1
RULE_KEYS = ("rules", "parameters", "counters", "seats", "zones", "deck", "teams")
KEYS = ("game", "description", "extends", "players", "options", "format", *RULE_KEYS)
LONGEST_DESCRIPTION = 2_000


class Override(NamedTuple):
    """``KEY=VALUE`` as typed, where the value is YAML, and the place to name in errors."""

    text: str
    place: str
    is_house_rules: bool = False
    """The text is instead the JSON that a log holds as its ``house_rules``."""


@dataclass(eq=False)
class Layer:
    """What one source says. Layers of files are cached, so none is changed later."""

    place: Place
    path: Path | None = None
    description: str = ""
    extends: list[Node] = field(default_factory=list)
    players: list[Node] = field(default_factory=list)
    options: Node | None = None
    """As written. A stack reads them as ``settings``, since only it knows the parameters."""
    settings: dict[str, Setting] = field(default_factory=dict)
    is_resolved: bool = False
    """Its options are for one player count, as in a log's header."""
    rule_keys: dict[str, Node] = field(default_factory=dict)
    """The keys for house rules, as written. They can be read only with the other layers."""
    mistakes: Mistakes = field(default_factory=Mistakes)


def parse_value(text: str, place: str) -> Any:
    """The YAML after ``KEY=`` as plain data, which means the same given as ``options``."""
    found = Mistakes()
    node = from_yaml(text, Place(place), found)
    if node is None or found:
        raise refusal(found)
    return node.plain()


def override_layer(override: Override) -> Layer:
    layer = Layer(Place(override.place))
    if override.is_house_rules:
        try:
            return house_rules_layer(json.loads(override.text), override.place)
        except (ValueError, RecursionError):
            message = "this is not the one line of JSON that a log holds; use variant: for a file"
            layer.mistakes.note(layer.place, "house-rules", message)
            return layer
    key, equals, text = map(str.strip, override.text.partition("="))
    if not equals or not key:
        message = f"{quoted(override.text)} is not KEY=VALUE; write an option, = and its value"
        layer.mistakes.note(layer.place, "", message)
    elif node := from_yaml(text, layer.place, layer.mistakes, named(key)):
        layer.options = Node({key: node}, layer.place)
    return layer


def data_layer(options: object, place: str, *, is_resolved: bool = False) -> Layer:
    layer = Layer(Place(place), is_resolved=is_resolved)
    layer.options = from_data(options, layer.place, layer.mistakes)
    return layer


def house_rules_layer(written: object, place: str) -> Layer:
    """The ``house_rules`` of a log or a script."""
    layer = Layer(Place(place))
    node = from_data(written, layer.place, layer.mistakes)
    if node and isinstance(node.value, dict):
        layer.rule_keys = known_entries(node, (*RULE_KEYS, "version"), layer.mistakes)
    elif node:
        layer.mistakes.append(node.invalid("house-rules", "use a JSON object"))
    return layer


def file_layer(spec: GameSpec, path: Path) -> Layer:
    """The file is read every time and parsed only if it has changed. Raises ``InputError``."""
    return _parsed(spec, path, read_bytes(path, "variant file", LARGEST_FILE))


def is_called(spec: GameSpec, name: str) -> bool:
    return folded(name) in (folded(spec.name), folded(spec.title))


@lru_cache(maxsize=128)
def _parsed(spec: GameSpec, path: Path, data: bytes) -> Layer:
    found = Mistakes()
    layer = Layer(Place(str(path), 1), path, mistakes=found)
    text = data.decode() if is_shipped(spec, path) else decode(data, str(path))
    root = from_yaml(text, layer.place, found)
    if root is None:
        return layer
    if not isinstance(root.value, dict):
        what = "is empty" if root.value is None else "holds no keys"
        found.note(root.place, "", f"this file {what}; a variant begins with game: {spec.name}")
        return layer
    misplaced = dict.fromkeys(spec.options.model_fields, "put it under options:")
    entries = known_entries(root, KEYS, found, misplaced)
    if (node := entries.get("format")) and (number := str(node.value).lstrip("0")) != str(FORMAT):
        if number.isdecimal():  # A later format may have any keys, so no other mistake counts.
            message = f"format {number:.20} is newer than this Playmat's {FORMAT}; upgrade Playmat"
            found[:] = [Mistake(node.place, "format", message, code="newer-format")]
            return layer
        found.append(node.invalid("format", f"use {FORMAT}, or leave it out"))
    stated = {key: node for key, node in entries.items() if node.value is not None}
    if "description" in stated:
        layer.description = _description(stated["description"], found)
    if (game := stated.get("game")) and not is_called(spec, str(game.value)):
        message = f"this file is for {game.shown()}, but the game is {spec.name}; "
        found.note(game.place, "game", message + f"play that game, or write game: {spec.name}")
        return layer
    if "extends" in stated:
        layer.extends = _texts(stated["extends"], "extends", "use a variant's name or path", found)
    if "players" in stated:
        layer.players = _players(stated["players"], found)
    layer.options = stated.get("options")
    layer.rule_keys = {key: stated[key] for key in RULE_KEYS if key in stated}
    return layer


def _description(node: Node, found: Mistakes) -> str:
    if isinstance(node.value, list | dict):
        found.append(node.invalid("description", "put the text in quotes"))
        return ""
    text = " ".join(str(node.value).split())
    if len(text) > LONGEST_DESCRIPTION:
        message = f"it is too long; use {LONGEST_DESCRIPTION:,} characters"
        found.note(node.place, "description", message)
    return text[:LONGEST_DESCRIPTION]


def _texts(node: Node, key: str, remedy: str, found: Mistakes) -> list[Node]:
    """Read a scalar, or a list of scalars, as a list of strings."""
    texts = []
    for item in node.value if isinstance(node.value, list) else [node]:
        if isinstance(item.value, list | dict | None):
            found.append(item.invalid(key, remedy))
        else:
            texts.append(Node(str(item.value), item.place))
    return texts


def _players(node: Node, found: Mistakes) -> list[Node]:
    if node.value == []:
        found.note(node.place, "players", "the list is empty; write 2, 3-5 or 3+")
    ranges = []
    for text, place in _texts(node, "players", "use 2, 3-5 or 3+", found):
        for part in text.split(",", MOST_PLAYERS):
            try:
                read_counts(part)
                ranges.append(Node(part, place))
            except ValueError as error:
                found.note(place, "players", f"{quoted(part)} {error}")
    return ranges
