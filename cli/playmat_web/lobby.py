"""What only the host may do: open and close tables, hand out links, and fill seats."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from itertools import islice
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from playmat.kernel import ONLOOKER, setup_of
from playmat.logs import fresh_log_path
from playmat_web import limits
from playmat_web.catalogue import NewTable, Preview, catalogue, deal, described_variants, preview
from playmat_web.guard import body_of, key_of
from playmat_web.protocol import Message, RefusedError, Strict, parse, wrong_key
from playmat_web.room import Room
from playmat_web.seating import checked_player
from playmat_web.store import INVITED
from playmat_web.tables import FirstTable, Tables

_FINISHED_LISTED = 50


class NewPlayer(Strict):
    player: str


class Lobby:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._rate = limits.Rate(limits.HOST_REQUESTS_PER_SECOND, limits.HOST_REQUESTS_AT_ONCE)

    async def for_host(self, answer: Callable[[Request], Awaitable[Any]], request: Request) -> Any:
        """Every request to the lobby comes through here."""
        if not self._tables.store.is_host(key := key_of(request)):
            raise wrong_key(key)
        self._rate.spend()
        if (table := request.path_params.get("table")) and self._tables.record(table) is None:
            raise RefusedError("there is no such table")
        return await answer(request)

    async def games(self, request: Request) -> list[Message]:
        return await asyncio.to_thread(catalogue)

    async def variants(self, request: Request) -> list[Message]:
        return await asyncio.to_thread(described_variants, request.path_params["game"])

    async def rules(self, request: Request) -> Message:
        return await asyncio.to_thread(preview, parse(Preview, await body_of(request)))

    async def tables(self, request: Request) -> Message:
        asked = request.query_params.get("finished", "")[:6]
        most = int(asked) if asked.isdecimal() else _FINISHED_LISTED
        finished = await asyncio.to_thread(list, islice(self._finished(), most))
        await self._tables.tidy()
        return {"open": self._open_tables(), "finished": finished}

    async def open(self, request: Request) -> Response:
        wish = parse(NewTable, await body_of(request))
        game = await asyncio.to_thread(deal, wish)
        log = fresh_log_path(game.spec.name)
        first = FirstTable(game, log, wish.hints, label=wish.label.strip())
        return JSONResponse(await self._tables.links(await self._tables.open(first)), 201)

    async def close(self, request: Request) -> Message:
        await self._tables.remove(request.path_params["table"])
        return {}

    async def link(self, request: Request) -> Message:
        """GET shows a link, POST replaces it, and DELETE frees the seat for the table's link.

        The onlookers' former links go on working.
        """
        table, seat = request.path_params["table"], request.path_params.get("seat", INVITED)
        if seat != ONLOOKER:
            async with self._tables.visit(table) as room:
                if seat != INVITED and _seat_of(request, room) not in room.table.session.humans:
                    raise RefusedError("give this seat to a person first")
                if request.method == "DELETE":
                    await room.shut_out(seat, lambda record: record.freed(seat))
                elif request.method == "POST":
                    await room.shut_out(seat, lambda record: record.without_keys(seat))
        return {"url": await self._tables.link(table, seat, is_new=request.method == "POST")}

    async def seat(self, request: Request) -> Message:
        wish = parse(NewPlayer, await body_of(request))
        async with self._tables.visit(request.path_params["table"]) as room:
            player = checked_player(setup_of(room.table.game), wish.player)
            await room.reseat(_seat_of(request, room), player)
        return {}

    async def qr_code(self, request: Request) -> list[list[int]]:
        """The rows of a link's QR code, for the page to draw."""
        import segno

        link = (await body_of(request))[:500]
        return [list(row) for row in segno.make_qr(link).matrix]

    def _finished(self) -> Iterator[Message]:
        """A table is ``open`` until the host closes it: its links can still start a rematch."""
        store = self._tables.store
        for table in store.table_ids():
            for number in range(latest := len(store.logs(table)), 0, -1):
                if (record := store.record(table, number)) and record.outcome:
                    is_open = number == latest and not record.is_closed
                    yield record.about() | {"number": number, "open": is_open}

    def _open_tables(self) -> list[Message]:
        """Newest first. A finished one is listed while someone is at it, or if it has no log."""
        listed = [room.summary() for room in self._tables.rooms.values()]
        for name, cause in self._tables.not_reopened.items():
            if record := self._tables.store.record(name):
                nobody: Message = {"moves": 0, "to_move": [], "bots": [], "seats": []}
                problem = f"It cannot be reopened: {cause}"
                listed.append(record.about() | nobody | {"problem": problem})
        return sorted(listed, key=lambda table: -table["started"])


def _seat_of(request: Request, room: Room) -> int:
    if not 1 <= (seat := request.path_params["seat"]) <= room.table.game.players:
        raise RefusedError(f"this table has no seat {seat}", code="unknown-seat")
    return int(seat)
