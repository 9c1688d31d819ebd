"""What house rules remember in one game, all of it public, and the options that they give."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from playmat.house_rules.effects import report
from playmat.house_rules.kinds import Rule
from playmat.house_rules.values import Scope, plain
from playmat.kernel import Options, Rules, Zone

if TYPE_CHECKING:
    from playmat.house_rules.book import RuleBook

_STEPS_A_RULE = 20

Clock = Mapping[str, int]
"""The number of the turn, and how many of each counted event there have been."""


class Awaited(NamedTuple):
    """A reply is due to this rule's move, which ``mover`` made with these public names."""

    rule: int
    mover: int
    names: Mapping[str, Any]


class Ledger:
    """Each field is replaced and never changed, so that copies can share its value."""

    def __init__(self, book: "RuleBook", state: Rules[Any, Any]) -> None:
        self.book, self.state = book, state
        self.counters = book.counters
        self.touched: frozenset[str] = frozenset()
        """The zones whose ``misfit`` can no longer be trusted."""
        self.moved_by = ""
        """The sentence of the rule that last moved a card."""
        self.acting = ""
        """The sentence of the rule that last acted in this move."""
        self.awaited: Awaited | None = None
        self.is_dealt = False
        self.tally: Counter[int] | None = Counter()
        """How often each rule acted. That can depend on hidden cards, so no copy has it."""
        self._uses: Mapping[tuple[int, int], tuple[tuple[int, ...], int]] = {}
        self._events: Clock = {}
        self._in_force: tuple[int, ...] = ()

    def copy(self, state: Rules[Any, Any]) -> Self:
        clone = object.__new__(type(self))
        clone.__dict__ = self.__dict__ | {"state": state, "tally": None, "listed": None}
        return clone

    def touch(self, *zones: Zone[Any]) -> None:
        self.touched |= {zone.name for zone in zones}
        self.moved_by = self.acting or self.moved_by

    def count(self, rule: Rule) -> None:
        if self.tally is not None:
            self.tally[rule.number] += 1

    def count_event(self, kind: str) -> None:
        self._events = {**self._events, kind: self._events.get(kind, 0) + 1}

    def clock(self) -> Clock:
        return {**self._events, "turn": self.state.turn}

    def uses_left(self, rule: Rule, seat: int, clock: Clock | None = None) -> int:
        """What remains of a rule's ``times`` or ``after``."""
        assert rule.limit is not None
        key, period = self._period(rule, seat, clock)
        last, uses = self._uses.get(key, ((), 0))
        return rule.limit.times - (uses if last == period else 0)

    def may_act(self, rule: Rule, seat: int, clock: Clock | None = None) -> bool:
        return rule.limit is None or self.uses_left(rule, seat, clock) > 0

    def charge(self, rule: Rule, seat: int, clock: Clock | None = None) -> None:
        if rule.limit is not None:
            key, period = self._period(rule, seat, clock)
            uses = rule.limit.times - self.uses_left(rule, seat, clock) + 1
            self._uses = {**self._uses, key: (period, uses)}

    def _period(
        self, rule: Rule, seat: int, clock: Clock | None
    ) -> tuple[tuple[int, int], tuple[int, ...]]:
        assert rule.limit is not None
        clock = clock or self.clock()
        period = tuple([clock.get(name, 0) for name in rule.limit.periods])
        return (rule.number, seat if rule.limit.per_seat else 0), period

    def sets_in_force(
        self, seat: int, option: str = "", asker: Scope | None = None
    ) -> tuple[Rule, ...]:
        """The ``set`` rules that hold for a seat. No ``while`` holds during the deal.

        The work counts against that of the ``asker``, if a rule wants to know.
        """
        if not (rules := self.book.sets_of[option]):
            return ()
        scope, in_force = Scope(self, self.state, seat), []
        if asker is not None:
            scope.steps = asker.spend(len(rules) * _STEPS_A_RULE)
        for rule in rules:
            if rule.condition is None or (self.is_dealt and rule.condition(scope, None)):
                in_force.append(rule)
        if asker is not None:
            asker.steps = scope.steps
        return tuple(in_force)

    def options_for(self, seat: int) -> Options:
        return self.book.options(seat, self.sets_in_force(seat))

    def option(self, scope: Scope, name: str, before_set: bool) -> Any:
        """An option's value, for an expression."""
        in_force = () if before_set else self.sets_in_force(scope.seat, name, scope)
        return plain(getattr(self.book.options(scope.seat, in_force), name))

    def fix_options(self) -> None:
        """Give the state the options of the seat to move, and tell of rules that begin to hold."""
        in_force = self.sets_in_force(self.state.seat)
        self.state.options = self.book.options(self.state.seat, in_force)
        if in_force or self._in_force:
            for rule in in_force:
                if rule.number not in self._in_force and self.state.result is None:
                    self.count(rule)
                    report(self.state, "rule", rule=rule.sentence)
            self._in_force = tuple([rule.number for rule in in_force])


class LiveOptions:
    """Stands for a state's options during a move, when the seat and the table keep changing."""

    __slots__ = ("ledger",)

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger

    def __getattr__(self, name: str) -> Any:
        """Whatever else a game's options have, such as a method."""
        return getattr(self.ledger.options_for(self.ledger.state.seat), name)


def live_options(options: Options, varying: Collection[str]) -> type[LiveOptions]:
    """A class that works out the ``varying`` options when they are read, and has the rest ready."""

    def current(name: str) -> property:
        def read(live: LiveOptions) -> Any:
            ledger, seat = live.ledger, live.ledger.state.seat
            return getattr(ledger.book.options(seat, ledger.sets_in_force(seat, name)), name)

        return property(read)

    fields = {name: current(name) if name in varying else value for name, value in options}
    return type("Options", (LiveOptions,), {"__slots__": (), **fields})
