"""The user's folder of saved games, and the name ``last``."""

import os
import time
from contextlib import suppress
from pathlib import Path

from playmat.errors import ArgumentNeededError, InputError

LAST = "last"


def data_folder() -> Path:
    """Where Playmat keeps a user's games. ``PLAYMAT_DATA`` names another folder."""
    if chosen := os.environ.get("PLAYMAT_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path  # Imported late: a game with its own log path skips it.

    return user_data_path("playmat", appauthor=False)


def fresh_log_path(game: str) -> Path:
    """An unused name in the folder of saved games."""
    folder = data_folder() / "games"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot save games here: {error.strerror}"
        raise ArgumentNeededError(message, "log", code="bad-file", place=str(folder)) from None
    return folder / f"{game}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}.jsonl"


def remember(log: Path) -> None:
    """Make a log the one that ``last`` names, wherever it is. A failure is ignored."""
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        (data_folder() / LAST).write_bytes(os.fsencode(log.absolute()))


def saved_logs() -> list[Path]:
    """The logs in the user's folder, and the last one played wherever it is; newest first."""
    found = (data_folder() / "games").glob("*.jsonl")
    logs = sorted(found, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)
    with suppress(OSError, ValueError):
        last = Path(os.fsdecode((data_folder() / LAST).read_bytes()))
        if last.is_file():
            return [last, *(log for log in logs if log.absolute() != last)]
    return logs


def find_log(name: str | os.PathLike[str]) -> Path:
    """The log that a user means: a path, ``last``, or the name of a saved game."""
    path = Path(name)
    if os.fspath(name) == LAST:
        if logs := saved_logs():
            return logs[0]
        raise InputError("no game has been saved yet, so there is no last", code="bad-file")
    if not os.path.lexists(path):
        return next((log for log in saved_logs() if str(path) in (log.name, log.stem)), path)
    return path
