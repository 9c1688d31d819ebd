"""A log's text as records: one JSON object a line, or as a pretty-printer has laid them out."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from playmat.errors import InputError
from playmat.inputs import decode, read_bytes
from playmat.logs.history import Record
from playmat.logs.recorded import LOG_FORMAT

LARGEST_LOG = 16_000_000
MOST_LINES = 400_000

_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
_START_OF_A_VALUE = re.compile(r"-?|t(ru?)?|f(a(ls?)?)?|n(ul?)?|\\?u[0-9a-f]{0,4}")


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
    torn_place: str = ""

    @property
    def is_mistyped(self) -> bool:
        """Whether the last line is wrong in a way that cutting a good one short cannot explain."""
        text = self.torn.strip()
        try:
            json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg.startswith("Unterminated string"):
                return text.endswith("}")
            return not _START_OF_A_VALUE.fullmatch(text[error.pos :])
        except (ValueError, RecursionError):
            pass
        return True


def load_log(path: Path) -> LogText:
    return split_log(read_bytes(path, "log", LARGEST_LOG), str(path))


def split_log(data: bytes, name: str) -> LogText:
    # A power cut can leave zero bytes where the last line should be.
    whole = decode(data if b"\0" in data[:4] else data.rstrip(b"\0"), name)
    if whole.count("\n") > MOST_LINES:
        raise InputError(f"a log has {MOST_LINES:,} lines at most", code="too-large", place=name)
    if _parse(whole.lstrip().partition("\n")[0]) is None:
        lines = list(_spread_records(whole, name))
        text = LogText(lines, as_lines(line.record or {} for line in lines))
    else:
        text = _one_a_line(whole, name)
    if not text.lines or (text.lines[0].record or {}).get("format") != LOG_FORMAT:
        if text.lines and text.lines[0].record is None and f'"{LOG_FORMAT}"' in whole[:1_000]:
            message = "a log begins with its header, but this is not a JSON object"
            raise InputError(message, code="bad-log", place=text.lines[0].place)
        cause = "its first line is not a log header" if whole.strip() else "it is empty"
        raise InputError(f"this is not a Playmat log: {cause}", code="bad-log", place=name)
    return text


def as_lines(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def _one_a_line(whole: str, name: str) -> LogText:
    *texts, last = whole.split("\n")
    if _parse(last) is not None:
        texts, last = [*texts, last], ""
    lines = [Line(f"{name}:{n}", _parse(text)) for n, text in enumerate(texts, 1) if text.strip()]
    intact = "".join(text + "\n" for text in texts)
    return LogText(lines, intact, last if last.strip() else "", f"{name}:{len(texts) + 1}")


def _spread_records(whole: str, name: str) -> Iterator[Line]:
    """Records that run over several lines, alone or in one JSON list, up to the first bad one."""
    decoder, number, start, end = json.JSONDecoder(), 1, 0, 0
    for _ in range(MOST_LINES):
        gap = _BETWEEN_RECORDS.match(whole, end)
        if gap is None or gap.end() == len(whole):
            return
        number, start = number + whole.count("\n", start, gap.end()), gap.end()
        try:
            record, end = decoder.raw_decode(whole, start)
        except (ValueError, RecursionError) as error:
            record, number = None, getattr(error, "lineno", number)
        if not isinstance(record, dict):
            yield Line(f"{name}:{number}", None)
            return
        yield Line(f"{name}:{number}", record)
    raise InputError(f"a log has {MOST_LINES:,} records at most", code="too-large", place=name)


def _parse(text: str) -> Record | None:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None
