"""Each source of options as a layer: a file, ``KEY=VALUE``, a mapping or a log's header."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from playmat.errors import quoted, suggestion
from playmat.inputs import decode, read_bytes
from playmat.kernel import GameSpec
from playmat.variants.counts import MOST_PLAYERS, read_counts
from playmat.variants.lookup import is_shipped
from playmat.variants.mistakes import Mistake, Place, refusal
from playmat.variants.nodes import (
    LARGEST_FILE,
    Node,
    folded,
    from_data,
    from_yaml,
    given_twice,
    named,
)
from playmat.variants.settings import Setting, read_setting
from playmat.variants.shapes import option_shapes

FORMAT = 1
RULE_KEYS = ("rules", "parameters", "counters", "seats", "zones", "deck", "teams")
_LOGGED_KEYS = (*RULE_KEYS, "version")
KEYS = ("game", "description", "extends", "players", "options", "format", *RULE_KEYS)
LONGEST_DESCRIPTION = 2_000
MOST_UNKNOWN_KEYS = 100


class Override(NamedTuple):
    """``KEY=VALUE`` as typed, where the value is YAML, and the place to name in errors."""

    text: str
    place: str
    is_house_rules: bool = False
    """The text is instead the JSON that a log holds as its ``house_rules``."""


@dataclass
class Layer:
    """The settings of one source. Layers of files are cached, so none is changed later."""

    place: Place
    path: Path | None = None
    description: str = ""
    extends: list[Node] = field(default_factory=list)
    players: list[Node] = field(default_factory=list)
    settings: dict[str, Setting] = field(default_factory=dict)
    rule_keys: dict[str, Node] = field(default_factory=dict)
    """The keys for house rules, as written. They can be read only with the other layers."""
    strangers: dict[str, Node] = field(default_factory=dict)
    """Keys among the options that are no option. Each may yet be a parameter."""
    mistakes: list[Mistake] = field(default_factory=list)

    def note(self, node: Node, key: str, message: str, code: str = "bad-options") -> None:
        self.mistakes.append(Mistake(node.place, key, message, code=code))


def parse_value(text: str, place: str) -> Any:
    """The YAML after ``KEY=`` as plain data, which means the same given as ``options``."""
    found: list[Mistake] = []
    node = from_yaml(text, Place(place), found)
    if node is None or found:
        raise refusal(found)
    return node.plain()


def override_layer(spec: GameSpec, override: Override) -> Layer:
    layer = Layer(Place(override.place))
    if override.is_house_rules:
        try:
            return house_rules_layer(json.loads(override.text), override.place)
        except (ValueError, RecursionError):
            message = "this is not the one line of JSON that a log holds; use variant: for a file"
            layer.mistakes.append(Mistake(layer.place, "house-rules", message))
            return layer
    key, equals, text = override.text.partition("=")
    if not equals or not key.strip():
        message = f"{quoted(override.text)} is not KEY=VALUE; write an option, = and its value"
        layer.mistakes.append(Mistake(layer.place, "", message))
    elif node := from_yaml(text.strip(), layer.place, layer.mistakes, named(key.strip())):
        _read_options(spec, layer, Node({key.strip(): node}, layer.place))
    return layer


def data_layer(spec: GameSpec, options: object, place: str, *, resolved: bool = False) -> Layer:
    layer = Layer(Place(place))
    if node := from_data(options, layer.place, layer.mistakes):
        _read_options(spec, layer, node, resolved=resolved)
    return layer


def house_rules_layer(written: object, place: str) -> Layer:
    """The ``house_rules`` of a log or a script."""
    layer = Layer(Place(place))
    if node := from_data(written, layer.place, layer.mistakes):
        if isinstance(node.value, dict):
            layer.rule_keys = dict(_known(layer, node, _LOGGED_KEYS, (), ""))
        else:
            layer.note(node, "house-rules", f"{node.shown()} is not valid; use a JSON object")
    return layer


def file_layer(spec: GameSpec, path: Path) -> Layer:
    """The file is read every time and parsed only if it has changed. Raises ``InputError``."""
    return _parsed(spec, path, read_bytes(path, "variant file", LARGEST_FILE))


def stated_game(path: Path) -> Node | None:
    """A file's ``game`` line, if it has one. Raises ``InputError`` if it cannot be read."""
    found: list[Mistake] = []
    text = decode(read_bytes(path, "variant file", LARGEST_FILE), str(path))
    root = from_yaml(text, Place(str(path), 1), found)
    if root is None:
        raise refusal(found)
    entries: dict[str, Node] = root.value if isinstance(root.value, dict) else {}
    return next((node for key, node in entries.items() if folded(key) == "game"), None)


def is_called(spec: GameSpec, name: str) -> bool:
    return folded(name) in (folded(spec.name), folded(spec.title))


