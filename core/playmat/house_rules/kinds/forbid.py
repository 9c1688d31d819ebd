"""``forbid: KIND``"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from playmat.house_rules.expressions import ALWAYS, Compiled, Scope, compile_filter
from playmat.house_rules.kinds.keys import Expression, RuleKeys, Text, Times
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.rule import Rule
from playmat.kernel import MoveKind


class MoveFilter(Rule):
    """A rule whose ``if`` picks among the moves of one kind."""

    def __init__(self, keys: Any, reader: Reader) -> None:
        super().__init__(keys, reader)
        self.about = reader.subject(self.key, getattr(keys, self.key))
        reader.context = replace(reader.context, kind=self.about)
        self.guard = ALWAYS
        """The parts of ``if`` that hold or fail for every move alike."""
        self._pick: Compiled | None = None
        if keys.if_ is not None:
            with reader.at("if"):
                self.guard, self._pick = compile_filter(keys.if_, reader.context)

    def picked(self, scope: Scope, moves: list[Any]) -> list[Any]:
        """The moves for which ``if`` holds, given that the guard does."""
        return moves if self._pick is None else self._pick(scope, moves)

    def may_apply(self, scope: Scope) -> bool:
        return bool(self.guard.holds(scope, None))


class Forbid(MoveFilter):
    """Such a move is illegal."""

    key = "forbid"

    class Keys(RuleKeys):
        forbid: Text = Field(description="a kind of move")
        if_: Expression | None = Field(None, description="a condition")
        after: Times | None = Field(None, description="how many such moves are let through")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        self.limit = reader.limit("after", keys.after)

    @classmethod
    def subjects(cls, moves: Mapping[str, MoveKind], events: Iterable[str]) -> list[str]:
        return list(moves)

    def forbidden(self, scope: Scope, moves: list[Any]) -> list[Any]:
        return [] if self.limit and scope.may_use(self.limit) else self.picked(scope, moves)

    def let_through(self, scope: Scope, move: Any) -> None:
        """Count a move against ``after``."""
        if scope.may_use(self.limit) and self.may_apply(scope) and self.picked(scope, [move]):
            scope.use(self.limit)
