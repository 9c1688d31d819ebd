"""What makes a script a test: ``expect:`` for the result, and ``check:`` for a position."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import yaml

from playmat.errors import CheckError, InputError, quoted, suggestion
from playmat.kernel import Game, View

_LONGEST_MAPPING = 1_000


class Expectation(NamedTuple):
    place: str
    result: dict[str, Any]


def read_result(text: str) -> dict[str, Any]:
    form = "expect: needs a short mapping such as {winners: [1], scores: [4, 1, 2]}"
    expected = _mapping(text, form, yaml.SafeLoader)
    keys = ("winners", "scores", "ending")
    for key in expected:
        if key not in keys:
            raise _error(f"a result has no {quoted(key)}; {suggestion(key, keys)}")
    for key in ("winners", "scores"):
        numbers = expected.get(key, [])
        is_list = isinstance(numbers, list) and all(type(number) is int for number in numbers)
        if not is_list and (key, numbers) != ("scores", None):
            raise _error(f"{key} is a list of whole numbers with commas between, such as [1, 2]")
    expected.get("winners", []).sort()
    return expected


def read_position(text: str) -> dict[str, Any]:
    """Every value stays text, so that YAML takes no card for a date or a number."""
    form = "check: needs a short mapping such as {seat: 2, hand1: [5, 12], draw: 80}"
    return _mapping(text if text.startswith("{") else f"{{{text}}}", form, yaml.BaseLoader)


def _mapping(text: str, form: str, loader: Any) -> dict[str, Any]:
    if len(text) > _LONGEST_MAPPING or re.search(r"[*&!]", text):
        raise _error(form)
    try:
        mapping = yaml.load(" ".join(text.lower().replace(":", ": ").split()), loader)
    except (yaml.YAMLError, ValueError, RecursionError):
        raise _error(form) from None
    if not isinstance(mapping, dict) or not mapping:
        raise _error(form)
    return mapping


def check_expectations(game: Game, expectations: Iterable[Expectation]) -> None:
    for place, expected in expectations:
        if game.result is None:
            message = f"a result is expected, but the game goes on: seat {game.seat} is to move"
            raise failure(message, place)
        actual = json.loads(json.dumps(game.result.to_json()).lower())
        actual["winners"].sort()
        for key, value in expected.items():
            if value != actual[key]:
                wanted, got = json.dumps(value, default=str), json.dumps(actual[key])
                raise failure(f"expected {key} {wanted}, but the game ended with {got}", place)


def check_position(view: View[Any], expected: Mapping[str, Any], place: str) -> None:
    """A zone is checked by its size or its cards in any order, and a table by the entries given."""
    seen = view.to_json()
    zones = {name.lower(): zone for name, zone in seen["zones"].items()}
    facts = _as_text({"seat": view.seat, "moves": view.moves, **seen["facts"]})
    for key, wanted in expected.items():
        if key in zones and isinstance(wanted, list):
            actual = _as_text(zones[key]["cards"])
            actual += ["?"] * (zones[key]["size"] - len(actual))
            fits = sorted(map(str, wanted)) == sorted(actual)
        elif key in zones and key not in facts:
            actual = str(zones[key]["size"])
            fits = wanted == actual
        elif key in facts:
            actual = facts[key]
            fits = _fits(wanted, actual)
        else:
            message = f"a position has no {quoted(key)}; {suggestion(key, [*facts, *zones])}"
            raise InputError(message, code="bad-script", place=place)
        if not fits:
            raise failure(f"expected {key} {_shown(wanted)}, but it is {_shown(actual)}", place)


def _fits(wanted: Any, actual: Any) -> bool:
    if wanted and isinstance(wanted, dict) and isinstance(actual, dict):
        return all(key in actual and _fits(value, actual[key]) for key, value in wanted.items())
    return bool(wanted == actual or (wanted, actual) == ("none", "null"))


def _as_text(data: Any) -> Any:
    if isinstance(data, dict):
        return {str(key).lower(): _as_text(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_as_text(item) for item in data]
    return "null" if data is None else str(data).lower()


def _shown(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False).replace('"', "")


def failure(message: str, place: str) -> CheckError:
    return CheckError(message, code="expectation-failed", place=place)


def _error(message: str) -> InputError:
    return InputError(message, code="bad-script")
