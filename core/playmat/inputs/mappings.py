"""A mapping as people type it on one line, in which nothing needs quotes."""

import json
import re
from contextlib import suppress
from typing import Any

import yaml

LONGEST_MAPPING = 200_000

_WORDS = {"true": True, "false": False, "null": None, "none": None, "~": None}


def parse_mapping(text: str) -> dict[str, Any] | None:
    """A JSON object, or a YAML mapping whose braces may be left out. None for any other text."""
    if len(text := text.strip()) > LONGEST_MAPPING:
        return None
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text), dict):
            return data
    with suppress(yaml.YAMLError, ValueError, RecursionError):
        spaced = " ".join(text.replace(":", ": ").split())
        spaced = re.sub(r"(?<=[\[ ,])\?(?=[ ,\]])", '"?"', spaced)
        if not re.search(r"[*&!]", text):  # Every value stays text, so that no card is a date.
            data = yaml.load(spaced if text[:1] == "{" else f"{{{spaced}}}", yaml.BaseLoader)
            if isinstance(data, dict) and data:
                return {key: _typed(value) for key, value in data.items()}
    return None


def _typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_typed, value))
    is_number = re.fullmatch(r"0|-?[1-9][0-9]{0,17}", value)
    return int(value) if is_number else _WORDS.get(value.lower(), value)
