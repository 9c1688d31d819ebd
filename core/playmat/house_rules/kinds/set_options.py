"""``set: {OPTION: VALUE}``, and the options that such rules and the key ``seats`` give."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from pydantic import Field

from playmat.errors import listing, suggestion
from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds.keys import Expression, OptionValues, RuleKeys
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.rule import Rule
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.house_rules.undeclared import plain
from playmat.kernel import Options

_STEPS_A_RULE = 20
_MOST_KEPT = 1_000


class SetOptions(Rule):
    """The game reads these values, even over ``seats``. The last rule that holds wins."""

    key = "set"

    class Keys(RuleKeys):
        set: OptionValues = Field(description="options with their values")
        while_: Expression | None = Field(None, description="a condition on what is public")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        vocabulary = reader.vocabulary
        public = replace(reader.context, is_public=True, before_set=True)
        self.condition = reader.expression("while", keys.while_, public)
        with reader.at("set"):
            changing = vocabulary.game.changing_options
            if not keys.set:
                raise RuleMistakeError("this needs options with values, as in {OPTION: VALUE}")
            for name in keys.set:
                if name not in vocabulary.options:
                    raise RuleMistakeError(f"unknown option; {suggestion(name, changing)}", (name,))
                if name not in changing:
                    hint = f"; these can: {listing(changing, 20)}" if changing else ""
                    message = f"this option cannot change in play, so put it under options:{hint}"
                    raise RuleMistakeError(message, (name,))
            options = vocabulary.dealt.options
            checked = reader.options(type(options), options.model_dump() | keys.set)
            self.values = {name: getattr(checked, name) for name in keys.set}


class OptionsInForce:
    """Works out a seat's options at any moment."""

    def __init__(self, shared: Options, seats: Mapping[int, Mapping[str, Any]]) -> None:
        self._shared, self.seats = shared, seats
        self.rules: list[SetOptions] = []
        self._known: dict[tuple[int, tuple[SetOptions, ...]], Options] = {}

    def holding(self, scope: Scope, option: str = "") -> tuple[SetOptions, ...]:
        """The rules that hold now, or those for one option. No ``while`` holds in the deal."""
        is_dealt, rules = scope.ledger.is_dealt, self._rules_for[option]
        return tuple(
            [r for r in rules if r.condition is None or (is_dealt and r.condition(scope, None))]
        )

    def options(self, seat: int, holding: tuple[SetOptions, ...]) -> Options:
        key = seat if seat in self.seats else 0, holding
        if (options := self._known.get(key)) is None:
            values = {**self._shared.model_dump(), **self.seats.get(seat, {})}
            for rule in holding:
                values |= rule.values
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            options = self._known[key] = type(self._shared).model_validate(values)
        return options

    def read(self, asker: Scope, name: str, before_set: bool) -> Any:
        """An option's value for an expression, against which the work is counted."""
        scope = Scope(asker.ledger, asker.state, asker.seat)
        scope.steps = asker.spend(len(self._rules_for[name]) * _STEPS_A_RULE)
        holding = () if before_set else self.holding(scope, name)
        asker.steps = scope.steps
        return plain(getattr(self.options(asker.seat, holding), name))

    @cached_property
    def _rules_for(self) -> dict[str, list[SetOptions]]:
        names = type(self._shared).model_fields
        return {"": self.rules} | {n: [r for r in self.rules if n in r.values] for n in names}

    @cached_property
    def live(self) -> type["LiveOptions"] | None:
        """A class that works out each option that varies as it is read. None if none does."""
        changes = [*self.seats.values(), *(rule.values for rule in self.rules)]
        varying = {name for each in changes for name in each}

        def current(name: str) -> property:
            def read(live: LiveOptions) -> Any:
                scope = Scope(live.state.kernel.referee.ledger, live.state, live.state.seat)
                return getattr(self.options(scope.seat, self.holding(scope, name)), name)

            return property(read)

        fields = {name: current(name) if name in varying else value for name, value in self._shared}
        return type("Options", (LiveOptions,), {"__slots__": (), **fields}) if varying else None


class LiveOptions:
    """Stands for a state's options during a move, when the seat and the table keep changing."""

    __slots__ = ("state",)

    def __init__(self, state: Any) -> None:
        self.state = state

    def __getattr__(self, name: str) -> Any:
        """Whatever else a game's options have, such as a method."""
        return getattr(self.state.options_for(self.state.seat), name)
