"""The user's folder of saved games, and the name ``last``."""

import json
import os
import time
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from playmat.errors import ArgumentNeededError, InputError
from playmat.inputs import is_file, same_file, user_folders, user_path, write_file
from playmat.logs.recorded import RecordedGame, history_of

LAST = "last"
_ELSEWHERE = "elsewhere.jsonl"
"""Lists the logs that were saved outside the folder, each path as a line of JSON."""
_FINISHED = "finished.jsonl"
"""Says when each game was finished. A log holds no time, so that a seed fixes its bytes."""


def data_folder() -> Path:
    """Where Playmat keeps a user's games. ``PLAYMAT_DATA`` names another folder."""
    return user_folders("data")[0]


def fresh_log_path(game: str) -> Path:
    """An unused name in the folder of saved games."""
    folder = data_folder() / "games"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot save games here: {error.strerror}"
        raise ArgumentNeededError(message, "log", code="bad-file", place=str(folder)) from None
    return folder / f"{game}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.jsonl"


def remember(log: Path) -> None:
    """List a log among the saved games, as ``last``, wherever it is. A failure is ignored."""
    if not is_file(log):
        return
    log, folder = log.absolute(), data_folder()
    with suppress(OSError, InputError):
        folder.mkdir(parents=True, exist_ok=True)
        if _last() != log:
            write_file(folder / LAST, os.fsencode(log), "name of the last game", force=True)
        if not same_file(log.parent, folder / "games") and log not in _elsewhere():
            _add_to_index(_ELSEWHERE, str(log))


def saved_logs() -> list[Path]:
    """The logs in the user's folder, and those played elsewhere; the last one played first."""
    last, found = _last(), dict[str, tuple[bool, int, str, Path]]()
    for log in filter(None, [last, *_in_folder(), *_elsewhere()]):
        with suppress(OSError, ValueError):  # It has been moved, or is a link to nowhere.
            if log.is_file():
                entry = (log is last, log.stat().st_mtime_ns, log.name, log)
                found.setdefault(os.path.realpath(log), entry)
    return [log for *_, log in sorted(found.values(), reverse=True)]


def game_id(game: RecordedGame) -> str:
    """The same for every copy of a game, whoever sits there and whatever was said or undone."""
    frames = history_of(game).frames
    moves = [frame.events[0].details["move"] for frame in frames[1:]]
    played = [game.spec.name, game.seed, [frame.decks for frame in frames], moves]
    return blake2b(json.dumps(played).encode(), digest_size=10).hexdigest()


def finish_times() -> dict[str, float]:
    """When each game was finished, by its ``game_id``."""
    noted = [entry for entry in _read_index(_FINISHED) if isinstance(entry, dict)]
    return {game: at for entry in noted for game, at in entry.items() if isinstance(at, float)}


def note_finish(game: RecordedGame, log: Path, times: dict[str, float]) -> None:
    """Unless a game is among the ``times``, take its log's last change for its end, for good."""
    if game.result is not None and (key := game_id(game)) not in times:
        with suppress(OSError):
            times[key] = log.stat().st_mtime
            _add_to_index(_FINISHED, {key: times[key]})


def short_name(log: Path) -> str:
    """What to call a saved game in a command."""
    return log.stem if same_file(log.parent, data_folder() / "games") else str(log)


def find_log(name: str | os.PathLike[str]) -> Path:
    """The log that a user means: a path, ``last``, or the name of a saved game."""
    last = _last()
    if os.fspath(name) == LAST:
        if last is not None and not is_file(last):
            message = "the last game was saved here, but has been moved or deleted; "
            message += "give its new path, or a saved game's name"
            raise InputError(message, code="bad-file", place=str(last))
        if logs := [last] if last else saved_logs():
            return logs[0]
        raise InputError("no game has been saved yet, so there is no last", code="bad-file")
    path = user_path(name)
    if not os.path.lexists(path):
        logs = [log for log in (last, *_in_folder()) if log and str(path) in (log.name, log.stem)]
        return next(filter(is_file, logs), path)
    return path


def _last() -> Path | None:
    with suppress(OSError):
        if name := (data_folder() / LAST).read_bytes():
            return Path(os.fsdecode(name))
    return None


def _in_folder() -> list[Path]:
    with suppress(OSError):
        return [log for folder in user_folders("data") for log in folder.glob("games/*.jsonl")]
    return []


def _elsewhere() -> list[Path]:
    return [Path(entry) for entry in _read_index(_ELSEWHERE) if isinstance(entry, str)]


def _read_index(name: str) -> list[Any]:
    entries = []
    for folder in user_folders("data"):
        with suppress(OSError):
            for line in (folder / name).read_bytes().splitlines():
                with suppress(ValueError):
                    entries.append(json.loads(line))
    return entries


def _add_to_index(name: str, entry: object) -> None:
    with suppress(OSError), (data_folder() / name).open("a", encoding="ascii") as index:
        index.write(f"\n{json.dumps(entry)}")
