"""What only the host may do: open and close tables, hand out links, and fill seats."""

import asyncio
from collections.abc import Iterator
from itertools import islice

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from playmat.bots import available_bots
from playmat.kernel import ONLOOKER, setup_of
from playmat.logs import fresh_log_path
from playmat_web import limits
from playmat_web.catalogue import NewTable, Preview, catalogue, deal, described_variants, preview
from playmat_web.guard import body_of, key_of
from playmat_web.protocol import Message, RefusedError, Strict, parse, wrong_key
from playmat_web.room import Room
from playmat_web.seating import checked_player
from playmat_web.store import INVITED, TableRecord
from playmat_web.tables import FirstTable, Tables

_FINISHED_LISTED = 50


class NewPlayer(Strict):
    player: str


class Lobby:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._rate = limits.Rate(limits.HOST_REQUESTS_PER_SECOND, limits.HOST_REQUESTS_AT_ONCE)

    async def games(self, request: Request) -> Response:
        self._require_host(request)
        return JSONResponse(await asyncio.to_thread(catalogue))

    async def variants(self, request: Request) -> Response:
        self._require_host(request)
        game = request.path_params["game"]
        return JSONResponse(await asyncio.to_thread(described_variants, game))

    async def rules(self, request: Request) -> Response:
        self._require_host(request)
        wish = parse(Preview, await body_of(request))
        return JSONResponse(await asyncio.to_thread(preview, wish))

    async def tables(self, request: Request) -> Response:
        self._require_host(request)
        asked = request.query_params.get("finished", "")[:6]
        most = int(asked) if asked.isdecimal() else _FINISHED_LISTED
        finished = await asyncio.to_thread(list, islice(self._finished(), most))
        return JSONResponse({"open": _open_tables(self._tables), "finished": finished})

    async def open(self, request: Request) -> Response:
        self._require_host(request)
        wish = parse(NewTable, await body_of(request))
        game = await asyncio.to_thread(deal, wish)
        log = fresh_log_path(game.spec.name)
        first = FirstTable(game, log, wish.hints, label=wish.label.strip())
        return JSONResponse(await self._tables.links(await self._tables.open(first)), 201)

    async def close(self, request: Request) -> Response:
        await self._tables.remove(self._table_of(request))
        return JSONResponse({})

    async def link(self, request: Request) -> Response:
        """GET shows a link, POST replaces it, and DELETE frees the seat for the table's link.

        The onlookers' former links go on working.
        """
        tables, table = self._tables, self._table_of(request)
        seat = request.path_params.get("seat", INVITED)
        if seat != ONLOOKER:
            async with tables.visit(table) as room:
                if seat != INVITED and _seat_of(request, room) not in room.table.session.humans:
                    raise RefusedError("give this seat to a person first")
                if request.method == "DELETE":
                    await room.shut_out(seat, lambda record: record.freed(seat))
                elif request.method == "POST":
                    await room.shut_out(seat, lambda record: record.without_keys(seat))
        return JSONResponse(
            {"url": await tables.link(table, seat, is_new=request.method == "POST")}
        )

    async def seat(self, request: Request) -> Response:
        table = self._table_of(request)
        wish = parse(NewPlayer, await body_of(request))
        async with self._tables.visit(table) as room:
            player = checked_player(setup_of(room.table.game), wish.player)
            await room.reseat(_seat_of(request, room), player)
        return JSONResponse({})

    async def qr_code(self, request: Request) -> Response:
        """The rows of a link's QR code, for the page to draw."""
        import segno

        self._require_host(request)
        link = (await body_of(request))[:500]
        return JSONResponse([list(row) for row in segno.make_qr(link).matrix])

    def _require_host(self, request: Request) -> None:
        if not self._tables.store.is_host(key := key_of(request)):
            raise wrong_key(key)
        self._rate.spend()

    def _table_of(self, request: Request) -> str:
        self._require_host(request)
        if self._tables.record(table := request.path_params["table"]) is None:
            raise RefusedError("there is no such table")
        return str(table)

    def _finished(self) -> Iterator[Message]:
        """A table is ``open`` until the host closes it: its links can still start a rematch."""
        store = self._tables.store
        for table in store.table_ids():
            for number in range(latest := len(store.logs(table)), 0, -1):
                if (record := store.record(table, number)) and record.outcome:
                    is_open = number == latest and not record.is_closed
                    yield _about(record) | {
                        "number": number,
                        "names": record.names,
                        "open": is_open,
                    }


def _open_tables(tables: Tables) -> list[Message]:
    """The newest first. A finished one is listed while someone is at it, or if it has no log."""
    tables.tidy()
    listed = [summary(room) for room in tables.rooms.values()]
    for name, cause in tables.not_reopened.items():
        if record := tables.store.record(name):
            nobody: Message = {"moves": 0, "to_move": [], "bots": [], "seats": []}
            listed.append(_about(record) | nobody | {"problem": f"It cannot be reopened: {cause}"})
    return sorted(listed, key=lambda table: -table["started"])


def summary(room: Room) -> Message:
    table = room.table
    return _about(table.record) | {
        "moves": table.game.moves,
        "to_move": list(table.game.seats_to_move),
        "problem": table.problem,
        "bots": list(available_bots(setup_of(table.game))),
        "seats": table.seats_json({guest.seat for guest in room.guests}),
    }


def _about(record: TableRecord) -> Message:
    return record.model_dump(include={"table", "label", "title", "variants", "started", "outcome"})


def _seat_of(request: Request, room: Room) -> int:
    if not 1 <= (seat := request.path_params["seat"]) <= room.table.game.players:
        raise RefusedError(f"this table has no seat {seat}", code="unknown-seat")
    return int(seat)
