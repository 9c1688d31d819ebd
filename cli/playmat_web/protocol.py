"""What a client may send, and the errors that it may be told. See docs/protocol.md."""

import re
from collections.abc import Callable
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from playmat import AmbiguousMoveError, MoveError, PlaymatError

PROTOCOL = 1
KEY = "[0-9a-f]{32}"
LINK_WAS_CUT = (
    "this link was cut short; copy all of it, with #key= and the 32 characters after that"
)

Message = dict[str, Any]


class RefusedError(PlaymatError):
    """The server says no, in words that any client may read."""

    code = "refused"


class NotSavedError(RefusedError):
    """A change could not be written down, so it was not made."""


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Claim(Strict):
    """A wish for a free seat. The client makes the ``key``, so that no lost answer can lose it."""

    key: str = Field(pattern=f"^{KEY}$")
    name: str = ""
    seat: int | None = None


class Hello(Strict):
    type: Literal["hello"]
    protocol: int
    key: str = ""
    claim: Claim | None = None


class Request(Strict):
    type: Literal[
        "move", "read", "say", "undo", "allow", "keep", "hint", "why", "seen", "name", "sit",
        "rematch", "position", "about", "check", "hurry",
    ]  # fmt: skip
    id: int | None = None
    text: str = ""
    version: int | None = None
    wish: str | None = None
    parts: list[tuple[str, str, str]] = []


StrictT = TypeVar("StrictT", bound=Strict)


def parse(shape: type[StrictT], data: str | bytes) -> StrictT:
    try:
        return shape.model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))[:60] or "the message"
        raise RefusedError(f"{field}: {first['msg']}", code="bad-message") from None


def is_public(error: BaseException) -> bool:
    """Any other error may quote a hidden card or a path, so only the host is told its words."""
    return isinstance(error, RefusedError | MoveError)


def error_json(error: Exception, report: Callable[[Exception], None]) -> Message:
    """An error as a client may read it. One that it may not read is reported to the host."""
    code = error.code if isinstance(error, PlaymatError) else "internal"
    if not (isinstance(error, PlaymatError) and is_public(error)):
        report(error)
        return {"code": code, "message": "that failed on the server; the host's terminal says why"}
    details: Message = {"code": code, "message": error.message}
    if isinstance(error, AmbiguousMoveError):
        details["choices"] = [str(choice) for choice in error.choices]
    return details


def wrong_key(key: str) -> RefusedError:
    """The same for a table that is not there, so that a stranger learns nothing."""
    message = "this link opens nothing here; ask the host for a new one"
    return RefusedError(message if re.fullmatch(KEY, key) else LINK_WAS_CUT, code="bad-key")


def closed_table() -> RefusedError:
    return RefusedError("the host has closed this table", code="bad-key")
