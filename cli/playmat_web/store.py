"""What lets a server start again: hashes of keys, and where each table's logs are."""

import json
import re
import secrets
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, TypeAdapter

from playmat import InputError
from playmat.inputs import write_file
from playmat.logs import Record, data_folder

INVITED = -1
"""What the table's own link opens, in place of a seat: it lets a person take a free one."""

_TABLE_ID = re.compile(r"[0-9a-f]{10}")
_OLD_LOGS = (1, 2)
"""The formats of the logs that were served before keys named their deal."""
_MOST_HOST_KEYS = 20
_LISTED = {"table", "label", "title", "variants", "started", "outcome", "names"}
_TEXTS = TypeAdapter(list[str])


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


def new_key() -> str:
    return secrets.token_hex(16)


def deal_of(header: Record) -> str:
    """What tells the game that a log's header begins from any other."""
    return digest(f"{header.get('game')} {header.get('seed_text', header.get('seed'))}")


class TableRecord(BaseModel, frozen=True):
    """The file beside a game's log: who may come to its table, and what the lobby lists."""

    table: str
    keys: dict[str, int] = {}
    """The seat that each key opens, by the key's hash."""
    free: list[int] = []
    """The seats whose cards nobody has seen."""
    closed_keys: list[str] | None = None
    """None while the table is open. Then the hashes that it had, to tell their holders so."""
    deal: str = ""
    """From ``deal_of``, so that the keys open no other game that is saved under the log's name."""
    command: str = ""
    """A hash of what ``playmat serve`` was asked for, if that opened the table."""
    hints: bool = False
    label: str = ""
    title: str = ""
    variants: list[str] = []
    started: float = 0
    first_version: int = 0
    """Versions go on rising through rematches, so that no move fits a later game."""

    outcome: str = ""
    """Empty until the game ends. The log then changes no more, so the rest is kept here."""
    seats: list[str] = []
    names: list[str] = []
    rematch: list[int] = []

    @property
    def is_closed(self) -> bool:
        return self.closed_keys is not None

    def about(self) -> dict[str, Any]:
        """What the lobby lists."""
        return self.model_dump(include=_LISTED)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def seat_of(self, key: str) -> int | None:
        return self.keys.get(digest(key))

    def with_key(self, seat: int, key: str) -> Self:
        return self.but(keys=self.keys | {digest(key): seat})

    def without_keys(self, seat: int) -> Self:
        return self.but(keys={name: opens for name, opens in self.keys.items() if opens != seat})

    def taken(self, seat: int) -> Self:
        return self.but(free=[other for other in self.free if other != seat])

    def freed(self, seat: int) -> Self:
        return self.without_keys(seat).but(free=sorted({*self.free, seat}))

    def closed(self) -> Self:
        return self.but(keys={}, closed_keys=[*(self.closed_keys or ()), *self.keys])

    def fits(self, log: Sequence[Record]) -> bool:
        """Whether a log holds the game that this was written for, and no less of it."""
        steps = [line for line in log if line.keys() & {"move", "undo", "result"}]
        is_over = bool(steps) and "result" in steps[-1]
        is_same = self.deal == deal_of(log[0]) if self.deal else log[0].get("version") in _OLD_LOGS
        return is_same and (is_over or not self.outcome)


def record_path(log: Path) -> Path:
    return log.with_name(f"{log.name.removesuffix('.jsonl')}.keys.json")


def write_record(log: Path, record: TableRecord) -> None:
    _write(record_path(log), record.model_dump_json(), "keys")


class Store:
    """One port's folder. Each table has a file in it that lists its logs, the latest last."""

    def __init__(self, port: int) -> None:
        self._folder = data_folder() / "servers" / str(port)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._host_keys = self._read("host")

    def new_host_key(self) -> str:
        key = new_key()
        self._host_keys = [*self._host_keys, digest(key)][-_MOST_HOST_KEYS:]
        self._write("host", self._host_keys)
        return key

    def is_host(self, key: str) -> bool:
        return digest(key) in self._host_keys

    def new_table_id(self) -> str:
        return secrets.token_hex(5)

    def table_ids(self) -> list[str]:
        """The table with the newest game first."""
        files = [path for path in self._folder.glob("*.json") if _TABLE_ID.fullmatch(path.stem)]
        return [path.stem for path in sorted(files, key=_changed_at, reverse=True)]

    def logs(self, table: str) -> list[Path]:
        return list(map(Path, self._read(table))) if _TABLE_ID.fullmatch(table) else []

    def record(self, table: str, number: int = 0) -> TableRecord | None:
        """That of a table's game of this number, counted from 1; by default, of its latest."""
        try:
            path = record_path(self.logs(table)[number - 1])
            record = TableRecord.model_validate_json(path.read_bytes())
        except (IndexError, OSError, ValueError):
            return None
        started = record.started or _changed_at(path)
        return record.but(started=started) if record.table == table else None

    def add_log(self, table: str, log: Path) -> None:
        self._write(table, [*self._read(table), str(log.absolute())])

    def _read(self, name: str) -> list[str]:
        try:
            return _TEXTS.validate_python(json.loads((self._folder / f"{name}.json").read_bytes()))
        except (OSError, ValueError):
            return []

    def _write(self, name: str, texts: list[str]) -> None:
        _write(self._folder / f"{name}.json", json.dumps(texts), "server's list")


def _write(path: Path, text: str, what: str) -> None:
    try:
        write_file(path, f"{text}\n".encode(), what, force=True)
    except InputError as error:
        raise InputError(error.message, code="log-not-written", place=error.place) from None


def _changed_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
