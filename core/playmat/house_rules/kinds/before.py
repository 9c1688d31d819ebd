"""``before: KIND``"""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import Field

from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds.keys import Text
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.when import Trigger, TriggerKeys
from playmat.kernel import MoveKind


class Before(Trigger):
    """Acts just before such a move is made, so before it can hand the turn on."""

    key = "before"

    class Keys(TriggerKeys):
        before: Text = Field(description="a kind of move")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        self.about = reader.subject("before", keys.before)
        self.read_action(keys, reader)

    @classmethod
    def subjects(cls, moves: Mapping[str, MoveKind], events: Iterable[str]) -> list[str]:
        return list(moves)

    def before(self, scope: Scope, move: Any) -> None:
        self.act(scope, self.action.terms_of(scope, move))
