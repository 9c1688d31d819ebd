"""A layer's settings: of options, and of the parameters that files declare for house rules."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field, create_model

from playmat.kernel import GameSpec, Options
from playmat.variants.layers import KEYS, Layer
from playmat.variants.mistakes import Mistakes
from playmat.variants.nodes import Node, folded, given_twice, known_entries, named
from playmat.variants.settings import read_setting
from playmat.variants.validation import Option, options_of

MOST_NAMES = 100
LONGEST_LIST = 1_000
_LARGEST = 1_000_000
_LONGEST_WORD = 60
_OUTSIDE_OPTIONS = dict.fromkeys(KEYS, "write it outside options:")
_RESERVED = {
    key: f"it is no option, so give {key} by itself" for key in ("players", "seed", "variant")
}


@lru_cache(maxsize=128)
def with_settings(spec: GameSpec, layer: Layer, parameters: tuple[Option, ...]) -> Layer:
    """A copy of the layer with its ``settings``, given the ``parameters`` declared before it."""
    options = options_of(spec.options) | {option.name: option for option in parameters}
    found, given = Mistakes(layer.mistakes), []
    for name, node in named_entries(layer, "parameters", found).items():
        if name in spec.options.model_fields or name in _RESERVED:
            message = "this name is taken; set it under options:, or choose another"
            found.note(node.place, name, message)
        else:
            options.setdefault(name, parameter(name, _kind_of(node)))
            given.append((name, node))
    if layer.options and isinstance(layer.options.value, dict):
        misplaced = _OUTSIDE_OPTIONS if layer.path else _RESERVED
        given += known_entries(layer.options, options, found, misplaced, "option").items()
    elif layer.options:
        remedy = "give each option as name: value, with the space"
        found.append(layer.options.invalid("options", remedy))
    settings = {
        name: read_setting(options[name], node, found, resolved=layer.is_resolved)
        for name, node in given
    }
    return replace(layer, settings=settings, mistakes=found)


def named_entries(layer: Layer, key: str, found: Mistakes) -> dict[str, Node]:
    """A layer's ``parameters``, ``counters`` or ``zones``, by names that an expression can use."""
    if (table := layer.rule_keys.get(key)) is None:
        return {}
    from playmat.house_rules import is_name  # A game without house rules need not wait for this.

    if not isinstance(table.value, dict) or len(table.value) > MOST_NAMES:
        found.note(table.place, key, f"this needs up to {MOST_NAMES} lines, each as name: value")
        return {}
    entries: dict[str, Node] = {}
    for written, node in table.value.items():
        if not is_name(name := folded(written)):
            message = "an expression cannot use this name; use letters, digits and _, "
            message += "a letter first, and no word such as in or pass"
            found.note(node.place, named(written), message)
        elif name in entries:
            found.append(given_twice(written, entries[name].place, node.place))
        else:
            entries[name] = node
    return entries


def parameter(name: str, kind: type) -> Option:
    """Something that holds an ``int``, a ``bool``, a ``str`` or a ``list``."""
    return Option(name, _model(kind), "value")


def _kind_of(node: Node) -> type:
    """A parameter keeps the kind of value that it is first given."""
    if isinstance(node.value, dict):
        key, row = next(iter(node.value.items()), ("", node))
        return _kind_of(row) if key.strip()[:1].isdigit() else list
    return type(node.value) if isinstance(node.value, list | bool | str) else int


@cache
def _model(kind: type) -> type[Options]:
    fields: dict[type, Any] = {
        int: (int, Field(ge=-_LARGEST, le=_LARGEST)),
        bool: (bool, Field()),
        str: (str, Field(max_length=_LONGEST_WORD)),
        list: (Annotated[list[Any], AfterValidator(_plain_items)], Field(max_length=LONGEST_LIST)),
    }
    return create_model("Parameter", __base__=Options, value=fields[kind])


def _plain_items(items: list[Any]) -> list[Any]:
    flat = [part for item in items for part in (item if isinstance(item, list) else [item])]
    for item in flat:
        is_number = isinstance(item, int) and abs(item) <= _LARGEST
        if not is_number and not (isinstance(item, str) and len(item) <= _LONGEST_WORD):
            message = f"a list holds whole numbers up to {_LARGEST:,}, words, or lists of them"
            raise ValueError(message)
    if len(flat) > LONGEST_LIST:
        raise ValueError(f"a list holds {LONGEST_LIST:,} items at most")
    return items
