"""Every address that the server answers."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from playmat.display import TEMPLATES
from playmat_web.finished import Finished
from playmat_web.guard import refusal
from playmat_web.lobby import Lobby
from playmat_web.protocol import is_public
from playmat_web.sockets import connect
from playmat_web.tables import Tables

Endpoint = Callable[[Request], Awaitable[Response]]

_STATIC = Path(__file__).with_name("static")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_PAGES = {"/": "lobby.html", "/t/{table}": "table.html", "/r/{table}": "replay.html"}


def build_app(tables: Tables, finished: Finished) -> Starlette:
    """The pages are the same for everyone and hold nothing. All under ``/api`` needs a key."""
    lobby, table = Lobby(tables), "/api/tables/{table}"
    api: list[tuple[str, str, Endpoint]] = [
        ("GET", "/api/games", lobby.games),
        ("POST", "/api/qr", lobby.qr_code),
        ("GET", "/api/tables", lobby.tables),
        ("POST", "/api/tables", lobby.open),
        ("DELETE", table, lobby.close),
        ("PUT", table + "/seats/{seat:int}", lobby.seat),
        ("POST", table + "/seats/{seat:int}/link", lobby.link),
        ("GET", table + "/games/{number:int}/{what}", finished.get),
    ]
    files = [file for file in (*TEMPLATES.iterdir(), *_STATIC.iterdir()) if file.suffix in _TYPES]
    routes: list[BaseRoute] = [
        WebSocketRoute(table + "/socket", connect),
        *(Route(path, _answering(job, tables), methods=[method]) for method, path, job in api),
        *(Route(path, _file(_STATIC / name, "text/html")) for path, name in _PAGES.items()),
        *(Route(f"/static/{file.name}", _file(file, _TYPES[file.suffix])) for file in files),
    ]
    app = Starlette(routes=routes)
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


def _file(path: Path, media_type: str) -> Endpoint:
    content = path.read_bytes()

    async def send(request: Request) -> Response:
        return Response(content, media_type=media_type)

    return send
