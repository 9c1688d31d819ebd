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
from playmat_web.protocol import Message, RefusedError, wrong_key
from playmat_web.room import Room
from playmat_web.store import Store, TableRecord
from playmat_web.table import ServedTable
from playmat_web.workers import Workers


class FirstTable(NamedTuple):
    """A game that is dealt and seated, and how its table is to be run."""

    game: RecordedGame
    log: Path | None
    variants: list[str]
    hints: bool
    force: bool = False
    move_timeout: float = MOVE_TIMEOUT


class Tables:
    def __init__(self, store: Store, url: str, pace: float, warn: Callable[[str], None]) -> None:
        self.store, self.url, self.warn = store, url, warn
        self.rooms: dict[str, Room] = {}
        self.connections = 0
        self.workers = Workers()
        self._pace = pace
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._closing: dict[str, asyncio.Task[None]] = {}
        self._visitors = Counter[str]()

    def record(self, table: str) -> TableRecord | None:
        return self.rooms[table].table.record if table in self.rooms else self.store.record(table)

    def seat_of(self, table: str, key: str) -> int:
        """The seat that a key opens at a table, or ``ONLOOKER``."""
        record = self.record(table)
        if record is None or (seat := record.seat_of(key)) is None:
            raise wrong_key()
        return seat

    def link(self, table: str, key: str) -> str:
        """A browser sends nobody what follows the ``#``: no log or ``Referer`` can hold the key."""
        return f"{self.url}t/{table}#key={key}"

    async def open(self, first: FirstTable) -> Message:
        """Open a table. Its keys are known only here, so this returns its links."""
        self._require_space()
        name = self.store.new_table_id()
        record = TableRecord(table=name, hints=first.hints, variants=first.variants)
        people = [seat for seat, label in enumerate(first.game.seats, 1) if label == "human"]
        links = {seat: self.link(name, record.new_key(seat)) for seat in (ONLOOKER, *people)}
        table = ServedTable(record, self.store, partial(self._warn_of, name), first.move_timeout)
        await self._start(
            name, table, partial(table.begin, first.game, first.log, force=first.force)
        )
        seats = [{"seat": seat, "url": links[seat]} for seat in people]
        return {"table": name, "watch": links[ONLOOKER], "seats": seats}

    async def bring_back(self) -> None:
        """Reopen every table whose game was not over."""
        for name in self.store.table_ids():
            if (record := self.store.record(name)) and not record.outcome:
                try:
                    async with self.visit(name):
                        pass
                except Exception as error:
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
        self.store.forget(name)
        if room := self.rooms.pop(name, None):
            await room.close()

    async def close(self) -> None:
        rooms, self.rooms = self.rooms, {}
        await asyncio.gather(*(room.close() for room in rooms.values()), return_exceptions=True)
        await asyncio.gather(*self._closing.values(), return_exceptions=True)
        self.workers.close()

    def _put_away(self, name: str) -> None:
        room = self.rooms.get(name)
        if room and (room.log_has_failed or (room.table.log and room.table.record.outcome)):
            self._closing[name] = asyncio.create_task(self.rooms.pop(name).close())
            self._closing[name].add_done_callback(lambda _: self._forget(name))

    def _forget(self, name: str) -> None:
        del self._closing[name]
        if not (self.rooms or self._closing or self._opening):
            gc.collect()  # Nobody waits for it now.

    def _start_again(self, name: str) -> None:
        if (record := self.store.record(name)) is None:
            raise wrong_key()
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
