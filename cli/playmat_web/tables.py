"""All the tables of one server. A finished table that nobody is at lives only in its files."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from playmat import RecordedGame
from playmat.kernel import ONLOOKER
from playmat.session import MOVE_TIMEOUT
from playmat_web import limits
from playmat_web.protocol import Message, RefusedError, closed_table, wrong_key
from playmat_web.room import Room
from playmat_web.seating import require_own_name
from playmat_web.store import INVITED, Store, TableRecord, digest, new_key, write_record
from playmat_web.table import ServedTable
from playmat_web.workers import Workers


class FirstTable(NamedTuple):
    """A game that is dealt and seated, and how its table is to be run."""

    game: RecordedGame
    log: Path | None
    hints: bool = False
    force: bool = False
    move_timeout: float = MOVE_TIMEOUT
    label: str = ""
    command: str = ""
    """What was asked for. A game in progress that was asked for in the same words stands in."""


class Tables:
    def __init__(self, store: Store, url: str, pace: float, warn: Callable[[str], None]) -> None:
        self.store, self.url, self.warn = store, url, warn
        self.rooms: dict[str, Room] = {}
        self.not_reopened: dict[str, str] = {}
        """Why each table whose game was not over could not be brought back."""
        self.connections = 0
        self.workers = Workers()
        self._pace = pace
        self._shown: dict[tuple[str, int], str] = {}  # The files hold only the keys' hashes.
        self._locks = WeakValueDictionary[str, asyncio.Lock]()
        self._opening = 0

    def record(self, table: str) -> TableRecord | None:
        return self.rooms[table].table.record if table in self.rooms else self.store.record(table)

    def seat_of(self, table: str, key: str) -> int:
        """The seat that a key opens at a table, or ``ONLOOKER``, or ``INVITED``."""
        record = self.record(table)
        if record is not None and digest(key) in (record.closed_keys or ()):
            raise closed_table()
        if record is None or (seat := record.seat_of(key)) is None:
            raise wrong_key(key)
        return seat

    def link_with(self, table: str, seat: int, key: str) -> str:
        """A browser sends nobody what follows the ``#``: no log or ``Referer`` can hold the key."""
        return f"{self.url}{'j' if seat == INVITED else 't'}/{table}#key={key}"

    async def link(self, table: str, seat: int, *, is_new: bool = False) -> str:
        """A link that works. After a restart that is a further one, as only hashes are kept."""
        record, key = self.record(table), self._shown.get((table, seat), "")
        if is_new or record is None or record.seat_of(key) != seat:
            key = new_key()
            await self.amend(table, lambda record: record.with_key(seat, key))
            self._shown[table, seat] = key
        return self.link_with(table, seat, key)

    async def links(self, table: str) -> Message:
        people = self.rooms[table].table.session.humans
        return {
            "table": table,
            "join": await self.link(table, INVITED),
            "watch": await self.link(table, ONLOOKER),
            "seats": [{"seat": seat, "url": await self.link(table, seat)} for seat in people],
        }

    async def amend(self, name: str, change: Callable[[TableRecord], TableRecord]) -> None:
        """Change a table's record, wherever that is now."""
        async with self._lock(name):
            if room := self.rooms.get(name):
                await room.change(partial(room.table.amend, change))
            elif record := self.store.record(name):
                write_record(self.store.logs(name)[-1], change(record))

    async def open(self, first: FirstTable) -> str:
        """Open a table, and return its name."""
        for seat in first.game.names:
            require_own_name(list(first.game.names.values()), seat)
        await self.tidy()
        record = TableRecord(
            table=(name := self.store.new_table_id()),
            free=list(range(1, first.game.players + 1)),
            hints=first.hints,
            label=first.label,
            command=first.command and digest(first.command),
        )
        people = [seat for seat, label in enumerate(first.game.seats, 1) if label == "human"]
        keys = {(name, seat): new_key() for seat in (INVITED, ONLOOKER, *people)}
        record = record.but(keys={digest(key): seat for (_, seat), key in keys.items()})
        table = ServedTable(record, self.store, partial(self._warn_of, name), first.move_timeout)
        await self._start(table, partial(table.begin, first.game, first.log, force=first.force))
        self._shown |= keys
        return name

    async def bring_back(self) -> None:
        """Reopen every table whose game was not over."""
        for name in self.store.table_ids():
            if (record := self.store.record(name)) and not (record.outcome or record.is_closed):
                try:
                    async with self.visit(name):
                        pass
                except Exception as error:
                    self.not_reopened[name] = str(error)
                    self._warn_of(name, f"it cannot be reopened: {error}")

    @asynccontextmanager
    async def visit(self, name: str) -> AsyncIterator[Room]:
        """A table's room, which is read from its files if need be, and stays while it is in use."""
        async with self._lock(name):
            room = self.rooms.get(name) or await self._reopen(name)
            room.visitors += 1
        try:
            yield room
        finally:
            room.visitors -= 1
            await self._put_away(name)

    async def tidy(self) -> None:
        """Put away the tables whose bots finished the game with nobody there."""
        for name in [name for name, room in self.rooms.items() if room.table.record.outcome]:
            await self._put_away(name)

    async def remove(self, name: str) -> None:
        """Close a table for good. Its links stop working, and its logs stay."""
        await self.amend(name, TableRecord.closed)
        self.not_reopened.pop(name, None)
        if room := self.rooms.pop(name, None):
            await room.close()

    async def close(self) -> None:
        rooms, self.rooms = self.rooms, {}
        await asyncio.gather(*(room.close() for room in rooms.values()), return_exceptions=True)
        self.workers.close()

    def report(self, error: Exception) -> None:
        self.warn(f"warning: a request failed: {type(error).__name__}: {error}")

    def _lock(self, name: str) -> asyncio.Lock:
        """It is held while a table goes from its files into a room, or back."""
        return self._locks.setdefault(name, asyncio.Lock())

    async def _put_away(self, name: str) -> None:
        async with self._lock(name):
            room = self.rooms.get(name)
            if room and not room.visitors and room.table.log and room.table.record.outcome:
                await self.rooms.pop(name).close()
                if not (self.rooms or self._opening):
                    asyncio.get_running_loop().call_soon(gc.collect)  # Nobody waits for it now.

    async def _reopen(self, name: str) -> Room:
        if (record := self.store.record(name)) is None or record.is_closed:
            raise closed_table()
        table = ServedTable(record, self.store, partial(self._warn_of, name))
        room = await self._start(table, table.reopen)
        self.not_reopened.pop(name, None)
        return room

    async def _start(self, table: ServedTable, begin: Callable[[], None]) -> Room:
        playing = sum(not room.table.record.outcome for room in self.rooms.values())
        if playing + self._opening >= limits.MOST_TABLES:
            message = f"{limits.MOST_TABLES} tables are open, which is the limit; close one"
            raise RefusedError(message, code="too-many")
        room = Room(table, self.workers, self._pace)
        self._opening += 1
        try:
            await room.call(begin)
        except BaseException:
            await room.close()
            raise
        finally:
            self._opening -= 1
        self.rooms[table.record.table] = room
        room.wake_bots()
        return room

    def _warn_of(self, name: str, text: str) -> None:
        self.warn(f"warning: table {name}: {text.removeprefix('warning: ')}")
