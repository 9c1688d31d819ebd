"""The standard streams: keeping plugins off the output, and coping when a write fails."""

import codecs
import errno
import io
import os
import select
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, TextIO, cast

from playmat.errors import InputError

_SIZES = {"COLUMNS": range(20, 10_000), "LINES": range(3, 10_000)}
_NAMES_OF_STDOUT = ("/dev/stdout", "/fd/1")
_reserved: list[TextIO] = []


def stdout() -> TextIO:
    """Where a command's output goes. ``sys.stdout`` is standard error while this is reserved."""
    return _reserved[-1] if _reserved else sys.stdout


def is_unicode() -> bool:
    return (getattr(stdout(), "encoding", None) or "").lower().startswith("utf")


@contextmanager
def reserve_stdout() -> Iterator[None]:
    """Send what plugins print to standard error, so that it spoils no JSON, script or table."""
    _reserved.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _reserved.pop()


def is_read_by_a_program(arguments: Sequence[str]) -> bool:
    """Whether standard output is JSON, a pipe or a file, and no argument names it as a file."""
    if "--json" in arguments:
        return True
    names_it = any(word.endswith(_NAMES_OF_STDOUT) for word in arguments)
    return sys.stdout is not None and not sys.stdout.isatty() and not names_it


def move_stdout_aside() -> None:
    """For good, give standard output a descriptor that C code and child processes do not know."""
    if sys.stdout is None:
        return
    with suppress(OSError):
        sys.stdout = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding)
        os.dup2(os.open(os.devnull, os.O_WRONLY) if sys.stderr is None else 2, 1)


def input_is_empty() -> bool:
    """Whether a pipe or a file has ended with nothing in it. False if only waiting would tell."""
    try:
        if sys.platform == "win32":  # There, select takes only sockets.
            import _winapi
            import msvcrt

            if not os.path.isfile(0):  # noqa: PTH113  Path takes no descriptor.
                _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))
                return False
        elif sys.stdin.isatty() or not select.select([sys.stdin], [], [], 0)[0]:
            return False
        return not cast(io.BufferedReader, sys.stdin.buffer).peek(1)
    except (OSError, ValueError, AttributeError) as error:
        return isinstance(error, BrokenPipeError)


def prepare_streams() -> None:
    """Lose no output to an encoding that lacks a character, or to an odd terminal size."""
    codecs.register_error("playmat", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="playmat")
            with suppress(OSError, AttributeError):  # Windows has this only from Python 3.12.
                os.set_blocking(stream.fileno(), True)
    for name, usable in _SIZES.items():
        size = os.environ.get(name, "")
        if not (size.isascii() and size.isdigit() and len(size) < 9 and int(size) in usable):
            os.environ.pop(name, None)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = unicodedata.normalize("NFKD", error.object[error.start])
    return letters.encode("ascii", "ignore").decode() or "?", error.start + 1


def write(stream: TextIO | None, text: str) -> None:
    """Write and flush. If the pipe is closed, as by ``head``, the command goes on in silence."""
    if stream is None:  # It was closed from the start.
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        silence(stream)
        if stream is not sys.stderr and not is_closed_pipe(error):
            message = f"cannot write to standard output: {error.strerror or error}"
            raise InputError(message, code="bad-file") from None


def is_closed_pipe(error: BaseException | None) -> bool:
    codes = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
    return isinstance(error, OSError) and error.errno in codes


def silence(stream: TextIO) -> None:
    """Drop what is left to write, which Python would otherwise complain of as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Guarded:
    """A stream for Rich, which fails as ``write`` does."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        write(self._stream, text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
