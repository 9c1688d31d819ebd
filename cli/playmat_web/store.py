"""What lets a server start again: hashes of keys, and where each table's logs are."""

import json
import re
import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from playmat.inputs import write_file
from playmat.kernel import ONLOOKER
from playmat.logs import data_folder

_TABLE_ID = re.compile(r"[0-9a-f]{10}")
_MOST_SHARED_KEYS = 20  # The host's and the onlookers': a new one leaves the latest others valid.


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def _new_key() -> str:
    return secrets.token_hex(16)


class TableRecord(BaseModel):
    """The file beside a game's log: who may come to its table, and what the lobby lists."""

    table: str
    keys: dict[str, int] = {}
    """The seat that each key opens, by the key's hash."""
    hints: bool = False
    title: str = ""
    variants: list[str] = []
    first_version: int = 0
    """Versions go on rising through rematches, so that no move fits a later game."""
    outcome: str = ""
    """Empty until the game ends."""

    def seat_of(self, key: str) -> int | None:
        return self.keys.get(_digest(key))

    def new_key(self, seat: int) -> str:
        """A seat has one key, so its former link stops working."""
        former = [digest for digest, opens in self.keys.items() if opens == seat]
        dropped = former[: 1 - _MOST_SHARED_KEYS] if seat == ONLOOKER else former
        key = _new_key()
        kept = {digest: opens for digest, opens in self.keys.items() if digest not in dropped}
        self.keys = kept | {_digest(key): seat}
        return key


def record_path(log: Path) -> Path:
    return log.with_name(f"{log.name.removesuffix('.jsonl')}.keys.json")


def read_record(log: Path) -> TableRecord | None:
    try:
        return TableRecord.model_validate_json(record_path(log).read_bytes())
    except (OSError, ValueError):
        return None


def write_record(log: Path, record: TableRecord) -> None:
    write_file(record_path(log), record.model_dump_json().encode() + b"\n", "keys", force=True)


class Store:
    """One port's folder. Each table has a file in it that lists its logs, the latest last."""

    def __init__(self, port: int) -> None:
        self._folder = data_folder() / "servers" / str(port)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._host_keys = self._read("host")

    def new_host_key(self) -> str:
        key = _new_key()
        self._host_keys = [*self._host_keys, _digest(key)][-_MOST_SHARED_KEYS:]
        self._write("host", self._host_keys)
        return key

    def is_host(self, key: str) -> bool:
        return _digest(key) in self._host_keys

    def new_table_id(self) -> str:
        return secrets.token_hex(5)

    def table_ids(self) -> list[str]:
        """The table with the newest game first."""
        files = [path for path in self._folder.glob("*.json") if _TABLE_ID.fullmatch(path.stem)]
        return [path.stem for path in sorted(files, key=_age)]

    def logs(self, table: str) -> list[Path]:
        return list(map(Path, self._read(table))) if _TABLE_ID.fullmatch(table) else []

    def record(self, table: str, number: int = 0) -> TableRecord | None:
        """That of a table's game of this number, counted from 1; by default, of its latest."""
        logs = self.logs(table)
        record = read_record(logs[number - 1]) if logs and number <= len(logs) else None
        return record if record and record.table == table else None

    def add_log(self, table: str, log: Path) -> None:
        self._write(table, [*self._read(table), str(log.absolute())])

    def forget(self, table: str) -> None:
        """The table's links stop working. Its logs stay."""
        for path in (*map(record_path, self.logs(table)), self._folder / f"{table}.json"):
            with suppress(FileNotFoundError):
                path.unlink()

    def _read(self, name: str) -> list[str]:
        try:
            return _TEXTS.validate_python(json.loads((self._folder / f"{name}.json").read_bytes()))
        except (OSError, ValueError):
            return []

    def _write(self, name: str, texts: list[str]) -> None:
        path = self._folder / f"{name}.json"
        write_file(path, json.dumps(texts).encode() + b"\n", "server's list", force=True)


_TEXTS = TypeAdapter(list[str])


def _age(path: Path) -> float:
    try:
        return -path.stat().st_mtime
    except OSError:
        return 0
