"""The variant file that holds the result of a tuning."""

import os
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from playmat.errors import InputError
from playmat.inputs import already_exists, same_file, write_file
from playmat.lab.runs import RunSpec
from playmat.lab.statistics import Estimate
from playmat.lab.sweeps import Row, values_in
from playmat.session import seat_label
from playmat.variants import is_path, name_players, stacked, variant_file, variant_names, written


def tuned_path(run_spec: RunSpec, name: str | PathLike[str], *, force: bool) -> Path:
    """Where the variant will go. It is checked that nothing there would be lost."""
    path = variant_file(run_spec.spec, name)
    extended = stacked(run_spec.spec, run_spec.variants).layers
    if any(layer.path and same_file(layer.path, path) for layer in extended):
        message = "the new variant extends this file, so it cannot replace it; choose another name"
        raise InputError(message, code="file-exists", place=str(path))
    if path.is_dir():
        raise InputError("this is a folder; name a file", code="bad-file", place=str(path))
    if os.path.lexists(path) and not force:
        raise already_exists(path)
    return path


def save_variant(row: Row, win_rate: Estimate, name: str | PathLike[str], *, force: bool) -> Path:
    path = tuned_path(row.run_spec, name, force=force)
    with suppress(OSError):  # Writing will say what is wrong.
        path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, _text(row, win_rate, path).encode(), "variant file", force=force)
    return path


def _text(row: Row, win_rate: Estimate, path: Path) -> str:
    run_spec, setup = row.run_spec, row.run.setup
    seats = ", ".join(dict.fromkeys(map(seat_label, row.run.seats)))
    table = f"{name_players([setup.players])} ({seats:.200})"
    about = f"Tuned for {table}, with a win rate of {win_rate.value:.0%}"
    lines = [f"game: {setup.spec.name}", f"description: {written(about)}"]
    if run_spec.variants:
        extends = [_reference(run_spec, variant, path) for variant in run_spec.variants]
        lines.append(f"extends: {written(extends if extends[1:] else extends[0])}")
    by_count = _values_by_count(row)
    if list(by_count) != list(stacked(setup.spec, run_spec.variants).counts):
        lines.append(f"players: {written(list(by_count) if len(by_count) > 1 else setup.players)}")
    sections: dict[str, dict[str, Any]] = {}
    for key, tuned in by_count[setup.players].items():
        section = "options" if key in setup.spec.options.model_fields else "parameters"
        rows = {str(count): values[key] for count, values in by_count.items()}
        is_uniform = all(value == tuned for value in rows.values())
        sections.setdefault(section, {})[key] = tuned if is_uniform else rows
    for section, values in sorted(sections.items()):
        lines += [f"{section}:", *(f"  {key}: {written(value)}" for key, value in values.items())]
    return "\n".join(lines) + "\n"


def _values_by_count(row: Row) -> dict[int, dict[str, Any]]:
    """What the file sets. Any count but the one that was tuned keeps the values that it had."""
    tuned, players = row.run_spec, row.run.setup.players
    keys = [*(tuned.options or ()), *(each.text.partition("=")[0] for each in tuned.overrides)]
    by_count = {players: values_in(row.run, keys)}
    if "players" not in row.values:
        given = replace(tuned, overrides=tuned.overrides[: -len(row.values)], seats=("random",))
        for count in set(stacked(tuned.spec, tuned.variants).counts) - {players}:
            with suppress(InputError):
                by_count[count] = values_in(replace(given, players=count).run(), keys)
    return dict(sorted(by_count.items()))


def _reference(run_spec: RunSpec, variant: str | PathLike[str], by: Path) -> str:
    """How the file ``by`` names a variant: by its name, or else by the way from its own folder."""
    if not is_path(variant) and str(variant).lower() in variant_names(run_spec.spec):
        return str(variant)
    file = os.path.realpath(stacked(run_spec.spec, [variant]).layers[-1].path or variant)
    with suppress(ValueError):  # On Windows there is no way from one drive to another.
        file = os.path.relpath(file, os.path.realpath(by.parent))
    return Path(file).as_posix() if is_path(file) else f"./{file}"
