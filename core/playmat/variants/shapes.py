"""What each option holds, by its model's JSON Schema: for reading values, and in words."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from playmat.variants.nodes import MOST_DIGITS, Node, folded

Shape = Mapping[str, Any]

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WHOLE = re.compile(rf"[-+]?\d{{1,{MOST_DIGITS}}}(?:\.0)?")
_NOUNS = {"integer": "whole number", "number": "number", "array": "list", "object": "table"}
_BARE_WORD = re.compile(r"(?!(?:true|false|null)$)(?:[A-Za-z]|\d+[A-Za-z/])[\w/-]*", re.ASCII)


@dataclass(frozen=True)
class Rejected:
    """Wraps a value that pydantic would coerce, such as true for 1, so that it is refused."""

    value: Any


@cache
def option_shapes(model: type[BaseModel]) -> dict[str, Shape]:
    """Each option's schema, with no references left in it."""
    schema = model.model_json_schema()
    found: dict[str, Shape] = _inlined(schema["properties"], schema.get("$defs", {}))
    return found


def _inlined(part: Any, definitions: Mapping[str, Any]) -> Any:
    if isinstance(part, list):
        return [_inlined(item, definitions) for item in part]
    if not isinstance(part, dict):
        return part
    whole = {key: _inlined(item, definitions) for key, item in part.items() if key != "$ref"}
    if "$ref" not in part:
        return whole
    others = dict(definitions)  # A type that holds itself is followed once.
    target = others.pop(part["$ref"].rpartition("/")[2], {})
    return _inlined(target, others) | whole


def forms(shape: Shape) -> list[Shape]:
    """The alternatives of a union, or else the shape itself."""
    union = shape.get("anyOf") or shape.get("oneOf")
    return [form for part in union for form in forms(part)] if union else [shape]


def form_of(shape: Shape, kind: str) -> Shape | None:
    return next((form for form in forms(shape) if form.get("type") == kind), None)


def is_list(shape: Shape) -> bool:
    """Whether it holds any number of items of one type, and so can be added to."""
    return "items" in (form_of(shape, "array") or {})


def part_of(shape: Shape, step: int | str) -> Shape:
    """The shape of a list's item or a mapping's entry."""
    if isinstance(step, int):
        form = form_of(shape, "array") or {}
        fixed = form.get("prefixItems", ())
        part = fixed[step] if step < len(fixed) else form.get("items")
    else:
        form = form_of(shape, "object") or {}
        part = form.get("properties", {}).get(step, form.get("additionalProperties"))
    return part if isinstance(part, dict) else {}


def choices(shape: Shape) -> list[Any]:
    listed = (f.get("enum") or ([f["const"]] if "const" in f else []) for f in forms(shape))
    return [choice for group in listed for choice in group]


def interpret(node: Node, shape: Shape) -> Node:
    """Read each scalar as the type that is wanted: ``"7"`` and ``007`` as 7, ``no`` as false."""
    value = node.value
    if isinstance(value, list):
        value = [interpret(item, part_of(shape, i)) for i, item in enumerate(value)]
    elif isinstance(value, dict):
        names: Shape = (form_of(shape, "object") or {}).get("properties", {})
        known = {folded(name): name for name in names}
        entries = {known.get(folded(key)) or key: item for key, item in value.items()}
        entries = entries if len(entries) == len(value) else value
        value = {key: interpret(item, part_of(shape, key)) for key, item in entries.items()}
    elif value is not None:
        value = _scalar(value, shape)
    return Node(value, node.place)


def _scalar(value: Any, shape: Shape) -> Any:
    kinds = {form.get("type") for form in forms(shape) if not choices(form)}
    listed = choices(shape)
    kind = {bool: "boolean", int: "integer", str: "string"}.get(type(value))
    if kind in kinds or None in kinds or any(type(c) is type(value) and c == value for c in listed):
        return value
    if not isinstance(value, str | int | float):
        return value
    text = str(value).lower() if isinstance(value, bool) else str(value)
    word = text.strip(" '\"\u2018\u2019\u201c\u201d\u201e").replace("\u2212", "-")
    whole = int(word.removesuffix(".0")) if _WHOLE.fullmatch(word) else None
    for choice in listed:
        if folded(str(choice)) in (folded(word), str(whole)):
            return choice
    if "boolean" in kinds and word.lower() in _TRUTH:
        return _TRUTH[word.lower()]
    if kinds & {"integer", "number"} and whole is not None:
        return whole
    with suppress(ValueError):
        if "number" in kinds and math.isfinite(float(word)):
            return float(word)
    if "string" in kinds:
        return text
    if "null" in kinds and word.lower() in ("null", "none"):
        return None
    return Rejected(value) if listed or kinds & {"boolean", "integer", "number"} else value


def wanted(shape: Shape) -> str:
    """What a shape allows: ``a whole number from 1 to 100``."""
    words = [word for form in forms(shape) for word in _wanted(form)]
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _wanted(form: Shape) -> list[str]:
    kind = form.get("type")
    if listed := choices(form):
        return [written(choice) for choice in listed]
    if kind == "boolean":
        return ["true", "false"]
    if kind == "string":
        pattern = f" that matches {form['pattern']}" if "pattern" in form else ""
        example = f" such as {written(form['examples'][0])}" if form.get("examples") else ""
        return ["text" + (example or pattern or _bounds(form, "Length", " characters"))]
    if kind == "array":
        each = f", each {wanted(form['items'])}" if form.get("items") else ""
        return [f"a list{_bounds(form, 'Items', ' items') or ' of items'}{each}"]
    if kind == "object" and "properties" in form:
        return [f"a table with the keys {', '.join(form['properties'])}"]
    if kind in _NOUNS:
        return [f"a {_NOUNS[kind]}{_range(form)}"]
    return ["null" if kind == "null" else "any value"]


def _range(form: Shape) -> str:
    if "minimum" in form and "maximum" in form:
        return f" from {form['minimum']} to {form['maximum']}"
    phrases = {
        "minimum": " of {} or more",
        "exclusiveMinimum": " above {}",
        "maximum": " up to {}",
        "exclusiveMaximum": " below {}",
        "multipleOf": " in steps of {}",
    }
    return "".join(phrase.format(form[key]) for key, phrase in phrases.items() if key in form)


def _bounds(form: Shape, of: str, unit: str) -> str:
    low, high = form.get("min" + of), form.get("max" + of)
    if low and high:
        return f" of {low}{unit}" if low == high else f" of {low} to {high}{unit}"
    return f" of {low} or more{unit}" if low else f" of up to {high}{unit}" if high else ""


def written(value: Any) -> str:
    """JSON data as one line of YAML that reads back the same."""
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_key(str(k))}: {written(v)}" for k, v in value.items()) + "}"
    if isinstance(value, str) and _BARE_WORD.fullmatch(value):
        return value
    return json.dumps(value, ensure_ascii=not str(value).isprintable())


def _key(key: str) -> str:
    return key if re.fullmatch(r"[1-9][\d-]*\+?", key) else written(key)
