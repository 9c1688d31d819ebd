"""The variant format as JSON Schema, so that editors complete and check a file."""

from typing import Any

from playmat.extensions import find_game, installed
from playmat.house_rules import EFFECTS, KEYS_OF_KINDS
from playmat.kernel import GameSpec, Terms
from playmat.variants.counts import MOST_PLAYERS
from playmat.variants.layers import FORMAT, LONGEST_DESCRIPTION
from playmat.variants.lookup import variant_names
from playmat.variants.shapes import Shape, form_of, is_list, option_shapes, wanted

_DRAFT = "http://json-schema.org/draft-07/schema#"  # The one that editors know best.
_COUNT = "(" + "|".join(map(str, range(1, MOST_PLAYERS + 1))) + ")"
_COUNTS = {"pattern": rf"^{_COUNT}(\+|-{_COUNT})?$"}


def variant_schema(game: str | GameSpec | None = None) -> dict[str, Any]:
    """The schema for one game's files, or for any installed game's by its ``game`` line.

    It describes the canonical spelling, and cannot see gaps, overlaps or conflicts.
    """
    if game is not None:
        spec = find_game(game)
        return {"$schema": _DRAFT, "title": f"A variant of {spec.title}", **_file(spec)}
    games = installed().games
    return {
        "$schema": _DRAFT,
        "title": "A Playmat variant",
        "type": "object",
        "required": ["game"],
        "properties": {"game": {"enum": list(games)}},
        "allOf": [
            {
                "if": {"required": ["game"], "properties": {"game": {"const": name}}},
                "then": _file(spec),
            }
            for name, spec in games.items()
        ],
    }


def _file(spec: GameSpec) -> dict[str, Any]:
    variant = {"type": "string", "examples": list(variant_names(spec))}
    counts = {"type": ["integer", "string"], "minimum": 1, "maximum": MOST_PLAYERS, **_COUNTS}
    options = {name: _option(shape) for name, shape in option_shapes(spec.options).items()}
    return _strict_object(
        game={"const": spec.name},
        description={"type": "string", "maxLength": LONGEST_DESCRIPTION},
        extends=_one_or_more(variant, "The variants to build on, by name or by path"),
        players=_one_or_more(counts, "The player counts allowed, such as 2, 3-5 or 3+"),
        options={**_strict_object(**options), "type": ["object", "null"]},
        format={"const": FORMAT},
        **_house_rules(spec, options),
    )


def _house_rules(spec: GameSpec, options: dict[str, Any]) -> dict[str, Shape]:
    terms = spec.terms or Terms()
    kinds = ["move", *terms.moves]
    expression = {"type": ["string", "integer", "boolean", "array"]}
    text, name = {"type": "string"}, {"pattern": "^[a-z][a-z0-9_]*$"}
    limit = {"type": ["string", "integer"], "examples": ["1 per seat", "2 per turn"]}
    keys: dict[str, Any] = {
        "rule": {**text, "description": "One sentence for people"},
        "forbid": {"enum": kinds},
        "allow": {"enum": [name for name, kind in terms.moves.items() if kind.allowable] or [None]},
        "when": {"enum": list(dict.fromkeys([*kinds, "start", *spec.notation.sentences]))},
        "set": _strict_object(
            **{
                key: {"anyOf": [options[key], text]}
                for key in terms.changing_options
                if key in options
            }
        ),
        "use": {**text, "examples": list(installed().rules(spec))},
        "with": {"type": "object"},
        "for": {"type": "object", "propertyNames": name, "additionalProperties": expression},
        "do": {
            "anyOf": [text, {"type": "array", "items": text}],
            "examples": [f"{name}({takes})" for name, (takes, _) in EFFECTS.items()],
        },
        **dict.fromkeys(("move", "label"), text),
        **dict.fromkeys(("if", "while", "cards", "by"), expression),
        **dict.fromkeys(("times", "after"), limit),
    }
    reply = _strict_object(**{key: keys[key] for key in ("by", "move", "for", "if", "do")})
    keys["reply"] = {**reply, "required": ["by", "move"]}
    forms = [
        {
            **_strict_object(**{key: keys[key] for key in ("rule", kind, *others)}),
            "required": [kind] if kind in ("label", "use") else ["rule", kind],
        }
        for kind, others in KEYS_OF_KINDS.items()
    ]
    named = {"type": ["object", "null"], "propertyNames": name}
    value = {"type": ["integer", "string", "boolean", "array", "object"]}
    return {
        "rules": {"type": ["array", "null"], "items": {"anyOf": forms}},
        "parameters": {**named, "additionalProperties": value},
        "counters": {**named, "additionalProperties": {"type": ["integer", "string", "object"]}},
        "seats": {
            "type": ["object", "null"],
            "propertyNames": {"pattern": f"^{_COUNT}$"},
            "additionalProperties": _strict_object(
                **{key: options[key] for key in terms.seat_options if key in options}
            ),
        },
    }


def _option(shape: Shape) -> dict[str, Any]:
    value = _draft_7({key: part for key, part in shape.items() if key != "title"})
    about = ": ".join(filter(None, (value.pop("description", "").rstrip("."), wanted(shape))))
    if is_list(shape):
        items = {"type": "array", "items": _draft_7((form_of(shape, "array") or {})["items"])}
        some = {"anyOf": [items, _table(items)]}
        edit = {**_strict_object(add=some, remove=some), "minProperties": 1}
        return {"description": about, "anyOf": [value, edit, _table({"anyOf": [items, edit]})]}
    return {"description": about, "anyOf": [value, _table(value)]}


def _draft_7(part: Any) -> Any:
    """Pydantic writes a later draft, in which a tuple's ``items`` are ``prefixItems``."""
    if isinstance(part, dict):
        return {"items" if k == "prefixItems" else k: _draft_7(v) for k, v in part.items()}
    return [_draft_7(item) for item in part] if isinstance(part, list) else part


def _table(row: Shape) -> dict[str, Any]:
    keys = {"propertyNames": _COUNTS, "minProperties": 1}
    return {"type": "object", **keys, "additionalProperties": row}


def _strict_object(**properties: Shape) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _one_or_more(item: Shape, about: str) -> dict[str, Any]:
    return {"description": about, "anyOf": [item, {"type": "array", "items": item}]}
