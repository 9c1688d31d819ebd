"""The parameters of house rules, which are set like options but are declared by a file."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field, create_model

from playmat.errors import suggestion
from playmat.kernel import GameSpec, Options
from playmat.variants.layers import MOST_UNKNOWN_KEYS, Layer
from playmat.variants.mistakes import Mistake
from playmat.variants.nodes import Node, folded, given_twice, named
from playmat.variants.settings import Setting, read_setting

MOST_NAMES = 100
LONGEST_LIST = 1_000
_LARGEST = 1_000_000
_LONGEST_WORD = 60
_RESERVED = ("players", "seed", "variant")


def with_parameters(spec: GameSpec, layer: Layer, kinds: dict[str, str]) -> Layer:
    """The layer with a setting for each parameter. New ones are added to ``kinds``."""
    if not layer.strangers and "parameters" not in layer.rule_keys:
        return layer
    layer = replace(layer, settings=dict(layer.settings), mistakes=list(layer.mistakes))
    for name, node in named_entries(layer, "parameters", spec).items():
        kinds.setdefault(name, _kind_of(node))
        layer.settings[name] = read_value(kinds[name], name, node, layer.mistakes)
    for key, node in list(layer.strangers.items())[:MOST_UNKNOWN_KEYS]:
        if (name := folded(key)) in kinds:
            layer.settings[name] = read_value(kinds[name], name, node, layer.mistakes)
        else:
            hint = suggestion(name, [*spec.options.model_fields, *kinds])
            layer.note(node, named(key), f"unknown option; {hint}")
    return layer


def named_entries(layer: Layer, key: str, spec: GameSpec) -> dict[str, Node]:
    """A layer's ``parameters`` or ``counters``, by names that an expression can use."""
    if (node := layer.rule_keys.get(key)) is None:
        return {}
    from playmat.house_rules import is_name  # A game without house rules need not wait for this.

    if not isinstance(node.value, dict) or len(node.value) > MOST_NAMES:
        layer.note(node, key, f"this needs up to {MOST_NAMES} lines, each as name: value")
        return {}
    entries: dict[str, Node] = {}
    for written, value in node.value.items():
        if not is_name(name := folded(written)):
            message = (
                "an expression cannot use this name; use letters, digits and _, a letter first"
            )
            layer.note(value, named(written), message + ", and no word such as in or pass")
        elif key == "parameters" and name in (*spec.options.model_fields, *_RESERVED):
            layer.note(value, name, "this name is taken; set it under options:, or choose another")
        elif name in entries:
            layer.mistakes.append(given_twice(written, entries[name].place, value.place))
        else:
            entries[name] = value
    return entries


def read_value(kind: str, name: str, node: Node, mistakes: list[Mistake]) -> Setting:
    found: list[Mistake] = []
    setting = read_setting(_model(kind), "value", node, found)
    mistakes += [mistake._replace(key=name) for mistake in found]
    return setting


def _kind_of(node: Node) -> str:
    """A parameter keeps the kind of value that it is first given."""
    if isinstance(node.value, dict):
        first = next(iter(node.value.items()), ("", Node([], node.place)))
        return _kind_of(first[1]) if first[0].strip()[:1].isdigit() else "list"
    kinds = {list: "list", bool: "truth", str: "word"}
    return kinds.get(type(node.value), "number")


@cache
def _model(kind: str) -> type[Options]:
    fields: dict[str, Any] = {
        "number": (int, Field(ge=-_LARGEST, le=_LARGEST)),
        "truth": (bool, Field()),
        "word": (str, Field(max_length=_LONGEST_WORD)),
        "list": (
            Annotated[list[Any], AfterValidator(_plain_items)],
            Field(max_length=LONGEST_LIST),
        ),
    }
    return create_model("Parameter", __base__=Options, value=fields[kind])


def _plain_items(items: list[Any]) -> list[Any]:
    flat = [part for item in items for part in (item if isinstance(item, list) else [item])]
    for item in flat:
        is_number = isinstance(item, int) and abs(item) <= _LARGEST
        if not is_number and not (isinstance(item, str) and len(item) <= _LONGEST_WORD):
            raise ValueError(
                f"a list holds whole numbers up to {_LARGEST:,}, words, or lists of them"
            )
    if len(flat) > LONGEST_LIST:
        raise ValueError(f"a list holds {LONGEST_LIST:,} items at most")
    return items
