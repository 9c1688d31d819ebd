"""Every address that the server answers."""

import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import unquote, urlsplit

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, Router, WebSocketRoute

from playmat.display import TEMPLATES
from playmat_web import invitation
from playmat_web.finished import Finished
from playmat_web.guard import refusal
from playmat_web.lobby import Lobby
from playmat_web.protocol import is_public
from playmat_web.sockets import connect
from playmat_web.tables import Tables

Endpoint = Callable[[Request], Awaitable[Response]]

_STATIC = Path(__file__).with_name("static")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
# A page is sent whatever follows, since a chat program may have changed that. See server.js.
_PAGES = {
    "/": "lobby.html",
    "/#{rest:path}": "lobby.html",
    "/j/{rest:path}": "join.html",
    "/t/{rest:path}": "table.html",
    "/r/{rest:path}": "replay.html",
}


def build_app(tables: Tables, finished: Finished) -> Starlette:
    """The pages are the same for everyone and hold nothing. All under ``/api`` needs a key.

    All is also served under the path of the server's public address, which a proxy need not strip.
    """
    lobby, table = Lobby(tables), "/api/tables/{table}"
    prefix = urlsplit(tables.url).path.rstrip("/")
    api: list[tuple[str, str, Endpoint]] = [
        ("GET", "/api/games", lobby.games),
        ("GET", "/api/games/{game}/variants", lobby.variants),
        ("POST", "/api/rules", lobby.rules),
        ("POST", "/api/qr", lobby.qr_code),
        ("GET", "/api/tables", lobby.tables),
        ("POST", "/api/tables", lobby.open),
        ("DELETE", table, lobby.close),
        ("GET POST", table + "/link", lobby.link),
        ("GET POST", table + "/seats", invitation.seats),
        ("PUT", table + "/seats/{seat:int}", lobby.seat),
        ("GET POST DELETE", table + "/seats/{seat:int}/link", lobby.link),
        ("GET", table + "/games/{number:int}/{what}", finished.get),
    ]
    files = [file for file in (*TEMPLATES.iterdir(), *_STATIC.iterdir()) if file.suffix in _TYPES]
    routes: list[BaseRoute] = [
        WebSocketRoute(table + "/socket", connect),
        *(Route(path, _answering(job, tables), methods=how.split()) for how, path, job in api),
        *(Route(f"/static/{f.name}", _sending(f.read_bytes(), _TYPES[f.suffix])) for f in files),
        *(Route(path, _page(name, prefix)) for path, name in _PAGES.items()),
    ]
    if prefix:
        routes += [
            Mount(unquote(prefix), Router(list(routes), redirect_slashes=False)),
            Route(unquote(prefix) + "{rest}", _page("lobby.html", prefix)),
            Route(unquote(prefix), _page("lobby.html", prefix)),
        ]
    app = Starlette(routes=routes)
    app.router.redirect_slashes = False  # Behind a proxy, a redirect would lead astray.
    app.state.tables = tables
    return app


def _answering(endpoint: Endpoint, tables: Tables) -> Endpoint:
    async def answer(request: Request) -> Response:
        try:
            return await endpoint(request)
        except Exception as error:
            if not is_public(error):
                tables.warn(f"warning: a request failed: {type(error).__name__}: {error}")
            return refusal(error)

    return answer


def _page(name: str, prefix: str) -> Endpoint:
    """It names its files from the root, so that it works however its own address ends."""
    html = (_STATIC / name).read_text(encoding="utf-8")
    return _sending(re.sub(r'"(\.\./)?static/', f'"{prefix}/static/', html).encode(), "text/html")


def _sending(content: bytes, media_type: str) -> Endpoint:
    async def send(request: Request) -> Response:
        return Response(content, media_type=media_type)

    return send
