"""Where the bot that was trained for some rules is kept. This module needs no NumPy."""

import json
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from playmat.errors import InputError
from playmat.inputs import is_file, read_bytes, user_path
from playmat.kernel import Bot, Setup
from playmat.logs import data_folder

T = TypeVar("T")

TRAINED = "trained"
_LARGEST_FILE = 20_000_000
_lent: ContextVar[Mapping[str, bytes] | None] = ContextVar("lent", default=None)


def rules_of(setup: Setup) -> dict[str, Any]:
    """All that decides how a game plays. Each key is a phrase for a message."""
    house_rules = setup.house_rules and setup.house_rules.to_json()
    return {
        "game": setup.spec.name,
        "players": setup.players,
        "rules version": setup.rules_version,
        **{f"option {name}": value for name, value in setup.values().items()},
        "house rules": house_rules and _digest(house_rules),
    }


def _digest(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def _file_name(setup: Setup) -> str:
    return f"{setup.spec.name}-{setup.players}-{_digest(rules_of(setup))}.json"


def trained_path(setup: Setup, file: str = "") -> Path:
    """The file that is named, or else the one for these rules in the user's folder."""
    return user_path(file) if file else data_folder() / TRAINED / _file_name(setup)


def is_trained(setup: Setup) -> bool:
    """Whether a bot has been trained for exactly these rules."""
    lent = _lent.get()
    return is_file(trained_path(setup)) if lent is None else _file_name(setup) in lent


def read_trained(setup: Setup, file: str = "") -> bytes:
    if data := (_lent.get() or {}).get(file or _file_name(setup)):
        return data
    path = trained_path(setup, file)
    if not is_file(path):  # A log may name it, so it must not be a device or a pipe either.
        message = "cannot read the trained bot: there is no such file"
        raise InputError(message, code="bad-file", place=str(path))
    status = path.stat()
    return _read(path, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=8)
def _read(path: Path, version: object) -> bytes:
    return read_bytes(path, "trained bot", _LARGEST_FILE)


def trained_files(seatings: Iterable[tuple[Setup, Iterable[str | Bot[Any]]]]) -> dict[str, bytes]:
    """The files that some tables may read, for a machine that does not have them."""
    files = {}
    for setup, seats in seatings:
        if is_trained(setup):
            files[_file_name(setup)] = read_trained(setup)
        for name, _, file in (seat.partition(":") for seat in seats if isinstance(seat, str)):
            if name.strip().lower() == TRAINED and file.strip():
                files[file.strip()] = read_trained(setup, file.strip())
    return files


def with_trained_files(files: Mapping[str, bytes], function: Callable[..., T], *given: Any) -> T:
    """Call a function, with another machine's ``trained_files`` in place of this one's."""
    token = _lent.set(files)
    try:
        return function(*given)
    finally:
        _lent.reset(token)
