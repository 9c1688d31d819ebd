"""Everything that the command line prints. Users' text is escaped, and fits any encoding."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from rich.console import Console

# Control characters other than the line end, and those that reorder the text around them.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def safe(text: object) -> str:
    """Escape control characters, so that a terminal shows them and does not act on them."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], str(text))


def one_line(text: str) -> str:
    return safe(text).replace("\n", " ")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def echo(text: object = "") -> None:
    """Print a line of plain text."""
    _write(sys.stdout, safe(text))


def echo_wrapped(text: str, indent: str = "", hanging: str = "", *, max_width: int = 100) -> None:
    """Print a paragraph, wrapped between words. ``hanging`` indents the lines after the first."""
    from shutil import get_terminal_size  # Scripted games start sooner without these.
    from textwrap import wrap

    width = max(40, min(get_terminal_size().columns, max_width))
    for line in wrap(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=hanging or indent,
        break_long_words=False,
        break_on_hyphens=False,
    ):
        echo(line)


def warn(text: object) -> None:
    """Print a line to standard error."""
    _write(sys.stderr, safe(text))


def emit(data: Any) -> None:
    """Print one line of JSON."""
    _write(sys.stdout, json.dumps(data))


def emit_error(code: str, message: str) -> None:
    """Print the line of JSON that ends the output of a failure."""
    emit({"error": {"code": code, "message": message}})


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup. Pass users' text through ``safe`` first."""
    from rich.console import Console  # Scripted games start sooner without it.

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a plain table, with long cells folded to the terminal's width."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in headings:
        table.add_column(safe(heading), overflow="fold")
    for row in rows:
        table.add_row(*map(safe, row))
    console().print(table)


def command_line(*words: object) -> str:
    """A ``playmat`` command to show, quoted for the user's shell."""
    if sys.platform == "win32":
        from subprocess import list2cmdline as join
    else:
        from shlex import join
    return join(["playmat", *map(str, words)])


def prepare_streams() -> None:
    """Never fail on a character that the encoding lacks."""
    codecs.register_error("playmat", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="playmat")


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = unicodedata.normalize("NFKD", error.object[error.start])
    return letters.encode("ascii", "ignore").decode() or "?", error.start + 1


def _write(stream: TextIO | None, line: str) -> None:
    """Print a line. If the pipe is closed, as by ``head``, the command goes on without output."""
    if stream is None:  # It was closed from the start, and print would fall back on stdout.
        return
    try:
        print(line, file=stream, flush=True)
    except BrokenPipeError:
        silence(stream)


def silence(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
