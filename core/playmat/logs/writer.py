"""Writing a log: locked against other writers, and appended as the game goes."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from playmat.errors import InputError, quoted
from playmat.inputs import already_exists, is_file, read_bytes, user_path, write_file
from playmat.logs.history import Record
from playmat.logs.reader import replay_lines
from playmat.logs.recorded import RecordedGame, history_of, require_history
from playmat.logs.text import LARGEST_LOG, MOST_LINES, LogText, as_lines, split_log

Warn = Callable[[str], None]


def _say_nothing(_warning: str) -> None:
    pass


def save_log(game: RecordedGame, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write a game, as far as it has gone. Only ``force`` replaces a file."""
    _write_whole(require_history(game, "a log"), user_path(path), force=force)


@contextmanager
def new_log(
    game: RecordedGame, path: Path, *, force: bool = False, warn: Warn = _say_nothing
) -> Iterator[None]:
    """Write a game to a new file, and keep the file up to date while the block runs."""
    data = _write_whole(game, path, force=force)
    with _locked(path, warn) as file:
        if is_file(path) and os.fstat(file.fileno()).st_size != len(data):
            raise _in_use(path)
        with _appending(game, file, path, data, len(history_of(game).records)):
            yield


@contextmanager
def resume_log(path: str | PathLike[str]) -> Iterator[RecordedGame]:
    """Open a saved game. What is played inside the ``with`` block is appended to the file."""
    with reopen_log(user_path(path), _say_nothing) as game:
        yield game


@contextmanager
def reopen_log(path: Path, warn: Warn) -> Iterator[RecordedGame]:
    """As ``resume_log``, and ``warn`` is told of a line left out or a lock not taken."""
    if not path.exists():
        raise InputError("there is no such log", code="bad-file", place=str(path))
    with _locked(path, warn) as file:
        data = read_bytes(file, "log", LARGEST_LOG, str(path))
        text = split_log(data, str(path))
        game, clean = replay_lines(text.lines), text.intact.encode()
        _require_room(path, len(clean), clean.count(b"\n"))
        if text.torn:
            _keep_last_line(text, path, warn)
        if data.startswith(clean) or clean.startswith(data):
            with _writing(path):
                if len(data) > len(clean):
                    file.truncate(len(clean))
                _write_all(file, clean[len(data) :])
            with _appending(game, file, path, clean, len(text.lines)):
                yield game
            return
    # An editor has re-encoded it or laid it out anew. Windows cannot replace a file that is open.
    _replace(path, clean, force=True)
    with reopen_log(path, warn) as game:
        yield game


def _keep_last_line(text: LogText, path: Path, warn: Warn) -> None:
    """A mistyped line is for its writer to correct. One that was cut short moves to a side file."""
    if text.is_mistyped:
        message = f"this line is not a JSON object; correct it or remove it: {quoted(text.torn)}"
        raise InputError(message, code="bad-log", place=text.torn_place)
    side = path.with_name(path.name + ".cut")
    with _writing(side), side.open("ab") as file:
        file.write(text.torn.encode() + b"\n")
    kept = f"is left out, and kept in {side}: {quoted(text.torn)}"
    warn(f"warning: {text.torn_place}: the last line was cut short; it {kept}")


def _write_whole(game: RecordedGame, path: Path, *, force: bool) -> bytes:
    records = history_of(game).records
    data = as_lines(records).encode()
    _require_room(path, len(data), len(records))
    if force and is_file(path):
        with _locked(path, _say_nothing):  # A game that is being played is not replaced.
            pass
    _replace(path, data, force=force)
    return data


def _replace(path: Path, data: bytes, *, force: bool) -> None:
    try:
        write_file(path, data, "log", force=force)
    except InputError as error:
        if error.code == "file-exists":
            raise already_exists(path, "resume it, or choose another name") from None
        raise InputError(error.message, code="log-not-written", place=str(path)) from None


def _require_room(path: Path, size: int, lines: int) -> None:
    """Nothing is written that could not be read again."""
    if size > LARGEST_LOG or lines > MOST_LINES:
        message = f"a log holds at most {LARGEST_LOG:,} bytes and {MOST_LINES:,} lines, and this "
        message += "game has outgrown that; a branch leaves out the moves that were undone"
        raise InputError(message, code="too-large", place=str(path))


@contextmanager
def _appending(
    game: RecordedGame, file: BinaryIO, path: Path, contents: bytes, written: int
) -> Iterator[None]:
    """Keep a file up to date, whose ``contents`` are the first ``written`` records of the game."""
    history, size, lines = history_of(game), len(contents), contents.count(b"\n")

    def append(_: Sequence[Record] = ()) -> None:
        """A move and all that it causes go in one write. What a failed one left out goes too."""
        nonlocal size, lines, written
        records = history.records[written:]
        data = as_lines(records).encode()
        _require_room(path, size + len(data), lines + len(records))
        with _writing(path):
            try:
                _write_all(file, data)
            except OSError:
                with suppress(OSError):
                    file.truncate(size)
                raise
        size, lines, written = size + len(data), lines + len(records), written + len(records)

    append()
    history.listeners.insert(0, append)
    try:
        yield
    finally:
        history.listeners.remove(append)


def _write_all(file: BinaryIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


@contextmanager
def _locked(path: Path, warn: Warn) -> Iterator[BinaryIO]:
    with _writing(path):
        descriptor = os.open(path, os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0))
    with os.fdopen(descriptor, "r+b", buffering=0) as file:
        try:
            _lock(file)
        except (BlockingIOError, PermissionError):
            raise _in_use(path) from None
        except OSError as error:
            cause = f"this log cannot be locked ({error.strerror or error})"
            warn(f"warning: {path}: {cause}, so do not play on in it from two places at once")
        yield file


def _in_use(path: Path) -> InputError:
    return InputError("another process is writing to this log", code="log-in-use", place=str(path))


def _lock(file: BinaryIO) -> None:
    """Take a lock that the operating system releases when the process ends, however it ends."""
    if sys.platform == "win32":
        import msvcrt

        # Windows locks keep readers out too, so lock a byte far past the end of any log.
        file.seek(2**30)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        finally:
            file.seek(0)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot write to this log: {error.strerror or error}"
        raise InputError(message, code="log-not-written", place=str(path)) from None
