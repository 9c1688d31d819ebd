"""Starting and stopping the server."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import uvicorn

from playmat_web import limits
from playmat_web.addresses import base_url, listen, own_names
from playmat_web.finished import Finished
from playmat_web.guard import Guard
from playmat_web.routes import build_app
from playmat_web.store import Store
from playmat_web.tables import FirstTable, Tables

_FILES_NEEDED = 2 * limits.MOST_CONNECTIONS + 2 * limits.MOST_TABLES
_OBJECTS_PER_COLLECTION = 5_000


class Links(NamedTuple):
    lobby: str
    watch: str | None
    seats: dict[int, str]
    reopened: int
    """How many tables came back from an earlier run."""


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
    with listen(host, port) as listener:
        port = listener.getsockname()[1]
        address = base_url(host, port, url)
        tables = Tables(Store(port), address, pace, warn)
        asyncio.run(_run(tables, listener, own_names(host), first, ready))


async def _run(
    tables: Tables,
    listener: socket.socket,
    names: list[str],
    first: FirstTable | None,
    ready: Callable[[Links], None],
) -> None:
    finished = Finished(tables)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready(links)

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await finished.close()  # Or uvicorn would wait for the reviews that are under way.
            await super().shutdown(sockets)
            await close()  # Now, since uvicorn goes on to raise the signal that stopped it.

    async def close() -> None:
        await tables.close()
        await finished.close()

    config = uvicorn.Config(
        Guard(build_app(tables, finished), tables.url, names),
        ws="websockets-sansio",
        ws_max_size=limits.LARGEST_MESSAGE,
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
        reopened = len(tables.rooms)
        table = await tables.open(first) if first else {"watch": None, "seats": []}
        seats = {entry["seat"]: entry["url"] for entry in table["seats"]}
        links = Links(
            f"{tables.url}#key={tables.store.new_host_key()}", table["watch"], seats, reopened
        )
        await Server(config).serve([listener])
    finally:
        await close()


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
