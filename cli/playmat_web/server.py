"""Starting and stopping the server."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from typing import NamedTuple

import uvicorn

from playmat.bots import runs_outside_code
from playmat.inputs import same_file
from playmat_web import limits
from playmat_web.addresses import base_url, listen, own_names
from playmat_web.finished import Finished
from playmat_web.guard import Guard
from playmat_web.protocol import Message
from playmat_web.routes import build_app
from playmat_web.store import Store, digest
from playmat_web.tables import FirstTable, Tables

_FILES_NEEDED = 2 * limits.MOST_CONNECTIONS + 2 * limits.MOST_TABLES
_OBJECTS_PER_COLLECTION = 5_000


class Links(NamedTuple):
    lobby: str
    first: Message | None
    """The links of the table that was asked for."""
    about: Message | None
    """That table as the lobby lists it."""
    goes_on: bool
    """Whether it is a game from an earlier run."""
    others: list[Message]
    """The other tables that came back from an earlier run."""


def serve(
    host: str,
    port: int,
    *,
    url: str | None,
    pace: float,
    first: FirstTable | None,
    ready: Callable[[Links], None],
    warn: Callable[[str], None],
) -> None:
    """Serve until a signal comes. ``ready`` is called once the links work."""
    _allow_open_files()
    with listen(host, port) as listener, _holding_signals() as signals:
        port = listener.getsockname()[1]
        tables = Tables(Store(port), base_url(host, port, url), pace, warn)
        asyncio.run(_run(tables, listener, own_names(host), first, ready, signals))


async def _run(
    tables: Tables,
    listener: socket.socket,
    names: list[str],
    first: FirstTable | None,
    ready: Callable[[Links], None],
    signals: list[int],
) -> None:
    finished = Finished(tables)

    class Server(uvicorn.Server):
        def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
            return nullcontext()

        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready(links)

        async def on_tick(self, counter: int) -> bool:
            return await super().on_tick(counter) or bool(signals)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await finished.close()  # Or uvicorn would wait for the reviews that are under way.
            await super().shutdown(sockets)

    config = uvicorn.Config(
        Guard(build_app(tables, finished), tables.url, names),
        workers=1,  # Or it would read WEB_CONCURRENCY.
        ws="websockets-sansio",
        ws_max_size=limits.LARGEST_MESSAGE,
        ws_ping_interval=limits.SECONDS_BETWEEN_PINGS,
        ws_ping_timeout=limits.SECONDS_BETWEEN_PINGS,
        ws_per_message_deflate=False,  # It would cost each connection 100 kB.
        limit_concurrency=2 * limits.MOST_CONNECTIONS,
        timeout_graceful_shutdown=2,
        lifespan="off",
        access_log=False,
        log_level="error",
        proxy_headers=False,
        server_header=False,
    )
    try:
        _collect_garbage_seldom()
        await tables.bring_back()
        links = await _first_links(tables, first)
        await Server(config).serve([listener])
    finally:
        await finished.close()
        await tables.close()


async def _first_links(tables: Tables, first: FirstTable | None) -> Links:
    lobby = f"{tables.url}#key={tables.store.new_host_key()}"
    if first is None:
        return Links(lobby, None, None, False, [room.summary() for room in tables.rooms.values()])
    earlier = await _go_on_with(tables, first)
    name = earlier or await tables.open(first)
    async with tables.visit(name) as room:
        others = [other.summary() for other in tables.rooms.values() if other is not room]
        return Links(lobby, await tables.links(name), room.summary(), bool(earlier), others)


async def _go_on_with(tables: Tables, first: FirstTable) -> str | None:
    """The game in progress that the same command began. One whose log is to be replaced closes."""
    for name, room in list(tables.rooms.items()):
        table = room.table
        if first.command and table.record.command == digest(first.command):
            table.move_timeout = first.move_timeout
            for seat, player in enumerate(first.game.seats, 1):
                if runs_outside_code(player):  # The command names it again, so it may start.
                    await room.reseat(seat, player)
            return name
        if first.force and first.log and table.log and same_file(first.log, table.log):
            await tables.remove(name)
    return None


@contextmanager
def _holding_signals() -> Iterator[list[int]]:
    """List the signals that come, and raise the first once the block has ended.

    An exception from a handler could be lost in one of the event loop's tasks. A second Ctrl-C
    is not held.
    """
    signals: list[int] = []

    def hold(number: int, _: object) -> None:
        signals.append(number)
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with ExitStack() as restoring:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            is_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
            if number and not is_nohup:
                restoring.callback(signal.signal, number, signal.signal(number, hold))
        yield signals
    if signals:
        signal.raise_signal(signals[0])


def _collect_garbage_seldom() -> None:
    """A collection stops every table, so it leaves out the modules, which are there to stay."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


def _allow_open_files() -> None:
    """Many systems start a process with room for only 256 or 1,024 files and connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES_NEEDED if hard == resource.RLIM_INFINITY else min(_FILES_NEEDED, hard)
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
