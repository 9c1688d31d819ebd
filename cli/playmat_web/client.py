"""A client of one table, for programs. It connects again by itself if the server comes back."""

import json
import re
import secrets
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from threading import Condition, Thread
from typing import Any, Self
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect

from playmat import (
    AmbiguousMoveError,
    IllegalMoveError,
    InputError,
    PlaymatError,
    UnreadableMoveError,
)
from playmat_web.limits import LARGEST_MESSAGE
from playmat_web.protocol import KEY, LINK_WAS_CUT, PROTOCOL, Message

SECONDS_TO_RECONNECT = 60.0
_SECONDS_PER_TRY = 0.25
_LARGEST_ANSWER = 2**25
_REFUSALS = ("illegal-move", "stale-move", "bad-move", "refused")
_LINK = re.compile(
    r"(?P<base>(?:(?P<scheme>https?)://)?(?P<place>[^\s<(][^\s#?]*))"
    r"/(?P<page>[tjr])/(?P<table>[0-9a-f]{10})(?P<rest>\S*)",
    re.IGNORECASE,
)


def _read_link(link: str) -> tuple[re.Match[str], str]:
    """A link's parts and its key, however a chat program has wrapped, encoded or followed it."""
    if not (parts := _LINK.search(re.sub(r"^.*?(?=https?://)", "", link))):
        message = "a link looks like http://HOST:PORT/t/TABLE#key=KEY; give it whole, in quotes"
        raise InputError(message, code="bad-link")
    if not (key := re.search(f"key=({KEY})", unquote(parts["rest"]))):
        raise InputError(f"{LINK_WAS_CUT}, in quotes", code="bad-link")
    return parts, key[1]


def socket_and_key(link: str) -> tuple[str, str]:
    """A table's socket and a key to it."""
    parts, key = _read_link(link)
    scheme = (parts["scheme"] or "http").lower().replace("http", "ws")
    return f"{scheme}://{parts['place']}/api/tables/{parts['table']}/socket", key


