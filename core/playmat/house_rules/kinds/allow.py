"""``allow: KIND``"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from playmat.errors import listing
from playmat.house_rules.effects import announce
from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds.action import Action
from playmat.house_rules.kinds.forbid import MoveFilter
from playmat.house_rules.kinds.keys import ActionKeys, Effects, Expression, RuleKeys, Text, Times
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.kernel import MoveKind


class Allow(MoveFilter):
    """Such a move is legal where the game would refuse it."""

    key = "allow"

    class Keys(RuleKeys):
        allow: Text = Field(description="a kind of move")
        if_: Expression | None = Field(None, description="a condition")
        times: Times | None = Field(None, description="how often it may be used")
        do: Effects = Field([], description="what happens first, each time that it is used")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        self.limit = reader.limit("times", keys.times)
        if self.about not in (kinds := self.subjects(reader.vocabulary.moves, ())):
            hint = f"it can allow {listing(kinds)}" if kinds else "write a new move instead"
            raise RuleMistakeError(f"this game cannot allow {self.about}; {hint}", ("allow",))
        context = replace(reader.context, terms_taken=True)
        self.action = Action(ActionKeys.model_construct(do=keys.do), reader, context)

    @classmethod
    def subjects(cls, moves: Mapping[str, MoveKind], events: Iterable[str]) -> list[str]:
        return [name for name, kind in moves.items() if kind.allowable]

    def use(self, scope: Scope, move: Any) -> None:
        """The move that it allowed is about to be made."""
        scope.ledger.touch(*(zone for zone in scope.state.kernel.zones if zone.owner == scope.seat))
        scope.use(self.limit)
        scope.names = {}
        self.action.begin(scope)
        announce(scope)
        self.action.run(scope, self.action.terms_of(scope, move))
