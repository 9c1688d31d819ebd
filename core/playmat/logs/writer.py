"""Writing a log: locked against other writers, and appended as the game goes."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from playmat.errors import InputError
from playmat.files import already_exists, read_bytes
from playmat.logs.history import Record
from playmat.logs.reader import LARGEST_LOG, replay_lines, split_log
from playmat.logs.recorded import RecordedGame, history_of, require_history


def save_log(game: RecordedGame, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write a game, as far as it has gone. Only ``force`` replaces a file."""
    with new_log(require_history(game, "a log"), Path(path), force=force):
        pass


@contextmanager
def new_log(game: RecordedGame, path: Path, *, force: bool = False) -> Iterator[None]:
    """Write a game to a new file, and keep the file up to date while the block runs."""
    with _locked(path, os.O_CREAT | (0 if force else os.O_EXCL)) as file:
        with _writing(path):
            if path.is_file():  # A device such as /dev/null cannot be emptied.
                file.truncate(0)
        with _appending(game, file, path, written=0):
            yield


@contextmanager
def resume_log(path: str | PathLike[str]) -> Iterator[RecordedGame]:
    """Open a saved game. What is played inside the ``with`` block is appended to the file."""
    path = Path(path)
    if not os.path.lexists(path):
        raise InputError("there is no such log", code="bad-file", place=str(path))
    with _locked(path, 0) as file:
        data = read_bytes(file, "log", LARGEST_LOG, str(path))
        text = split_log(data, str(path))
        game = replay_lines(text.lines)
        clean = text.intact.encode()
        with _writing(path):
            if clean != data:  # A half-written last line, or a file that an editor has re-encoded.
                same = len(clean) if data.startswith(clean) else 0
                file.seek(same)
                _write_all(file, clean[same:])
                file.truncate()
        with _appending(game, file, path, written=len(text.lines)):
            yield game


@contextmanager
def _appending(game: RecordedGame, file: BinaryIO, path: Path, written: int) -> Iterator[None]:
    def append(records: Sequence[Record]) -> None:
        """A move and all that it causes go in one write, straight to the operating system."""
        with _writing(path):
            _write_all(file, "".join(json.dumps(record) + "\n" for record in records).encode())

    append(game.records[written:])
    history_of(game).listeners.insert(0, append)
    try:
        yield
    finally:
        history_of(game).listeners.remove(append)


def _write_all(file: BinaryIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


@contextmanager
def _locked(path: Path, flags: int) -> Iterator[BinaryIO]:
    with _writing(path):
        descriptor = os.open(path, flags | os.O_RDWR | getattr(os, "O_BINARY", 0), 0o666)
    with os.fdopen(descriptor, "r+b", buffering=0) as file:
        try:
            _lock(file)
        except (BlockingIOError, PermissionError):
            message = "another process is writing to this log"
            raise InputError(message, code="log-in-use", place=str(path)) from None
        yield file


def _lock(file: BinaryIO) -> None:
    """Take a lock that the operating system releases when the process ends, however it ends."""
    if sys.platform == "win32":
        import msvcrt

        # Windows locks keep readers out too, so lock a byte far past the end of any log.
        file.seek(2**30)
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        file.seek(0)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise already_exists(path, "resume it, or choose another name") from None
    except OSError as error:
        message = f"cannot write to this log: {error.strerror or error}"
        raise InputError(message, code="log-not-written", place=str(path)) from None
