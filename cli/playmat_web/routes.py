"""Every address that the server answers."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route, Router, WebSocketRoute

from playmat.display import TEMPLATES
from playmat_web import invitation
from playmat_web.finished import Finished
from playmat_web.lobby import Lobby
from playmat_web.protocol import RefusedError, error_json
from playmat_web.sockets import connect
from playmat_web.tables import Tables

Endpoint = Callable[[Request], Awaitable[Any]]
"""It gives a response, or else the data to send as JSON."""

_STATIC = Path(__file__).with_name("static")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES = {
    "bad-key": 403, "refused": 409, "too-large": 413, "too-fast": 429, "too-many": 429,
    "seat-taken": 409, "log-not-written": 507,
}  # fmt: skip


def build_app(tables: Tables, finished: Finished) -> Router:
    """The pages are the same for everyone and hold nothing. All under ``/api`` needs a key.

    All is also served under the path of the server's public address, which a proxy need not strip.
    """

    def api(methods: str, path: str, endpoint: Endpoint) -> Route:
        return Route(f"/api{path}", partial(_answer, tables, endpoint), methods=methods.split())

    def host_api(methods: str, path: str, endpoint: Endpoint) -> Route:
        return api(methods, path, partial(lobby.for_host, endpoint))

    lobby, table = Lobby(tables), "/tables/{table}"
    prefix = urlsplit(tables.url).path.rstrip("/")
    front = _page(prefix, "lobby", "page lobby")
    files = [file for file in (*TEMPLATES.iterdir(), *_STATIC.iterdir()) if file.suffix in _TYPES]
    routes: list[BaseRoute] = [
        WebSocketRoute(f"/api{table}/socket", partial(connect, tables)),
        api("GET POST", table + "/seats", partial(invitation.seats, tables)),
        api("GET", table + "/games/{number:int}/{what}", finished.get),
        host_api("GET", "/games", lobby.games),
        host_api("GET", "/games/{game}/variants", lobby.variants),
        host_api("POST", "/rules", lobby.rules),
        host_api("POST", "/qr", lobby.qr_code),
        host_api("GET", "/tables", lobby.tables),
        host_api("POST", "/tables", lobby.open),
        host_api("DELETE", table, lobby.close),
        host_api("GET POST", table + "/link", lobby.link),
        host_api("PUT", table + "/seats/{seat:int}", lobby.seat),
        host_api("GET POST DELETE", table + "/seats/{seat:int}/link", lobby.link),
        *(Route(f"/static/{f.name}", _sending(f.read_bytes(), _TYPES[f.suffix])) for f in files),
        # A page is sent whatever follows, which a chat program may have changed. See server.js.
        Route("/", front),
        Route("/#{rest:path}", front),
        Route("/j/{rest:path}", _page(prefix, "join", "page lobby")),
        Route("/t/{rest:path}", _page(prefix, "table", "mat page live")),
        Route("/r/{rest:path}", _page(prefix, "finished", "mat page replay live")),
    ]
    if path := unquote(prefix):
        under = Mount(path, Router(list(routes), redirect_slashes=False))
        routes += [under, Route(path + "{rest}", front), Route(path, front)]
    return Router(routes, redirect_slashes=False)  # Behind a proxy, a redirect would lead astray.


async def _answer(tables: Tables, endpoint: Endpoint, request: Request) -> Response:
    try:
        answer = await endpoint(request)
        return answer if isinstance(answer, Response) else JSONResponse(answer)
    except Exception as error:
        status = _STATUSES.get(error.code, 400) if isinstance(error, RefusedError) else 500
        return JSONResponse({"error": error_json(error, tables.report)}, status)


def _page(prefix: str, script: str, styles: str) -> Endpoint:
    """It names its files from the root, so that it works however its own address ends."""
    links = [f'<link rel="stylesheet" href="{prefix}/static/{s}.css">' for s in styles.split()]
    html = (_STATIC / "page.html").read_text(encoding="utf-8")
    html = html.format(prefix=prefix, script=script, styles="\n".join(links))
    return _sending(html.encode(), "text/html")


def _sending(content: bytes, media_type: str) -> Endpoint:
    async def send(request: Request) -> Response:
        return Response(content, media_type=media_type)

    return send
