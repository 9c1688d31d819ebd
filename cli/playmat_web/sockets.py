"""One client's connection to a table, from its greeting to its leaving."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from playmat.kernel import ONLOOKER
from playmat_web import limits
from playmat_web.invitation import require_invitation
from playmat_web.protocol import PROTOCOL, Hello, RefusedError, Request, parse
from playmat_web.room import Guest, Room, encoded, encoded_error
from playmat_web.tables import Tables

_GONE = (WebSocketDisconnect, RuntimeError, OSError)  # How a closed connection shows itself.
_SECONDS_TO_CLOSE = 2.0


async def connect(tables: Tables, socket: WebSocket) -> None:
    tables.connections += 1
    try:
        await socket.accept()
        await _serve(socket, tables, socket.path_params["table"])
    except WebSocketDisconnect:
        pass
    except Exception as error:
        refusal = encoded_error(error, tables.report)
        with suppress(*_GONE):
            await socket.send_text(refusal)
    finally:
        tables.connections -= 1
    with suppress(*_GONE):
        await asyncio.wait_for(socket.close(), _SECONDS_TO_CLOSE)


async def _serve(socket: WebSocket, tables: Tables, table: str) -> None:
    if tables.connections > limits.MOST_CONNECTIONS:
        message = f"the server has its limit of {limits.MOST_CONNECTIONS:,} connections"
        raise RefusedError(message, code="too-many")
    try:
        hello = parse(Hello, await asyncio.wait_for(_receive(socket), limits.SECONDS_TO_GREET))
    except TimeoutError:
        raise RefusedError("no hello came", code="bad-message") from None
    if hello.protocol != PROTOCOL:
        message = f"this server speaks protocol {PROTOCOL}, not {hello.protocol}"
        raise RefusedError(message, code="bad-protocol")
    key, claim = hello.key, hello.claim
    if claim:
        require_invitation(tables, table, key)
    tables.seat_of(table, key)  # A stranger must not make the server read a log.
    async with tables.visit(table) as room:
        if claim:
            room.spend(ONLOOKER)
            await room.claim(claim)
        guest = room.admit(max(tables.seat_of(table, claim.key if claim else key), ONLOOKER))
        try:
            await room.greet(guest)
            await _converse(socket, room, guest)
        finally:
            await room.leave(guest)


async def _converse(socket: WebSocket, room: Room, guest: Guest) -> None:
    """Until the client leaves or is dropped. Requests run in order, but none waits for a hint."""
    under_way: set[asyncio.Task[None]] = set()

    async def write() -> None:
        with suppress(*_GONE):
            while True:
                await socket.send_text(await guest.outbox.get())

    async def read() -> None:
        with suppress(*_GONE):
            while True:
                data = await _receive(socket)
                under_way.add(task := asyncio.create_task(reply(data, len(under_way))))
                task.add_done_callback(under_way.discard)

    async def reply(data: str | bytes, earlier: int) -> None:
        request = None
        try:
            try:
                request = parse(Request, data)
            finally:
                room.spend(guest.seat)
            if earlier >= limits.MESSAGES_AT_ONCE:
                raise RefusedError("wait for the answers to your requests", code="too-fast")
            answer = await room.handle(guest, request)
            guest.send(encoded({"type": "ok", "id": request.id, **answer}))
        except Exception as error:
            guest.send(encoded_error(error, room.table.report, request.id if request else None))

    tasks = [asyncio.create_task(job) for job in (write(), read(), guest.dropped.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        guest.dropped.set()


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""
