"""A log's text as records: one JSON object a line, or as a pretty-printer has laid them out."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from playmat.errors import InputError, quoted
from playmat.inputs import decode, read_bytes
from playmat.logs.history import Record
from playmat.logs.recorded import LOG_FORMAT

LARGEST_LOG = 16_000_000
MOST_LINES = 400_000


class Line(NamedTuple):
    place: str
    record: Record | None
    """None if the line is not a JSON object."""


class LogText(NamedTuple):
    """A log's lines, without a last one that has no line end and is no JSON object."""

    lines: list[Line]
    torn: str = ""
    """The text of that last line."""
    warning: str = ""
    """Says that it is left out."""


def load_log(path: Path) -> LogText:
    return split_log(read_bytes(path, "log", LARGEST_LOG), str(path))


def split_log(data: bytes, name: str) -> LogText:
    if re.fullmatch(rb'{"format"[ -~\n]*\0*', data):  # As Playmat wrote it, even in a power cut.
        whole = data.rstrip(b"\0").decode()
    else:
        whole = decode(data, name)
    if not re.search(f'"format"\\s*:\\s*"{LOG_FORMAT}"', whole):
        cause = "it has no log header" if whole.strip() else "it is empty"
        raise InputError(f"this is not a Playmat log: {cause}", code="bad-log", place=name)
    text = _records(whole, name)
    if (text.lines[0].record or {}).get("format") != LOG_FORMAT:
        message = "a log begins with its header, and this is none, or is not valid JSON"
        raise InputError(message, code="bad-log", place=text.lines[0].place)
    return text


def as_lines(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def _records(whole: str, name: str) -> LogText:
    """The JSON objects of a text, alone or in one list, up to the first that is bad."""
    is_list = whole.lstrip().startswith("[")
    next_record, decoder = re.compile(r"[^\s,\[\]]" if is_list else r"[^\s,]"), json.JSONDecoder()
    lines: list[Line] = []
    number, start, end = 1, 0, 0
    while found := next_record.search(whole, end):
        number, start = number + whole.count("\n", start, found.start()), found.start()
        if max(number, len(lines) + 1) > MOST_LINES:
            message = f"a log has {MOST_LINES:,} lines at most"
            raise InputError(message, code="too-large", place=name)
        try:
            record, end = decoder.raw_decode(whole, start)
        except (ValueError, RecursionError) as error:
            record = None
            if isinstance(error, json.JSONDecodeError) and error.colno > 1:  # Not the next record.
                number = error.lineno
        if isinstance(record, dict):
            lines.append(Line(f"{name}:{number}", record))
        elif is_list or not lines or "\n" in (last := whole[start:]):
            return LogText([*lines, Line(f"{name}:{number}", None)])
        else:
            fault = f"the last line is cut short or mistyped, and is left out: {quoted(last)}"
            return LogText(lines, last, f"warning: {name}:{number}: {fault}")
    return LogText(lines)
