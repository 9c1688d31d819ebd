"""The checks that every request passes, and the headers that every response has."""

import asyncio
import re
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from playmat_web import limits
from playmat_web.protocol import RefusedError

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "connect-src 'self'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """Refuses a request that is meant for another name, or that comes from another site's page."""

    def __init__(self, app: ASGIApp, url: str, names: Collection[str]) -> None:
        self._app = app
        self._names = {"localhost", _host_name(urlsplit(url).netloc), *map(str.lower, names)}
        self._public_origin = "{}://{}".format(*urlsplit(url)).lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                (headers := MutableHeaders(scope=message)).update(HEADERS)
                headers["Content-Security-Policy"] += "" if reason else self._sockets(scope)
            await send(message)

        if not (reason := self._objection(scope)):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            response = JSONResponse({"error": {"code": "bad-origin", "message": reason}}, 403)
            await response(scope, receive, send_with_headers)

    def _sockets(self, scope: Scope) -> str:
        """Safari 15 does not count a WebSocket as ``'self'``, so the policy names them."""
        host = Headers(scope=scope).get("host", "")
        direct = f" ws://{host} wss://{host}" if re.fullmatch(r"[\w.-]+(:\d+)?", host) else ""
        public = "" if "[" in self._public_origin else f" ws{self._public_origin[4:]}"
        return direct + public

    def _objection(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if _host_name(host) not in {*self._names, scope["server"][0]}:
            return "this server does not go by that name; its host can add one with --url"
        own = (f"http://{host}", f"https://{host}", self._public_origin)
        return "" if origin is None or origin.lower() in own else "this came from another site"


def _host_name(address: str) -> str:
    try:
        return urlsplit(f"//{address}").hostname or "?"
    except ValueError:
        return "?"


def key_of(request: Request) -> str:
    """The pages send the first header, and leave the second to a proxy's password."""
    headers = request.headers
    return headers.get("playmat-key", headers.get("authorization", "").removeprefix("Bearer "))


async def body_of(request: Request) -> bytes:
    body = b""
    try:
        async with asyncio.timeout(limits.SECONDS_TO_GREET):
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.LARGEST_MESSAGE:
                    message = f"a request holds at most {limits.LARGEST_MESSAGE:,} bytes"
                    raise RefusedError(message, code="too-large")
    except (TimeoutError, ClientDisconnect):
        raise RefusedError("the request did not arrive whole", code="bad-message") from None
    return body
