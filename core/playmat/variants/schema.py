"""The variant format as JSON Schema, so that editors complete and check a file."""

from typing import Any

from playmat.extensions import find_game, installed
from playmat.house_rules import KINDS, DeckKeys, ZoneKeys
from playmat.kernel import GameSpec, MoveKind, Terms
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
    text, name = {"type": "string"}, {"pattern": "^[a-z][a-z0-9_]*$"}
    terms = spec.terms or Terms(changing_options=list(options), seat_options=list(options))
    moves, events = {"move": MoveKind(""), **terms.moves}, [*spec.notation.sentences, *terms.events]
    changing = [key for key in terms.changing_options if key in options]
    special = {
        "set": _strict_object(**{key: {"anyOf": [options[key], text]} for key in changing}),
        "use": {**text, "examples": list(installed().rules(spec))},
    }
    forms = []
    for key, kind in KINDS.items():
        subjects = kind.subjects(moves, events) if spec.terms else None
        own = special.get(key, {} if subjects is None else {"enum": [*subjects] or [""]})
        keys = {**option_shapes(kind.Keys), **({key: own} if own else {})}
        required = kind.Keys.model_json_schema()["required"]
        forms.append({**_strict_object(**keys), "description": kind.__doc__, "required": required})
    zone, deck = (
        _strict_object(**{key: _option(shape) for key, shape in option_shapes(model).items()})
        for model in (ZoneKeys, DeckKeys)
    )
    teams = {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}}
    named = {"type": ["object", "null"], "propertyNames": name}
    value = {"type": ["integer", "string", "boolean", "array", "object"]}
    return {
        "rules": {"type": ["array", "null"], "items": {"anyOf": forms}},
        "parameters": {**named, "additionalProperties": value},
        "counters": {**named, "additionalProperties": {"type": ["integer", "string", "object"]}},
        "zones": {**named, "additionalProperties": zone},
        "deck": deck,
        "teams": {"anyOf": [teams, _table(teams)]},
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
