"""Comparing a position with the zones and facts that a script names."""

import json
from collections.abc import Mapping
from typing import Any

from playmat.errors import CheckError, InputError, quoted, suggestion
from playmat.kernel import View


def check_position(view: View[Any], expected: Mapping[str, Any], place: str) -> None:
    """A zone is checked by its size or its cards in any order, and a table by the entries given."""
    seen = view.to_json()
    zones = {name.lower(): zone for name, zone in seen["zones"].items()}
    facts = _as_text({"seat": view.seat, "moves": view.moves, **seen["facts"]})
    for key, wanted in _as_text(expected).items():
        if key in zones and isinstance(wanted, list):
            actual = _as_text(zones[key]["cards"])
            actual += ["?"] * (zones[key]["size"] - len(actual))
            is_right = sorted(map(str, wanted)) == sorted(actual)
        elif key in zones and key not in facts:
            actual = str(zones[key]["size"])
            is_right = wanted == actual
        elif key in facts:
            actual = facts[key]
            if _has_list_for_table(wanted, actual):
                message = f"{key} is checked by a table such as {shown(actual)}, and not by a list"
                raise InputError(message, code="bad-script", place=place)
            is_right = fits(wanted, actual)
        else:
            message = f"a position has no {quoted(key)}; {suggestion(key, [*facts, *zones])}"
            raise InputError(message, code="bad-script", place=place)
        if not is_right:
            message = f"expected {key} {shown(wanted)}, but it is {shown(actual)}"
            raise CheckError(message, code="expectation-failed", place=place)


def _has_list_for_table(wanted: Any, actual: Any) -> bool:
    if isinstance(wanted, dict) and isinstance(actual, dict):
        return any(_has_list_for_table(part, actual.get(key)) for key, part in wanted.items())
    return isinstance(wanted, list) and isinstance(actual, dict)


def fits(wanted: Any, actual: Any) -> bool:
    wanted, actual = _as_text(wanted), _as_text(actual)
    if wanted and isinstance(wanted, dict) and isinstance(actual, dict):
        return all(key in actual and fits(value, actual[key]) for key, value in wanted.items())
    return bool(wanted == actual or (wanted, actual) == ("null", "none"))


def shown(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False).replace('"', "")[:200]


def _as_text(data: Any) -> Any:
    if isinstance(data, dict):
        return {str(key).lower(): _as_text(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_as_text(item) for item in data]
    return "null" if data is None else str(data).lower()
