"""What happened in a game, and how much of it each seat may know."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Event(NamedTuple):
    """The ``watchers`` (seat n is bit ``1 << n``) get ``details``; other seats get ``masked``."""

    kind: str
    details: Mapping[str, Any]
    masked: Mapping[str, Any] | None = None
    watchers: int = 0
    by_seat: Mapping[int, Mapping[str, Any]] | None = None
    """What some seats get instead, where seats learn different parts."""

    def seen_by(self, seat: int | None) -> Mapping[str, Any]:
        """The details that a seat may know. ``None`` sees everything."""
        if self.by_seat and seat is not None and seat in self.by_seat:
            return self.by_seat[seat]
        if self.masked is None or seat is None or self.watchers >> seat & 1:
            return self.details
        return self.masked


class Journal:
    """Collects the events and shuffles of one move, for a game that is being recorded."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.decks: list[list[str]] = []
        self.own_decks: list[list[str]] = []
        """The shuffles of a variant's own decks."""
