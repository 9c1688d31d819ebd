"""Standard input that is not a terminal, read a line at a time as it comes."""

import codecs
from collections.abc import Iterator, Mapping
from io import BufferedIOBase, IncrementalNewlineDecoder

from playmat import InputError, UnreadableMoveError
from playmat.errors import quoted
from playmat.inputs import encoding_of
from playmat.scripts import Script, Step, parse_script, under_headings

LONGEST_LINE = 10_000

_NAME = "standard input"


def read_steps(stream: BufferedIOBase, names: Mapping[int, str] | None = None) -> Iterator[Step]:
    """The moves and remarks in a stream, without blank lines and comments."""
    return under_headings(_steps(stream, names))


def _steps(stream: BufferedIOBase, names: Mapping[int, str] | None) -> Iterator[Step]:
    for place, line in _lines(stream):
        try:
            script = parse_script(line, _NAME)
            script.number_seats(names)
        except InputError:
            script = None
        if script is None or script != Script(steps=script.steps):
            message = f"{quoted(line)} is no move; to pipe in a script's settings, add --script -"
            raise UnreadableMoveError(message, place=place)
        for step in script.steps:
            sections = tuple(section._replace(place=place) for section in step.sections)
            yield step._replace(place=place, sections=sections)


def _lines(stream: BufferedIOBase) -> Iterator[tuple[str, str]]:
    """Yield each line with its place as soon as it ends, without waiting for more input."""
    data = stream.read1()
    encoding = encoding_of(data, _NAME).replace("ascii", "utf-8")  # Later lines may need more.
    letters = codecs.getincrementaldecoder(encoding)(errors="replace")
    decoder = IncrementalNewlineDecoder(letters, translate=True)
    number, rest = 0, ""
    while True:
        lines = (rest + decoder.decode(data, final=not data)).split("\n")
        rest = lines.pop() if data and len(lines[-1]) <= LONGEST_LINE else ""
        for line in lines:
            number += 1
            place = f"{_NAME}:{number}"
            if len(line) > LONGEST_LINE:
                message = f"a line has at most {LONGEST_LINE:,} characters"
                raise InputError(message, code="too-large", place=place)
            yield place, line.replace("\ufeff", "")
        if not data:
            return
        data = stream.read1()
