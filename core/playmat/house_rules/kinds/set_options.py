"""``set: {OPTION: VALUE}``, and the options that such rules and the key ``seats`` give."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from playmat.errors import listing, suggestion
from playmat.house_rules.expressions import ALWAYS, Scope, compile_condition, joined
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
        self.condition = ALWAYS
        if keys.while_ is not None:
            with reader.at("while"):
                self.condition = compile_condition(keys.while_, public)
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
        self._known: dict[tuple[int, tuple[int, ...]], Options] = {}
        self.follow([])

    def follow(self, rules: list[SetOptions]) -> None:
        """Take the rules, which can be read only once there is something to read options from."""
        names = type(self._shared).model_fields
        self._rules_for = {"": rules} | {n: [r for r in rules if n in r.values] for n in names}
        self._holding = {
            name: joined([(rule.number, rule.condition) for rule in own])
            for name, own in self._rules_for.items()
            if own
        }
        changes = [*self.seats.values(), *(rule.values for rule in rules)]
        self.live = self._live({name for each in changes for name in each}) if changes else None
        """A class that works out each option that varies as it is read. None if none does."""

    def holding(self, scope: Scope, option: str = "") -> tuple[int, ...]:
        """The numbers of the rules that hold now. No ``while`` holds in the deal."""
        if option in self._holding and scope.ledger.is_dealt:
            return tuple(self._holding[option](scope, None))
        return tuple([rule.number for rule in self._rules_for[option] if rule.condition is ALWAYS])

    def options(self, seat: int, holding: tuple[int, ...]) -> Options:
        key = seat if seat in self.seats else 0, holding
        if (options := self._known.get(key)) is None:
            values = {**self._shared.model_dump(), **self.seats.get(seat, {})}
            for rule in self._rules_for[""]:
                values |= rule.values if rule.number in holding else {}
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

    def _live(self, varying: set[str]) -> type["LiveOptions"]:
        def current(option: str, name: str) -> property:
            def read(live: LiveOptions) -> Any:
                scope = Scope(live.state.kernel.referee.ledger, live.state, live.state.seat)
                return getattr(self.options(scope.seat, self.holding(scope, option)), name)

            return property(read)

        fields = {
            name: current(name, name) if name in varying else value for name, value in self._shared
        }
        others = [name for name in dir(type(self._shared)) if not name.startswith("_")]
        fields = {name: current("", name) for name in others} | fields  # Such as its methods.
        return type("Options", (LiveOptions,), {"__slots__": (), **fields})


class LiveOptions:
    """Stands for a state's options during a move, when the seat and the table keep changing."""

    __slots__ = ("state",)

    def __init__(self, state: Any) -> None:
        self.state = state
