"""A log's text as records: one JSON object a line, or as a pretty-printer has laid them out."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from playmat.errors import InputError, quoted
from playmat.inputs import decode, read_bytes
from playmat.logs.history import Record
from playmat.logs.recorded import LOG_FORMAT

LARGEST_LOG = 16_000_000
MOST_LINES = 400_000

_NEXT_RECORD = re.compile(r"[^\s,\[\]]")


class Line(NamedTuple):
    place: str
    record: Record | None
    """None if the line is not a JSON object."""


class LogText(NamedTuple):
    """A log's lines, without a last one that has no line end and is no JSON object."""

    lines: list[Line]
    intact: str
    """The text of those lines."""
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
    too_long = InputError(f"a log has {MOST_LINES:,} lines at most", code="too-large", place=name)
    if whole.count("\n") > MOST_LINES:
        raise too_long
    if not re.search(f'"format"\\s*:\\s*"{LOG_FORMAT}"', whole):
        cause = "it has no log header" if whole.strip() else "it is empty"
        raise InputError(f"this is not a Playmat log: {cause}", code="bad-log", place=name)
    if _parse(whole.lstrip().partition("\n")[0]) is None:
        lines = list(islice(_spread_records(whole, name), MOST_LINES + 1))
        text = LogText(lines, as_lines(line.record or {} for line in lines))
    else:
        text = _one_a_line(whole, name)
    if len(text.lines) > MOST_LINES:
        raise too_long
    if (text.lines[0].record or {}).get("format") != LOG_FORMAT:
        message = "a log begins with its header, and this is none, or is not valid JSON"
        raise InputError(message, code="bad-log", place=text.lines[0].place)
    return text


def as_lines(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def _one_a_line(whole: str, name: str) -> LogText:
    *texts, last = whole.split("\n")
    if _parse(last) is not None:
        texts, last = [*texts, last], ""
    lines = [Line(f"{name}:{n}", _parse(text)) for n, text in enumerate(texts, 1) if text.strip()]
    intact = "".join(text + "\n" for text in texts)
    if not last.strip():
        return LogText(lines, intact)
    fault = f"the last line is cut short or mistyped, and is left out: {quoted(last)}"
    return LogText(lines, intact, last, f"warning: {name}:{len(texts) + 1}: {fault}")


def _spread_records(whole: str, name: str) -> Iterator[Line]:
    """Records that run over several lines, alone or in one JSON list, up to the first bad one."""
    decoder, number, start, end = json.JSONDecoder(), 1, 0, 0
    while found := _NEXT_RECORD.search(whole, end):
        number, start = number + whole.count("\n", start, found.start()), found.start()
        try:
            record, end = decoder.raw_decode(whole, start)
        except (ValueError, RecursionError) as error:
            record, number = None, getattr(error, "lineno", number)
        if not isinstance(record, dict):
            yield Line(f"{name}:{number}", None)
            return
        yield Line(f"{name}:{number}", record)


def _parse(text: str) -> Record | None:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None
