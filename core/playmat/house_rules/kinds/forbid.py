"""``forbid: KIND``"""

from typing import Any

from pydantic import Field

from playmat.house_rules.expressions import ALWAYS, Compiled, Scope, compile_filter
from playmat.house_rules.kinds.keys import Expression, RuleKeys, Text, Times
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.rule import MoveRule


class MoveFilter(MoveRule):
    """A rule whose ``if`` picks among the moves of one kind."""

    def __init__(self, keys: Any, reader: Reader) -> None:
        super().__init__(keys, reader)
        self.guard = ALWAYS
        """The parts of ``if`` that hold or fail for every move alike."""
        self.pick: Compiled = lambda scope, moves: moves
        """Gives the moves for which ``if`` holds, given that the guard does."""
        if keys.if_ is not None:
            with reader.at("if"):
                self.guard, self.pick = compile_filter(keys.if_, reader.context)

    def fits(self, scope: Scope, move: Any) -> bool:
        return bool(self.guard.holds(scope, None) and self.pick(scope, [move]))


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

    def forbids(self, scope: Scope, move: Any) -> bool:
        return not (self.limit and scope.may_use(self.limit)) and self.fits(scope, move)

    def let_through(self, scope: Scope, move: Any) -> None:
        """Count a move against ``after``."""
        if scope.may_use(self.limit) and self.fits(scope, move):
            scope.use(self.limit)