@lru_cache(maxsize=128)
def _parsed(spec: GameSpec, path: Path, data: bytes) -> Layer:
    layer = Layer(Place(str(path), 1), path)
    text = data.decode() if is_shipped(spec, path) else decode(data, str(path))
    root = from_yaml(text, layer.place, layer.mistakes)
    if root is None:
        return layer
    if not isinstance(root.value, dict):
        what = "is empty" if root.value is None else "holds no keys"
        layer.note(root, "", f"this file {what}; a variant begins with game: {spec.name}")
        return layer
    if _is_newer(layer, root):
        return layer
    entries = _known(layer, root, KEYS, option_shapes(spec.options), "put it under options:")
    stated = {key: node for key, node in entries if node.value is not None}
    if "description" in stated:
        layer.description = _description(layer, stated["description"])
    game = stated.get("game")
    if game and not is_called(spec, str(game.value)):
        message = f"this file is for {game.shown()}, but the game is {spec.name}; "
        layer.note(game, "game", message + f"play that game, or write game: {spec.name}")
        return layer
    if "extends" in stated:
        layer.extends = _texts(layer, stated["extends"], "extends", "a variant's name or path")
    if "players" in stated:
        layer.players = _players(layer, stated["players"])
    if "options" in stated:
        _read_options(spec, layer, stated["options"])
    layer.rule_keys = {key: stated[key] for key in RULE_KEYS if key in stated}
    return layer


def _is_newer(layer: Layer, root: Node) -> bool:
    """Whether the file has a later format. That may have any keys, so none is checked."""
    for key, node in root.value.items():
        text = str(node.value).lstrip("0")
        if folded(key) != "format" or text == str(FORMAT):
            continue
        if text.isdecimal():
            message = f"format {text:.20} is newer than this Playmat's {FORMAT}; upgrade Playmat"
            layer.note(node, "format", message, "newer-format")
            return True
        layer.note(node, "format", f"{node.shown()} is not valid; use {FORMAT}, or leave it out")
    return False


def _description(layer: Layer, node: Node) -> str:
    if isinstance(node.value, list | dict):
        layer.note(node, "description", f"{node.shown()} is not valid; put the text in quotes")
        return ""
    text = " ".join(str(node.value).split())
    if len(text) > LONGEST_DESCRIPTION:
        layer.note(node, "description", f"it is too long; use {LONGEST_DESCRIPTION:,} characters")
    return text[:LONGEST_DESCRIPTION]


def _texts(layer: Layer, node: Node, key: str, what: str) -> list[Node]:
    """Read a scalar, or a list of scalars, as a list of strings."""
    texts = []
    for item in node.value if isinstance(node.value, list) else [node]:
        if isinstance(item.value, list | dict | None):
            layer.note(item, key, f"{item.shown()} is not valid; use {what}")
        else:
            texts.append(Node(str(item.value), item.place))
    return texts


def _players(layer: Layer, node: Node) -> list[Node]:
    if node.value == []:
        layer.note(node, "players", "the list is empty; write 2, 3-5 or 3+")
    ranges = []
    for text, place in _texts(layer, node, "players", "2, 3-5 or 3+"):
        for part in text.split(",", MOST_PLAYERS):
            try:
                read_counts(part)
            except ValueError as error:
                layer.mistakes.append(Mistake(place, "players", f"{quoted(part)} {error}"))
            else:
                ranges.append(Node(part, place))
    return ranges


def _read_options(spec: GameSpec, layer: Layer, node: Node, *, resolved: bool = False) -> None:
    if not isinstance(node.value, dict):
        message = f"{node.shown()} is not valid; give each option as name: value, with the space"
        layer.note(node, "options", message)
        return
    advice = "write it outside options:" if layer.path else "it is no option, so give {} by itself"
    outside = KEYS if layer.path else ("players", "seed", "variant")
    for name, value in _known(layer, node, option_shapes(spec.options), outside, advice):
        layer.settings[name] = read_setting(
            spec.options, name, value, layer.mistakes, resolved=resolved
        )


def _known(
    layer: Layer, node: Node, names: Collection[str], elsewhere: Collection[str], advice: str
) -> Iterator[tuple[str, Node]]:
    """The entries whose keys are among ``names``. Keys that belong ``elsewhere`` get advice."""
    spellings = {folded(name): name for name in names}
    seen: dict[str, Node] = {}
    unknown = 0
    for key, value in node.value.items():
        name = spellings.get(folded(key))
        if name in seen:
            layer.mistakes.append(given_twice(key, seen[name].place, value.place))
        elif name is not None:
            seen[name] = value
            yield name, value
        elif folded(key) in elsewhere:
            layer.note(value, key, f"this does not belong here; {advice.format(folded(key))}")
        elif names not in (KEYS, _LOGGED_KEYS):
            layer.strangers[key] = value
        elif (unknown := unknown + 1) <= MOST_UNKNOWN_KEYS:
            layer.note(value, named(key), f"unknown key; {suggestion(folded(key), names)}")
