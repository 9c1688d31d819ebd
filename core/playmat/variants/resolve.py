"""From a game, a player count, variants and overrides to the options to play by."""

from collections.abc import Mapping, Sequence
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from playmat.errors import InputError
from playmat.kernel.options import ADDITIVE
from playmat.kernel.spec import GameSpec, Setup
from playmat.registry import installed

Variants = str | PathLike[str] | Sequence[str | PathLike[str]] | None


class Override(NamedTuple):
    """``KEY=VALUE`` as typed, where the value is YAML, and the place to name in errors."""

    text: str
    place: str = "--set"


def resolve(
    spec: GameSpec,
    players: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    overrides: Sequence[Override] = (),
) -> Setup:
    """Apply ``standard``, the variants, ``options`` and ``overrides``, in that order.

    Without ``players``, the game is set for the smallest count above one that is allowed.
    """
    values = dict(_read(spec.configs / "standard.yaml")["options"])
    players = players or 2
    names = [variant] if isinstance(variant, str | PathLike) else list(variant or ())
    for name in names:
        layer = _read(installed().variants(spec)[str(name)])
        if "extends" in layer:
            values |= _read(installed().variants(spec)[layer["extends"]])["options"]
        values |= layer["options"]
    values |= options or {}
    for override in overrides:
        key, _, text = override.text.partition("=")
        values[key] = yaml.safe_load(text)
    for key, value in values.items():
        if isinstance(value, dict):
            rows = [row for counts, row in value.items() if _covers(str(counts), players)]
            additive = ADDITIVE in spec.options.model_fields[key].metadata
            values[key] = [item for row in rows for item in row] if additive else rows[0]
    return restore(spec, players, values, "options")


def restore(spec: GameSpec, players: int, options: Mapping[str, Any], place: str) -> Setup:
    """Check options that were resolved before, as in a log's header."""
    checked = spec.options.model_validate(options)
    for _, message in checked.conflicts(players):
        raise InputError(message, place=place)
    return Setup(spec, players, checked, spec.rules_version)


@cache
def _read(path: Path) -> Any:
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def _covers(counts: str, players: int) -> bool:
    low, _, high = counts.replace("+", "-99").partition("-")
    return int(low) <= players <= int(high or low)
