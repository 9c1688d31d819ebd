"""The rows of a sweep or a tuning: one for each combination of some keys' values."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from math import prod
from typing import Any, NamedTuple

from playmat.errors import InputError, located, quoted
from playmat.inputs import split_outside_brackets
from playmat.lab.arms import read_team
from playmat.lab.runs import Run, RunSpec, Seat, mixes_default_bots, option_name
from playmat.session import seat_label, seat_list

MOST_ROWS = 500

Varied = str | Sequence[str] | Mapping[str, Iterable[Any]]
"""``KEY=A,B,C`` or ``KEY=A..B``, a list of those, or each key with its values."""

_RANGE = re.compile(r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})")


class Row(NamedTuple):
    """``values`` has the text of each varied key, as ``KEY=VALUE`` would give it."""

    values: dict[str, str]
    run_spec: RunSpec
    run: Run

    def played(self) -> dict[str, Any]:
        """The varied keys with the values that they came to, as JSON data."""
        return values_in(self.run, self.values)


class _Value(NamedTuple):
    text: str
    team: tuple[Seat, ...] = ()
    """Who plays, if the key is ``seats``."""


def sweep_rows(
    run_spec: RunSpec, varied: Varied, place: str, *, keeps_logs: bool = False
) -> tuple[list[Row], list[InputError]]:
    """The rows that can be played, and why each other cannot. The last key changes fastest."""
    try:
        axes = _axes(run_spec, varied)
    except InputError as error:
        raise located(error, place) from None
    teams = [seat for values in axes.values() for value in values for seat in value.team]
    run_spec = run_spec.seeded_for([*run_spec.seats, *teams])
    if teams and run_spec.players is None and "players" not in axes:  # One table fits every team.
        longest = max((value.team for value in axes["seats"]), key=len)
        run_spec = replace(run_spec, players=replace(run_spec, seats=longest).setup().players)
    rows, errors = [], []
    for combination in product(*axes.values()):
        values = {key: value.text for key, value in zip(axes, combination, strict=True)}
        each = run_spec
        try:
            for key, (text, team) in zip(axes, combination, strict=True):
                each = replace(each, seats=team) if team else each.setting(f"{key}={text}", place)
            rows.append(Row(values, each, each.run(keeps_logs=keeps_logs)))
        except InputError as error:
            if values:
                error.message += f"\nThat is in the row for {row_label(values)}."
            errors.append(error)
    if not (run_spec.seats or teams) and mixes_default_bots(row.run for row in rows):
        run_spec = replace(run_spec, seats=("search",))
        return sweep_rows(run_spec, varied, place, keeps_logs=keeps_logs)
    return rows, errors


def values_in(run: Run, keys: Iterable[str]) -> dict[str, Any]:
    """What some options, parameters, ``players`` or ``seats`` are in a run, by their own names."""
    table = {"players": run.setup.players, "seats": [seat_label(seat) for seat in run.seats]}
    known = {option_name(key): (key, value) for key, value in (table | run.setup.values()).items()}
    return dict(known[key] for key in map(option_name, keys) if key in known)


def row_label(values: Mapping[str, str]) -> str:
    return " ".join(f"{key}={text}" for key, text in values.items())


def _axes(run_spec: RunSpec, varied: Varied) -> dict[str, list[_Value]]:
    given: Iterable[tuple[str, Iterable[Any]]]
    if isinstance(varied, Mapping):
        given = varied.items()
    else:
        texts = varied if isinstance(varied, list | tuple) else [varied]
        given = (str(text).partition("=")[::2] for text in texts)
    axes: dict[str, list[_Value]] = {}
    for typed, values in given:
        key = option_name(str(typed))
        if key in axes:
            raise InputError(f"{key} is swept twice; give all its values at once")
        read = _values_in_text if isinstance(values, str) else _values_in_data
        axes[key] = read(key, values, are_teams=run_spec.means_seats(key))
        _check_row_count(prod(map(len, axes.values())))
    return axes


def _values_in_text(key: str, listed: Any, *, are_teams: bool) -> list[_Value]:
    parts = split_outside_brackets(listed.strip().removesuffix(","), ",")
    if not key or not all(parts):
        typed = f"{key}={listed}".removesuffix("=")
        raise InputError(f"write KEY=A,B,C or KEY=A..B, not {quoted(typed)}")
    if are_teams:
        # A plus joins a team too, unless it may belong to a command or a file's name.
        teams = (
            part if re.search(r"[./\\]|exec:", part) else part.replace("+", ",") for part in parts
        )
        return [_team(read_team(team)) for team in teams]
    texts: list[str] = []
    for part in parts:
        if ends := _RANGE.fullmatch(part):
            first, last = int(ends[1]), int(ends[2])
            _check_row_count(len(texts) + abs(last - first) + 1)
            step = 1 if first <= last else -1
            texts += map(str, range(first, last + step, step))
        else:
            texts.append(part)
    return [_Value(text) for text in texts]


def _values_in_data(key: str, values: Any, *, are_teams: bool) -> list[_Value]:
    listed = list(islice(values, MOST_ROWS + 1)) if isinstance(values, Iterable) else []
    if not listed:
        raise InputError(f"{key} needs a list of values, not {values!r:.40}")
    if are_teams:
        return [_team(seat_list(value)) for value in listed]
    return [_Value(json.dumps(value, ensure_ascii=False, default=_plain)) for value in listed]


def _team(seats: Sequence[Seat]) -> _Value:
    if not seats:
        raise InputError("a team names at least one seat", code="bad-seats")
    return _Value(",".join(map(seat_label, seats)), tuple(seats))


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays, ranges, sets and cards, as JSON data."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return sorted(value) if isinstance(value, range | set | frozenset) else str(value)


def _check_row_count(rows: int) -> None:
    if rows > MOST_ROWS:
        message = f"a table has at most {MOST_ROWS} rows, and this would have {rows:,}"
        raise InputError(message, code="too-large")
