"""Writing a log: locked against other writers, and appended as the game goes."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from playmat.errors import InputError
from playmat.inputs import already_exists, is_file, read_bytes, user_path, write_file
from playmat.logs.history import Record
from playmat.logs.reader import replay_lines
from playmat.logs.recorded import RecordedGame, history_of, require_history
from playmat.logs.saved import finish_times, note_finish
from playmat.logs.text import LARGEST_LOG, MOST_LINES, as_lines, split_log

Warn = Callable[[str], None]


def _say_nothing(_warning: str) -> None:
    pass


def save_log(game: RecordedGame, path: str | PathLike[str], *, force: bool = False) -> None:
    """Write a game, as far as it has gone. Only ``force`` replaces a file."""
    log = user_path(path)
    with _locked(log, _say_nothing):
        _write_whole(require_history(game, "a log"), log, force=force)


@contextmanager
def new_log(
    game: RecordedGame, path: Path, *, force: bool = False, warn: Warn = _say_nothing
) -> Iterator[None]:
    """Write a game to a new file, and keep the file up to date while the block runs."""
    with _locked(path, warn):
        data = _write_whole(game, path, force=force)
        with _appending(game, path, data):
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
    with _locked(path, warn):
        data = read_bytes(path, "log", LARGEST_LOG)
        text = split_log(data, str(path))
        game = replay_lines(text.lines)
        clean = as_lines(line.record or {} for line in text.lines).encode()
        _require_room(path, len(clean), len(text.lines))
        if text.torn:
            side = path.with_name(path.name + ".cut")
            with _writing(side), side.open("ab") as file:
                file.write(text.torn.encode() + b"\n")
            warn(f"{text.warning}. It is kept in {side}")
        if clean != data:  # It was cut short, or an editor has encoded it or laid it out anew.
            _replace(path, clean, force=True)
        with _appending(game, path, clean):
            yield game


def _write_whole(game: RecordedGame, path: Path, *, force: bool) -> bytes:
    records = history_of(game).records
    data = as_lines(records).encode()
    _require_room(path, len(data), len(records))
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
def _appending(game: RecordedGame, path: Path, contents: bytes) -> Iterator[None]:
    """Keep a file up to date, whose ``contents`` are the first records of the game."""
    history, size, lines = history_of(game), len(contents), contents.count(b"\n")

    def append(_: Sequence[Record] = ()) -> None:
        """A move and all that it causes go in one write. What a failed one left out goes too."""
        nonlocal size, lines
        records = history.records[lines:]
        data = as_lines(records).encode()
        _require_room(path, size + len(data), lines + len(records))
        with _writing(path):
            try:
                _write_all(file, data)
            except OSError:
                with suppress(OSError):
                    file.truncate(size)
                raise
        size, lines = size + len(data), lines + len(records)
        if game.result is not None:
            note_finish(game, path, finish_times())

    with _writing(path):
        file = path.open("ab", buffering=0)
    with file:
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
def _locked(path: Path, warn: Warn) -> Iterator[None]:
    """Lock a file beside the log, since on Windows a lock on the log would keep readers out."""
    import portalocker  # Imported late: only a game that is saved needs it.

    real = Path(os.path.realpath(path))
    lock = portalocker.TemporaryFileLock(real.parent / f".{real.name}.lock", timeout=0)
    with ExitStack() as held:
        try:
            held.enter_context(lock)
        except portalocker.AlreadyLocked:
            message = "another process is writing to this log"
            raise InputError(message, code="log-in-use", place=str(path)) from None
        except (portalocker.LockException, OSError, ValueError):
            if is_file(real) or os.access(real.parent, os.W_OK):
                advice = "so do not play on in it from two places at once"
                warn(f"warning: {path}: this log cannot be locked, {advice}")
        yield


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot write to this log: {error.strerror or error}"
        raise InputError(message, code="log-not-written", place=str(path)) from None
