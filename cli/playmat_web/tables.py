"""All the tables of one server. A finished table that nobody is at lives only in its files."""

import asyncio
import gc
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playmat import RecordedGame
from playmat.kernel import ONLOOKER
from playmat.session import MOVE_TIMEOUT
from playmat_web import limits
from playmat_web.protocol import Message, RefusedError, closed_table, wrong_key
from playmat_web.room import Room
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
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._closing: dict[str, asyncio.Task[None]] = {}
        self._visitors = Counter[str]()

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
        while task := self._opening.get(name) or self._closing.get(name):
            await asyncio.wait([task])
        if room := self.rooms.get(name):
            async with self.visit(name):
                await room.change(partial(room.table.amend, change))
        elif record := self.store.record(name):
            write_record(self.store.logs(name)[-1], change(record))

    async def open(self, first: FirstTable) -> str:
        """Open a table, and return its name."""
        self._require_space()
        record = TableRecord(
            table=(name := self.store.new_table_id()),
            free=list(range(1, first.game.players + 1)),
            hints=first.hints,
            label=first.label,
            command=first.command and digest(first.command),
        )
        people = [seat for seat, label in enumerate(first.game.seats, 1) if label == "human"]
        for seat in (INVITED, ONLOOKER, *people):
            record = record.with_key(seat, self._shown.setdefault((name, seat), new_key()))
        table = ServedTable(record, self.store, partial(self._warn_of, name), first.move_timeout)
        await self._start(
            name, table, partial(table.begin, first.game, first.log, force=first.force)
        )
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
        self._visitors[name] += 1
        try:
            if name not in self.rooms and name not in self._opening:
                self._start_again(name)
            yield self.rooms.get(name) or await asyncio.shield(self._opening[name])
        finally:
            self._visitors[name] -= 1
            if not self._visitors[name]:
                del self._visitors[name]
                self._put_away(name)

    def tidy(self) -> None:
        """Put away the tables whose bots finished the game with nobody there."""
        for name in self.rooms.keys() - self._visitors.keys():
            self._put_away(name)

    async def remove(self, name: str) -> None:
        """Close a table for good. Its links stop working, and its logs stay."""
        await self.amend(name, TableRecord.closed)
        self.not_reopened.pop(name, None)
        if room := self.rooms.pop(name, None):
            await room.close()

    async def close(self) -> None:
        rooms, self.rooms = self.rooms, {}
        await asyncio.gather(*(room.close() for room in rooms.values()), return_exceptions=True)
        await asyncio.gather(*self._closing.values(), return_exceptions=True)
        self.workers.close()

    def _put_away(self, name: str) -> None:
        room = self.rooms.get(name)
        if room and room.table.log and room.table.record.outcome:
            self._closing[name] = asyncio.create_task(self.rooms.pop(name).close())
            self._closing[name].add_done_callback(lambda _: self._forget(name))

    def _forget(self, name: str) -> None:
        del self._closing[name]
        if not (self.rooms or self._closing or self._opening):
            gc.collect()  # Nobody waits for it now.

    def _start_again(self, name: str) -> None:
        if (record := self.store.record(name)) is None or record.is_closed:
            raise closed_table()
        self._require_space()
        table = ServedTable(record, self.store, partial(self._warn_of, name))
        self._start(name, table, table.reopen)

    def _start(
        self, name: str, table: ServedTable, begin: Callable[[], None]
    ) -> asyncio.Task[Room]:
        async def start() -> Room:
            room = Room(table, self.workers, self._pace)
            try:
                if name in self._closing:  # Its log is still locked.
                    await asyncio.wait([self._closing[name]])
                await room.call(begin)
            except BaseException:
                await room.close()
                raise
            finally:
                del self._opening[name]
            self.rooms[name] = room
            self.not_reopened.pop(name, None)
            room.wake_bots()
            return room

        self._opening[name] = asyncio.create_task(start())
        return self._opening[name]

    def _require_space(self) -> None:
        self.tidy()
        playing = sum(not room.table.record.outcome for room in self.rooms.values())
        if playing + len(self._opening) >= limits.MOST_TABLES:
            message = f"{limits.MOST_TABLES} tables are open, which is the limit; close one"
            raise RefusedError(message, code="too-many")

    def _warn_of(self, name: str, text: str) -> None:
        self.warn(f"warning: table {name}: {text.removeprefix('warning: ')}")
