"""A script's moves, remarks and checks, as people number, bullet and label them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from playmat.splitting import plain_name

_SEATED = re.compile(r"(?:(?:seat|player|p)\s*)?(\d{1,9})\s*:\s*(.*)", re.IGNORECASE)
_LIST_MARK = re.compile(
    r"""\s*(?:
        (?:[-*+>\u2013\u2014]\s | [\u2022\u2023\u25aa\u25cf\u25e6\u00b7])\s*  # a bullet
        | (?:\(?\d{1,6}\) | \d{1,6}\.(?!\d) | \[\d{1,6}\] | \d{1,6}\s+[-\u2013\u2014]\s)\s*  # 1.
        | (?:move|turn|step)\s*\d{1,6}\s*[:.)]\s*                             # Turn 1:
    )(?=\S)""",
    re.IGNORECASE | re.VERBOSE,
)
_COMMENT = re.compile(r"(?<!\S)#.*")


class Step(NamedTuple):
    """A move or a ``say``, with the seat that it claims to be by, if it names one."""

    place: str
    seat: int | None
    text: str
    line: str = ""
    """The whole line, if it differs: a name may hold a ``#``, and a move look like a list item."""
    must_be_refused: bool = False
    check: Mapping[str, Any] | None = None
    """What the position must be like, on a line that is no move."""


def parse_step(line: str, place: str) -> Step:
    return _step(without_list_mark(line), place, line)


def read_step(line: str, place: str) -> Step:
    """As ``parse_step``, for a line that may end in a comment."""
    return _step(without_comment(without_list_mark(line)), place, line)


def by_name(step: Step, names: Mapping[int, str]) -> tuple[list[int], str]:
    """The seats that bear the name with which a line begins, and the rest of the line."""
    whole = step.line or step.text
    for line in (whole, without_list_mark(whole)):
        for colon in re.finditer(":", line[:1_000]):
            label = plain_name(line[: colon.start()]).strip("\"'")
            seats = [seat for seat, name in names.items() if plain_name(name).strip("\"'") == label]
            if seats and label and not label.isdecimal():
                return seats, without_comment(line[colon.end() :])
    return [], step.text


def without_list_mark(line: str) -> str:
    for _ in range(2):  # As in "- 1. flip".
        if mark := _LIST_MARK.match(line):
            line = line[mark.end() :]
    return line.strip()


def without_comment(line: str) -> str:
    return _COMMENT.sub("", line).strip()


def _step(text: str, place: str, line: str) -> Step:
    if seated := _SEATED.match(text):
        return Step(place, int(seated[1]), seated[2], line)
    return Step(place, None, text, "" if line == text else line)