class Client:
    """``welcome`` and ``state`` are the latest of each. A thread keeps them up to date."""

    welcome: Message
    state: Message

    def __init__(self, link: str, name: str = "") -> None:
        """The table's own link takes a free seat under ``name``; ``own_link`` is that seat's."""
        self._address, key = socket_and_key(link)
        self._hello: Message = {"type": "hello", "protocol": PROTOCOL, "key": key}
        self.own_link = None
        if (parts := _read_link(link)[0])["page"] == "j":
            self._hello["claim"] = {"key": (key := secrets.token_hex(16)), "name": name}
            self.own_link = f"{parts['base']}/t/{parts['table']}#key={key}"
        self.events: dict[int, list[Message]] = {}
        """What happened at each position."""
        self.on_state: Callable[[Message], None] = lambda state: None
        self._changed = Condition()
        self._replies: dict[int, Message] = {}
        self._requests = 0
        self._failure: PlaymatError | None = None
        self._is_closed = False
        self._open = ExitStack()

    def __enter__(self) -> Self:
        self._socket = self._connect()
        if claim := self._hello.pop("claim", None):
            self._hello["key"] = claim["key"]
        Thread(target=self._listen, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._is_closed = True
        self._open.close()

    def wait_for(self, condition: Callable[[], Any]) -> None:
        with self._changed:
            while not condition():
                if self._failure is not None:
                    raise self._failure
                self._changed.wait(_SECONDS_PER_TRY)

    def ask(self, kind: str, **details: Any) -> Message:
        """The server's reply. A request is sent again if the connection or the rate gave out."""
        may_have_arrived = False
        while True:
            reply = self._exchange({"type": kind, **details})
            if reply is None:
                may_have_arrived = True
            elif reply["type"] == "ok" or (may_have_arrived and reply["code"] == "stale-move"):
                return reply
            elif reply["code"] == "too-fast":
                time.sleep(_SECONDS_PER_TRY)
            else:
                raise _error(reply)

    def _exchange(self, request: Message) -> Message | None:
        self._requests += 1
        number, socket = self._requests, self._socket
        data = json.dumps(request | {"id": number}, ensure_ascii=False).encode(errors="replace")
        if len(data) > LARGEST_MESSAGE:
            raise UnreadableMoveError(f"that is too long: a table takes {LARGEST_MESSAGE:,} bytes")
        with suppress(WebSocketException, OSError):
            socket.send(data.decode())
        self.wait_for(lambda: number in self._replies or self._socket is not socket)
        return self._replies.pop(number, None)

    def _connect(self) -> ClientConnection:
        try:
            self._open.close()
            proxy = _proxy_for(urlsplit(self._address))
            opening = connect(self._address, max_size=_LARGEST_ANSWER, proxy=proxy)
            socket = self._open.enter_context(opening)
            socket.send(json.dumps(self._hello))
            for _ in ("welcome", "state"):
                if (message := json.loads(socket.recv(SECONDS_TO_RECONNECT)))["type"] == "error":
                    socket.close()
                    raise _error(message)
                self._hear(message)
        except PlaymatError:
            raise
        except (WebSocketException, OSError, ValueError, LookupError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
            host = self._address.split("/")[2].rpartition("@")[2]
            message = f"cannot reach a table at {host}: {cause}"
            if isinstance(error, InvalidStatus) and error.response.status_code == 401:
                message += f"; put the password in the link, as in https://USER:PASSWORD@{host}/..."
            raise PlaymatError(message, code="cannot-connect") from None
        return socket

    def _listen(self) -> None:
        try:
            while not self._is_closed:
                with suppress(WebSocketException, OSError):
                    self._hear_until_closed()
                self._reconnect()
        except PlaymatError as error:
            self._failure = error
        except Exception as error:
            self._failure = PlaymatError(f"the server made no sense: {error!r}", code="bad-message")

    def _hear_until_closed(self) -> None:
        try:
            for text in self._socket:
                self._hear(json.loads(text))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG:
                raise PlaymatError("the server found that too long", code="too-large") from None

    def _reconnect(self) -> None:
        deadline = time.monotonic() + SECONDS_TO_RECONNECT
        while not self._is_closed:
            try:
                self._socket = self._connect()
                return
            except PlaymatError as error:
                if error.code in ("bad-key", "bad-protocol") or time.monotonic() > deadline:
                    raise
                time.sleep(_SECONDS_PER_TRY)

    def _hear(self, message: Message) -> None:
        with self._changed:
            if message["type"] == "welcome":
                self.welcome = message
            elif message["type"] == "state":
                earlier = {n: events for n, events in self.events.items() if n < message["since"]}
                self.events = earlier | dict(enumerate(message["events"], message["since"]))
                self.state = message
                self.on_state(message)
            elif message.get("id") is not None:
                self._replies[message["id"]] = message
            elif message["type"] == "error":
                raise _error(message)
            self._changed.notify_all()


def _proxy_for(address: SplitResult) -> str | None:
    """The environment's proxy, which cannot reach this machine or its own network."""
    host = address.hostname or ""
    try:
        is_near = ip_address(host).is_private
    except ValueError:
        is_near = host == "localhost" or host.endswith(".local")
    kinds = [address.scheme, "https", *["http"] * (address.scheme == "ws"), "all"]
    proxy = next(filter(None, map(getproxies().get, kinds)), None)
    if is_near or proxy is None or proxy_bypass(address.netloc.rpartition("@")[2]):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _error(reply: Message) -> PlaymatError:
    code, message = reply["code"], reply["message"]
    if code == AmbiguousMoveError.code:
        return AmbiguousMoveError(message, reply.get("choices", ()))
    if code == UnreadableMoveError.code:
        return UnreadableMoveError(message)
    return (IllegalMoveError if code in _REFUSALS else PlaymatError)(message, code=code)
