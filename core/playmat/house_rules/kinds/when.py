"""``when: KIND``"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from playmat.house_rules.effects import COUNTS, TURN_EFFECTS, announce
from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds.action import Action
from playmat.house_rules.kinds.keys import ActionKeys, RuleKeys, Text, Times
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.reply import ReplyKey, read_reply
from playmat.house_rules.kinds.rule import Rule
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.house_rules.vocabulary import START
from playmat.kernel import ROUND_END, TURN, MoveKind


class TriggerKeys(RuleKeys, ActionKeys):
    times: Times | None = Field(None, description="how often it may act")


class Trigger(Rule):
    """A rule that acts by itself, once for each choice of its names. That counts as one time."""

    def read_action(self, keys: TriggerKeys, reader: Reader, *, needs_do: bool = True) -> None:
        if needs_do and "do" not in keys.model_fields_set:
            raise RuleMistakeError("do is missing; say what happens")
        context = replace(reader.context, kind=self.about, is_about_event=self.is_about_event)
        self.action = Action(keys, reader, replace(context, terms_taken=True))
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

    class Keys(TriggerKeys):
        when: Text = Field(description="a kind of move or event")
        reply: ReplyKey | None = Field(None, description="a move that seats must answer with")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        vocabulary = reader.vocabulary
        self.about = about = reader.subject("when", keys.when, or_event=True)
        declared = vocabulary.spec.terms.moves if vocabulary.spec.terms else ()
        self.is_about_event = about not in vocabulary.moves or (
            about in (*vocabulary.own_events, START) and about not in (*declared, "move")
        )
        self.read_action(keys, reader, needs_do=keys.reply is None)
        hands_on = not self.is_about_event and vocabulary.moves[about].ends_turn
        if hands_on and (late := sorted(self.found.effects & TURN_EFFECTS)):
            problem = f"{about} has handed the turn on by then, so {late[0]}() comes too late"
            raise RuleMistakeError(f"{problem}; write before: {about}", ("when",))
        self.reply = read_reply(keys.reply, reader, self.action)

    @classmethod
    def subjects(cls, moves: Mapping[str, MoveKind], events: Iterable[str]) -> list[str]:
        return list(dict.fromkeys([*moves, START, TURN, *events]))

    def terms_of(self, scope: Scope, move: Any) -> dict[str, Any]:
        return self.action.terms_of(scope, move)

    def after(self, scope: Scope, terms: dict[str, Any]) -> None:
        self.act(scope, terms)
