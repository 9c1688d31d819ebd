"""Fitting text as people and programs save it for a YAML parser. No line changes its place."""

import json
import re
from collections.abc import Iterator, Sequence

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # It comes along when a file is copied from a page.
_SPACES = re.compile("[\xa0\u2007\u2009\u202f\u3000]")
_JSON_TEXT = re.compile(r'"(?:[^"\\]|\\.)*+"')
_OPENS_BLOCK = re.compile(r"(?:^|\s)[|>][-+\d]{0,2}$")


def as_yaml(text: str) -> str:
    text = _FENCE.sub("", text.rstrip("\x1a"))
    if not _is_json(text):
        return _SPACES.sub(" ", text)
    # JSON is not quite YAML: it may indent with tabs, and splits an emoji into two escapes.
    return _JSON_TEXT.sub(lambda match: _in_quotes(json.loads(match[0])), text).replace("\t", " ")


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list | str)
    except (ValueError, RecursionError):
        return False


def _in_quotes(text: str) -> str:
    escaped = re.sub(r'[^ -~]|["\\]', lambda match: f"\\U{ord(match[0]):08x}", text)
    return f'"{escaped}"'


def tab_indents(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The index and any key of each line that is indented with a tab, outside blocks of text."""
    block = None  # What the lines of the block that is open begin with.
    for number, line in enumerate(lines):
        content = line.lstrip(" \t")
        if not content or (block is not None and line.startswith(block)):
            continue
        indent = line[: -len(content)]
        block = indent + " " if _OPENS_BLOCK.search(content.rstrip()) else None
        if "\t" in indent and content[0] != "#":
            key = re.match(r"[\w +-]{1,40}(?=:)", content)
            yield number, key[0] if key else ""
