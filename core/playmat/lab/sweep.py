"""A sweep: one row of a table for each combination of some options' values."""

import re
from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from playmat.errors import InputError, located, quoted
from playmat.lab.runs import Run, RunSpec, option_name
from playmat.splitting import split_outside_brackets

MOST_ROWS = 500

_RANGE = re.compile(r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})")


class Row(NamedTuple):
    """``values`` has the text of each swept key, as ``KEY=VALUE`` would give it."""

    values: dict[str, str]
    run_spec: RunSpec
    run: Run


def sweep_rows(
    run_spec: RunSpec, sweeps: Sequence[str], place: str, *, keeps_logs: bool = False
) -> list[Row]:
    """Every row, checked, with the last sweep changing fastest. No sweeps give one row."""
    axes: dict[str, list[str]] = {}
    try:
        for key, texts in map(_axis, sweeps):
            if key in axes:
                raise InputError(f"{key} is swept twice; give all its values at once")
            axes[key] = texts
            _check_row_count(prod(map(len, axes.values())))
    except InputError as error:
        raise located(error, place) from None
    rows = []
    for combination in product(*axes.values()):
        values, varied = dict(zip(axes, combination, strict=True)), run_spec
        for key, text in values.items():
            varied = varied.setting(f"{key}={text}", place)
        try:
            rows.append(Row(values, varied, varied.run(keeps_logs=keeps_logs)))
        except InputError as error:
            if values:
                error.message += f"\nThat is in the row for {row_label(values)}."
            raise
    return rows


def row_label(values: dict[str, str]) -> str:
    return " ".join(f"{key}={text}" for key, text in values.items())


def _axis(sweep: str) -> tuple[str, list[str]]:
    key, _, listed = sweep.partition("=")
    parts = split_outside_brackets(listed.strip().removesuffix(","), ",")
    if not key.strip() or not all(parts):
        message = f"a sweep is KEY=A,B,C or KEY=A..B, not {quoted(sweep)}"
        raise InputError(message)
    values: list[str] = []
    for part in parts:
        if ends := _RANGE.fullmatch(part):
            first, last = int(ends[1]), int(ends[2])
            _check_row_count(len(values) + abs(last - first) + 1)
            step = 1 if first <= last else -1
            values += map(str, range(first, last + step, step))
        else:
            values.append(part)
    return option_name(key), values


def _check_row_count(rows: int) -> None:
    if rows > MOST_ROWS:
        message = f"a table has at most {MOST_ROWS} rows, and this would have {rows:,}"
        raise InputError(message, code="too-large")
