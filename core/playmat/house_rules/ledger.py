"""What house rules remember in one game. All of it is public."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from playmat.kernel import Teams, Zone

Clock = Mapping[str, int]
"""The number of the turn, and how many of each counted event there have been."""


class Limit(NamedTuple):
    """So many times, for the table or ``per_seat``, in the game or in each of the ``periods``."""

    rule: int
    times: int
    per_seat: bool
    periods: tuple[str, ...]
    """``turn``, or kinds of event."""


class Question(NamedTuple):
    """A reply is due to a rule, which acted for ``seat`` with these public names."""

    rule: int
    seat: int
    names: Mapping[str, Any]
    to_answer: tuple[int, ...] | None = None
    """The seats that have yet to answer, once it has been asked."""


class Ledger:
    """Each field is replaced and never changed, so that copies can share its value."""

    def __init__(self, teams: Teams, counters: Mapping[str, Any]) -> None:
        self.teams, self.counters = teams, counters
        self.is_dealt = False
        self.uses: Mapping[tuple[int, int], tuple[tuple[int, ...], int]] = {}
        """By rule and seat, the period in which it was last used, and how often then."""
        self.events: Clock = {}
        self.touched: frozenset[str] = frozenset()
        """The zones whose ``misfit`` can no longer be trusted."""
        self.questions: tuple[Question, ...] = ()
        self.interrupted: tuple[int, tuple[int, ...]] | None = None
        """While replies are due: the seat that was to move, and any that were to choose."""
        self.turn_to_end: int | None = None
        self.sets_in_force: tuple[int, ...] = ()
        self.acting = ""
        """The sentence of the rule that last acted in this move."""
        self.meddler = ""
        """The sentence of the rule that last changed something that the game may count on."""
        self.tally: Counter[tuple[int, str]] | None = Counter()
        """What each rule did, and how often. That can depend on hidden cards, so no copy has it."""

    def copy(self) -> "Ledger":
        clone = object.__new__(Ledger)
        clone.__dict__ = self.__dict__.copy()
        clone.tally = None
        return clone

    def touch(self, *zones: Zone[Any]) -> None:
        self.touched |= {zone.name for zone in zones}
        self.meddler = self.acting or self.meddler

    def count(self, rule: int, what: str = "acted") -> None:
        if self.tally is not None:
            self.tally[rule, what] += 1

    def count_event(self, kind: str) -> None:
        self.events = {**self.events, kind: self.events.get(kind, 0) + 1}

    def clock(self, turn: int) -> Clock:
        return {**self.events, "turn": turn}

    def uses_left(self, limit: Limit, seat: int, clock: Clock) -> int:
        key, period = _period(limit, seat, clock)
        last, uses = self.uses.get(key, ((), 0))
        return limit.times - (uses if last == period else 0)

    def charge(self, limit: Limit, seat: int, clock: Clock, times: int = 1) -> None:
        key, period = _period(limit, seat, clock)
        uses = limit.times - self.uses_left(limit, seat, clock) + times
        self.uses = {**self.uses, key: (period, uses)}


def _period(limit: Limit, seat: int, clock: Clock) -> tuple[tuple[int, int], tuple[int, ...]]:
    period = tuple([clock.get(name, 0) for name in limit.periods])
    return (limit.rule, seat if limit.per_seat else 0), period
