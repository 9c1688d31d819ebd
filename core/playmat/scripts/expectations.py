"""A script's ``expect:`` lines, which check the result."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from playmat.errors import CheckError, InputError, quoted, suggestion
from playmat.inputs import parse_mapping
from playmat.kernel import Game

_KEYS = ("winners", "scores", "ending")
_WHOLE = re.compile(r"[-+]?[0-9]{1,40}")


class Expectation(NamedTuple):
    place: str
    result: dict[str, Any]


def read_result(text: str) -> dict[str, Any]:
    if not (expected := parse_mapping(text.lower())):
        raise bad_script("expect: needs a short mapping such as {winners: [1], scores: [4, 1, 2]}")
    for key, value in expected.items():
        if key not in _KEYS:
            raise bad_script(f"a result has no {quoted(key)}; {suggestion(key, _KEYS)}")
        if key != "ending" and (key, value) != ("scores", None):
            if not isinstance(value, list) or not all(_WHOLE.fullmatch(str(n)) for n in value):
                message = f"{key} is a list of whole numbers with commas between, such as [1, 2]"
                raise bad_script(message)
            expected[key] = list(map(int, value))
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
                wanted, got = json.dumps(value), json.dumps(actual[key])
                raise failure(f"expected {key} {wanted}, but the game ended with {got}", place)


def failure(message: str, place: str) -> CheckError:
    return CheckError(message, code="expectation-failed", place=place)


def bad_script(message: str, place: str = "") -> InputError:
    return InputError(message, code="bad-script", place=place)
