"""A client of one table, for programs. It connects again by itself if the server comes back."""

import json
import re
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from threading import Condition, Thread
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from websockets.exceptions import ConnectionClosed, WebSocketException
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
from playmat_web.protocol import PROTOCOL, Message

SECONDS_TO_RECONNECT = 60.0
_SECONDS_PER_TRY = 0.25
_LARGEST_ANSWER = 2**25
_REFUSALS = ("illegal-move", "stale-move", "bad-move", "refused")


def socket_and_key(link: str) -> tuple[str, str]:
    """A table's socket and a seat's key, from a link as it may be pasted."""
    link = link.strip().strip("<>")
    with suppress(ValueError):
        parts = urlsplit(link if "://" in link else f"http://{link}")
        path, key = re.fullmatch(r"(.*)/t/(\w+)/?", parts.path), parse_qs(parts.fragment).get("key")
        if (
            path
            and key
            and parts.scheme in ("http", "https")
            and parts.hostname
            and parts.port != 0
        ):
            scheme = parts.scheme.replace("http", "ws")
            return f"{scheme}://{parts.netloc}{path[1]}/api/tables/{path[2]}/socket", key[0]
    message = "a seat's link looks like http://HOST:PORT/t/TABLE#key=KEY; give it whole, in quotes"
    raise InputError(message, code="bad-link")


class Client:
    """``welcome`` and ``state`` are the latest of each. A thread keeps them up to date."""

    welcome: Message
    state: Message

    def __init__(self, link: str) -> None:
        self._address, self._key = socket_and_key(link)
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
        host = urlsplit(self._address).hostname or ""
        try:
            self._open.close()
            opening = connect(
                self._address, max_size=_LARGEST_ANSWER, proxy=None if _is_near(host) else True
            )
            socket = self._open.enter_context(opening)
            socket.send(json.dumps({"type": "hello", "protocol": PROTOCOL, "key": self._key}))
            for _ in ("welcome", "state"):
                if (message := json.loads(socket.recv(SECONDS_TO_RECONNECT)))["type"] == "error":
                    socket.close()
                    raise _error(message)
                self._hear(message)
        except PlaymatError:
            raise
        except (WebSocketException, OSError, ValueError, LookupError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
            message = f"cannot reach a table at {urlsplit(self._address).netloc}: {cause}"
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


def _is_near(host: str) -> bool:
    """A proxy from the environment cannot reach this machine or its own network."""
    try:
        return ip_address(host).is_private
    except ValueError:
        return host == "localhost" or host.endswith(".local")


def _error(reply: Message) -> PlaymatError:
    code, message = reply["code"], reply["message"]
    if code == AmbiguousMoveError.code:
        return AmbiguousMoveError(message, reply.get("choices", ()))
    if code == UnreadableMoveError.code:
        return UnreadableMoveError(message)
    return (IllegalMoveError if code in _REFUSALS else PlaymatError)(message, code=code)
