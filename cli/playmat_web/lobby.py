"""What only the host may do: open and close tables, hand out links, and fill seats."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from playmat.bots import available_bots
from playmat.kernel import ONLOOKER
from playmat.logs import fresh_log_path
from playmat_web import limits
from playmat_web.guard import body_of, key_of
from playmat_web.protocol import Message, RefusedError, Strict, parse, wrong_key
from playmat_web.room import Room
from playmat_web.seating import NewTable, catalogue, checked_player, deal, public_label
from playmat_web.tables import FirstTable, Tables

_MOST_FINISHED_LISTED = 50


class NewPlayer(Strict):
    player: str


class Lobby:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._rate = limits.Rate(limits.HOST_REQUESTS_PER_SECOND, limits.HOST_REQUESTS_AT_ONCE)

    async def games(self, request: Request) -> Response:
        self._require_host(request)
        return JSONResponse(await asyncio.to_thread(catalogue))

    async def tables(self, request: Request) -> Response:
        self._require_host(request)
        self._tables.tidy()
        rooms = reversed(self._tables.rooms.items())
        # A finished table is still open while a rematch may come, or if it has no log.
        listed = [_summary(name, room) for name, room in rooms]
        return JSONResponse({"open": listed, "finished": await asyncio.to_thread(self._finished)})

    async def open(self, request: Request) -> Response:
        self._require_host(request)
        wish = parse(NewTable, await body_of(request))
        game = await asyncio.to_thread(deal, wish)
        first = FirstTable(game, fresh_log_path(game.spec.name), wish.variants, wish.hints)
        return JSONResponse(await self._tables.open(first), 201)

    async def close(self, request: Request) -> Response:
        await self._tables.remove(self._table_of(request))
        return JSONResponse({})

    async def link(self, request: Request) -> Response:
        """A new link. A seat's former link stops working, and whoever used it is dropped."""
        table = self._table_of(request)
        async with self._tables.visit(table) as room:
            seat = _seat_of(request, room, lowest=ONLOOKER)
            if seat != ONLOOKER and seat not in room.table.session.humans:
                raise RefusedError("give this seat to a person first")
            key = await room.call(partial(room.table.new_key, seat))
            room.drop(*(guest for guest in room.guests if guest.seat == seat != ONLOOKER))
        return JSONResponse({"url": self._tables.link(table, key)})

    async def seat(self, request: Request) -> Response:
        table = self._table_of(request)
        wish = parse(NewPlayer, await body_of(request))
        async with self._tables.visit(table) as room:
            player = checked_player(room.table.game.spec, wish.player)
            await room.reseat(_seat_of(request, room, lowest=1), player)
        return JSONResponse({})

    async def qr_code(self, request: Request) -> Response:
        """The rows of a link's QR code, for the page to draw."""
        import segno

        self._require_host(request)
        link = (await body_of(request))[:500]
        return JSONResponse([list(row) for row in segno.make_qr(link).matrix])

    def _require_host(self, request: Request) -> None:
        if not self._tables.store.is_host(key_of(request)):
            raise wrong_key()
        self._rate.spend()

    def _table_of(self, request: Request) -> str:
        self._require_host(request)
        if self._tables.record(table := request.path_params["table"]) is None:
            raise RefusedError("there is no such table")
        return str(table)

    def _finished(self) -> list[Message]:
        store, games = self._tables.store, list[Message]()
        for table in store.table_ids():
            for number in range(len(store.logs(table)), 0, -1):
                if (record := store.record(table, number)) and record.outcome:
                    about = record.model_dump(include={"table", "title", "variants", "outcome"})
                    games.append(about | {"number": number})
                if len(games) == _MOST_FINISHED_LISTED:
                    return games
        return games


def _seat_of(request: Request, room: Room, lowest: int) -> int:
    if not lowest <= (seat := request.path_params["seat"]) <= room.table.game.players:
        raise RefusedError(f"this table has no seat {seat}", code="unknown-seat")
    return int(seat)


def _summary(name: str, room: Room) -> Message:
    table, present = room.table, {guest.seat for guest in room.guests}
    seats = zip(table.game.names.items(), table.session.seats, strict=True)
    return {
        **table.record.model_dump(include={"title", "variants", "outcome"}),
        "table": name,
        "moves": table.game.moves,
        "problem": table.problem,
        "bots": list(available_bots(table.game.spec)),
        "seats": [
            {"name": called, "player": public_label(label), "present": seat in present}
            for (seat, called), label in seats
        ],
    }
