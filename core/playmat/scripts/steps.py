"""A script's moves, remarks and checks, as people number, bullet and label them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from playmat.inputs import plain_name
from playmat.scripts.expectations import bad_script

_SEATED = re.compile(r"(?:(?:seat|player|p)\s*)?(\d{1,9})\s*:\s*(.*)", re.IGNORECASE)
_SEAT_BY_NUMBER = re.compile(r"\s*(?:seat\s*)?\d{1,9}\s*:", re.IGNORECASE)
_LIST_MARK = re.compile(
    r"""\s*(?:
        (?:[-*+>\u2013\u2014]\s | [\u2022\u2023\u25aa\u25cf\u25e6\u00b7])\s*  # a bullet
        | (?:\(?\d{1,6}\) | \d{1,6}\.(?!\d) | \[\d{1,6}\] | \d{1,6}\s+[-\u2013\u2014]\s)\s*  # 1.
        | (?:move|turn|step|round)\s*\d{1,6}\s*(?:[:.)]|[-\u2013\u2014]\s)\s*   # Turn 1:
    )(?=[^\s\#])""",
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
    refusal: str = ""
    """Why no guess at the real cards allows it, which says more than any one guess can."""
    sections: tuple["Step", ...] = ()
    """If the line names a seat after a ``;``, its steps from each such label to the next."""

    def as_played(self, is_move: Callable[[str], bool]) -> Sequence["Step"]:
        """The steps that the line stands for. What the game reads as one move is one move."""
        line = without_comment(self.line)
        if without_list_mark(line) != line and is_move(line):
            return [Step(self.place, None if ":" in line else self.seat, line)]
        if not self.sections or is_move(self.text):
            return [self]
        first, *rest = self.sections
        return [first._replace(seat=self.seat), *rest]


def parse_step(line: str, place: str) -> Step:
    return _step(without_list_mark(line), place, line)


def read_step(line: str, place: str) -> Step:
    """As ``parse_step``, for a line that may end in a comment."""
    return _step(without_comment(without_list_mark(line)), place, line)


def with_seat_numbers(step: Step, namings: Sequence[Mapping[int, str]]) -> Step:
    """The step with a seat's number for each name that labels it, or a part of it after a ``;``.

    The first of the ``namings`` that has the name counts.
    """
    step = _by_name(step, namings)
    first, *rest = step.text.split(";")
    sections = [Step(step.place, step.seat, first)]
    for text in map(str.strip, rest):
        piece = _by_name(_step(text, step.place, text), namings)
        if piece.seat is None:
            sections[-1] = sections[-1]._replace(text=f"{sections[-1].text};{text}")
        else:
            sections.append(Step(step.place, piece.seat, piece.text))
    return step._replace(sections=tuple(sections) if sections[1:] else ())


def _by_name(step: Step, namings: Sequence[Mapping[int, str]]) -> Step:
    whole = step.line or step.text
    for names, line in product(filter(None, namings), (whole, without_list_mark(whole))):
        if _SEAT_BY_NUMBER.match(line):  # Seat 1 is seat 1, even if another is called so.
            continue
        for colon in re.finditer(":", line[:1_000]):
            label = plain_name(line[: colon.start()]).strip("\"'")
            seats = [seat for seat, name in names.items() if plain_name(name).strip("\"'") == label]
            if not seats or not label or label.isdecimal():
                continue
            if len(seats) > 1:
                message = f"{len(seats)} seats have this name; begin with a number, as in 1: MOVE"
                raise bad_script(message, step.place)
            text = without_comment(line[colon.end() :])
            return step._replace(seat=seats[0], text=text, line=f"{seats[0]}: {text}")
    return step


def under_headings(steps: Iterable[Step]) -> Iterator[Step]:
    """A line that only names a seat labels those below it, until one names a seat itself."""
    heading, is_used = None, True
    for step in steps:
        if heading is not None and (step.seat is not None or _source(step) != _source(heading)):
            if not is_used:
                yield heading  # It heads nothing, so it is refused as an empty move.
            heading = None
        if step.seat is not None and not step.text and not step.must_be_refused:
            heading, is_used = step, False
        elif heading is None:
            yield step
        else:
            is_used = True
            yield step._replace(seat=heading.seat)
    if heading is not None and not is_used:
        yield heading


def _source(step: Step) -> str:
    return step.place.rpartition(":")[0]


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
