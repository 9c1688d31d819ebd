"""Everything that the command line prints. Users' text is escaped, and fits any encoding."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, TextIO, cast

from playmat.extensions import shell_line
from playmat.session import MORE_TIME, WITHHELD
from playmat_cli.streams import Guarded, stdout, write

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
    write(stdout(), safe(text) + "\n")


def terminal_width() -> int:
    from shutil import get_terminal_size  # Scripted games start sooner without it.

    return get_terminal_size().columns


def echo_wrapped(text: str, indent: str = "", hanging: str = "", *, max_width: int = 100) -> None:
    """Print a paragraph, wrapped between words. ``hanging`` indents the lines after the first."""
    from textwrap import wrap  # Scripted games start sooner without it.

    width = max(40, min(terminal_width(), max_width))
    for line in wrap(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=hanging or indent,
        break_long_words=False,
        break_on_hyphens=False,
    ):
        echo(line)


def echo_items(items: Iterable[str]) -> None:
    """Print the paragraphs that belong under a heading."""
    for item in items:
        echo_wrapped(item, "  ", "    ")


def warn(text: object) -> None:
    """Print a line to standard error."""
    write(sys.stderr, safe(text) + "\n")


def emit(data: Any) -> None:
    """Print one line of JSON."""
    write(stdout(), json.dumps(data) + "\n")


def emit_error(code: str, message: str) -> None:
    """Print the line of JSON that ends the output of a failure."""
    emit({"error": {"code": code, "message": message}})


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup. Pass users' text through ``safe`` first."""
    from rich.console import Console  # Scripted games start sooner without it.

    stream = sys.stderr if stderr else stdout()
    file = stream and cast(TextIO, Guarded(stream))
    return Console(file=file, stderr=stderr, markup=False, emoji=False, highlight=False)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a plain table. Long cells are folded, but a column of single words never is."""
    from rich.table import Table

    cells = [list(map(safe, row)) for row in rows]
    table = Table(box=None, pad_edge=False, header_style="bold")
    for number, heading in enumerate(map(safe, headings)):
        is_words = all(" " not in row[number] for row in [*cells, headings])
        table.add_column(heading, overflow="fold", no_wrap=is_words)
    for row in cells:
        table.add_row(*row)
    console().print(table)


def command_line(*words: object) -> str:
    """A ``playmat`` command to show, which works when copied. Give each file as a ``Path``."""
    encoding = getattr(stdout(), "encoding", None) or "utf-8"
    return shell_line(["playmat", *map(_as_argument, words)], encoding)


def _as_argument(word: object) -> str:
    """A file's name must not pass for a flag, a home folder or the last game."""
    text = str(word)
    if isinstance(word, PurePath) and (text.startswith(("-", "~")) or text.lower() == "last"):
        return os.curdir + os.sep + text
    return text


def with_flags(message: str) -> str:
    """A message of the library's, with the flags that its advice stands for."""
    message = message.replace(MORE_TIME, "raise --move-timeout")
    return message.replace(WITHHELD, f"{WITHHELD} Add --debug to see it.")
