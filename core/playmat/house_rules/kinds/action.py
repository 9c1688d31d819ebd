"""The keys ``for``, ``if`` and ``do``, which several kinds of rule share."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from playmat.house_rules.effects import compile_effect
from playmat.house_rules.expressions import (
    Compiled,
    Context,
    Scope,
    compile_list,
    compile_zone,
    names_in,
    parse_expression,
)
from playmat.house_rules.kinds.keys import ActionKeys
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.mistakes import failure

MOST_CHOICES = 10_000

_SEATS = re.compile(r"others|seats|team|\[(\w+) for \1 in (others|seats|team)\b.*\]")


class _Loop(NamedTuple):
    """One name of a ``for``."""

    name: str
    listing: Compiled
    zone: Compiled | None
    """Gives the zone, if the name runs through one. Its name is then bound as ``@NAME``."""


class Action:
    def __init__(self, keys: ActionKeys, reader: Reader, context: Context) -> None:
        self._number, self._sentence = reader.number, context.sentence
        self._loops: list[_Loop] = []
        self.names = list(keys.for_)
        self.from_hand: frozenset[str] = frozenset()
        """The names that are taken from cards that not everyone sees."""
        self.from_zone: frozenset[str] = frozenset()
        for name, value in keys.for_.items():
            with reader.at("for"), reader.at(name):
                self._read_loop(name, reader.list_text(value, context), context)
            others = context.others | {name} if value == "others" else context.others
            bound, masked = context.bound | {name}, context.masked - {name}
            context = replace(context, bound=bound, others=others, masked=masked)
        self.context = context
        self._condition = reader.expression("if", keys.if_, context)
        self._effects: list[Compiled] = []
        with reader.at("do"):
            for number, text in enumerate(keys.do):
                with reader.at(number):
                    self._effects.append(compile_effect(text, context))
        used = context.found.terms
        self._move_terms = {name: t.read for name, t in context.move_terms.items() if name in used}

    def _read_loop(self, name: str, text: str, context: Context) -> None:
        context.found.reads_secrets = False
        self._loops.append(_Loop(name, compile_list(text, context), compile_zone(text, context)))
        if context.found.reads_secrets or self.from_hand & names_in(parse_expression(text)):
            self.from_hand |= {name}
        if self._loops[-1].zone:
            self.from_zone |= {name}
        if _SEATS.fullmatch(text):
            context.found.seat_names.add(name)

    @property
    def has_effects(self) -> bool:
        return bool(self._effects)

    def terms_of(self, scope: Scope, move: Any) -> dict[str, Any]:
        """The terms of a move, which must be read before it is made."""
        return {name: read(scope.state, move) for name, read in self._move_terms.items()}

    def choices(self, scope: Scope, terms: Any = None) -> Iterator[Mapping[str, Any]]:
        """Each choice of the names in ``for`` for which ``if`` holds, bound in the scope."""
        choices = [scope.names]
        for name, listing, zone in self._loops:
            longer: list[Mapping[str, Any]] = []
            for scope.names in choices:
                known = {**scope.names, f"@{name}": zone and zone(scope, terms).name}
                longer += [{**known, name: item} for item in listing(scope, terms)]
                if len(longer) > MOST_CHOICES:
                    raise failure(self._sentence, f"its for gives over {MOST_CHOICES:,} choices")
            choices = longer
        for scope.names in choices:
            if self._condition(scope, terms):
                yield scope.names

    def begin(self, scope: Scope, *, is_quiet: bool = False) -> None:
        """The rule acts. The story names it once it has done something."""
        scope.ledger.count(self._number)
        scope.heading, scope.is_quiet, scope.shown = self._sentence, is_quiet, {}

    def run(self, scope: Scope, terms: Any = None) -> None:
        scope.rule, scope.ledger.acting = self._number, self._sentence
        for effect in self._effects:
            if scope.state.result is None:
                effect(scope, terms)
