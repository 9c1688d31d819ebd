"""A seat's options at any moment, as ``set`` rules and the key ``seats`` give them."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from playmat.house_rules.expressions import ALWAYS, MOST_STEPS, Scope, joined
from playmat.house_rules.kinds import SetOptions
from playmat.kernel import Options, plain

_STEPS_A_RULE = 20

Holding = tuple[int, ...]
"""The numbers of the ``set`` rules that hold."""


class LiveOptions:
    """Stands for a state's options during a move, when the seat and the table keep changing."""

    __slots__ = ("scope",)

    def __init__(self, scope: Scope) -> None:
        self.scope = scope


class OptionsInForce:
    def __init__(
        self, shared: Options, seats: Mapping[int, Mapping[str, Any]], rules: list[SetOptions]
    ) -> None:
        self._shared, self.seats = shared, seats
        self._rules_for = {"": rules} | {n: [r for r in rules if n in r.values] for n, _ in shared}
        self._holding = {
            name: joined([(rule.number, rule.condition) for rule in own])
            for name, own in self._rules_for.items()
            if own
        }
        self.of = lru_cache(maxsize=1_000)(self._of)
        """The options of a seat while some rules hold."""
        changes = [*seats.values(), *(rule.values for rule in rules)]
        self.live = self._live({name for each in changes for name in each}) if changes else None
        """A class that works out each option that varies as it is read. None if none does."""

    def holding(self, scope: Scope, option: str = "") -> Holding:
        """Of all the rules, or of those for one option. No ``while`` holds in the deal."""
        if option in self._holding and scope.ledger.is_dealt:
            holding: Holding = self._holding[option](scope, None)[0]
            return holding
        return tuple([rule.number for rule in self._rules_for[option] if rule.condition is ALWAYS])

    def read(self, scope: Scope, name: str, before_set: bool) -> Any:
        """An option's value for an expression, against which the work is counted."""
        scope.spend(len(self._rules_for[name]) * _STEPS_A_RULE)
        holding = () if before_set else self.holding(scope, name)
        return plain(getattr(self.of(scope.seat, holding), name))

    def _of(self, seat: int, holding: Holding) -> Options:
        values = {**self._shared.model_dump(), **self.seats.get(seat, {})}
        for rule in self._rules_for[""]:
            values |= rule.values if rule.number in holding else {}
        return type(self._shared).model_validate(values)

    def _live(self, varying: set[str]) -> type[LiveOptions]:
        others = [name for name in dir(type(self._shared)) if not name.startswith("_")]
        fields = {n: property(partial(self._now, "", n)) for n in others}  # Such as its methods.
        fields |= self._shared
        fields |= {name: property(partial(self._now, name, name)) for name in varying}
        return type("Options", (LiveOptions,), {"__slots__": (), **fields})

    def _now(self, option: str, name: str, live: LiveOptions) -> Any:
        """A term in a ``while`` may read this very option, so it gets those before any ``set``."""
        scope, state = live.scope, live.scope.state
        kept = state.options, scope.seat, scope.steps
        state.options, scope.seat, scope.steps = self.of(state.seat, ()), state.seat, MOST_STEPS
        try:
            return getattr(self.of(state.seat, self.holding(scope, option)), name)
        finally:
            state.options, scope.seat, scope.steps = kept
