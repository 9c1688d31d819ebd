"""``when: KIND``"""

from dataclasses import replace
from typing import Any

from pydantic import Field

from playmat.house_rules.effects import COUNTS, TURN_EFFECTS, announce
from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds.action import Action
from playmat.house_rules.kinds.keys import ActionKeys, RuleKeys, Text, Times
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.reply import ReplyKey, read_reply
from playmat.house_rules.kinds.rule import MoveRule
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.kernel import ROUND_END


class TriggerKeys(RuleKeys, ActionKeys):
    times: Times | None = Field(None, description="how often it may act")


class Trigger(MoveRule):
    """A rule that acts by itself, once for each choice of its names. That counts as one time."""

    def __init__(self, keys: TriggerKeys, reader: Reader) -> None:
        super().__init__(keys, reader)
        if keys.model_fields_set.isdisjoint(["do", "reply"]):
            raise RuleMistakeError("do is missing; say what happens")
        self.action = Action(keys, reader, replace(reader.context, terms_taken=True))
        self.limit = reader.limit("times", keys.times)
        self._only_counts = self.found.effects == {COUNTS} and self.about != ROUND_END

    def act(self, scope: Scope, terms: dict[str, Any]) -> None:
        if scope.state.result is not None or not scope.may_use(self.limit):
            return
        scope.names, has_acted = {}, False
        for names in self.action.choices(scope, terms):
            if not has_acted:
                self.action.begin(scope, is_quiet=self._only_counts)
                has_acted = True
            self.action.run(scope, terms)
            if scope.state.result is not None:
                break
            if self.reply is not None:
                announce(scope)
                self.reply.queue(scope, names)
        if has_acted:
            scope.use(self.limit)


class When(Trigger):
    """Acts after such a move or event, or at the start."""

    key = "when"
    takes_events = True

    class Keys(TriggerKeys):
        when: Text = Field(description="a kind of move or event")
        reply: ReplyKey | None = Field(None, description="a move that seats must answer with")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        about = self.about
        hands_on = not self.is_about_event and reader.vocabulary.moves[about].ends_turn
        if hands_on and (late := sorted(self.found.effects & TURN_EFFECTS)):
            problem = f"{about} has handed the turn on by then, so {late[0]}() comes too late"
            raise RuleMistakeError(f"{problem}; write before: {about}", ("when",))
        self.reply = read_reply(keys.reply, reader, self.action)
