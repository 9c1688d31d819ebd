"""A script's ``expect:`` lines, which check the result."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import yaml

from playmat.errors import CheckError, InputError, quoted, suggestion
from playmat.kernel import Game

_LONGEST_MAPPING = 1_000


class Expectation(NamedTuple):
    place: str
    result: dict[str, Any]


def read_result(text: str) -> dict[str, Any]:
    form = "expect: needs a short mapping such as {winners: [1], scores: [4, 1, 2]}"
    try:
        is_plain = len(text) <= _LONGEST_MAPPING and not re.search(r"[*&!]", text)
        expected = is_plain and yaml.safe_load(" ".join(text.lower().replace(":", ": ").split()))
    except (yaml.YAMLError, ValueError, RecursionError):
        raise _error(form) from None
    if not isinstance(expected, dict) or not expected:
        raise _error(form)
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


def failure(message: str, place: str) -> CheckError:
    return CheckError(message, code="expectation-failed", place=place)


def _error(message: str) -> InputError:
    return InputError(message, code="bad-script")
