"""The key ``reply``, by which seats must answer with a move."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from playmat.house_rules.expressions import Context, Scope
from playmat.house_rules.kinds.action import Action
from playmat.house_rules.kinds.keys import ActionKeys, ListExpression, Text, as_text
from playmat.house_rules.kinds.offer import Names, Offer
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.ledger import Question
from playmat.house_rules.mistakes import RuleMistakeError, failure


class ReplyKeys(ActionKeys):
    by: ListExpression = Field(description="the seat that answers, or a list of seats")
    move: Text = Field(description="the text of the answer")
    together: bool = Field(False, description="whether the seats answer at once and in secret")


def _reply_keys(written: Any) -> ReplyKeys:
    if not isinstance(written, dict) or not {"by", "move"} <= written.keys():
        raise RuleMistakeError("a reply needs by, the seat that answers, and its move")
    return ReplyKeys.read(written, "reply")


ReplyKey = Annotated[ReplyKeys, BeforeValidator(_reply_keys)]


class Reply(Offer):
    def __init__(self, keys: ReplyKeys, reader: Reader, context: Context) -> None:
        by = f"[{', '.join(map(as_text, keys.by))}]" if isinstance(keys.by, list) else None
        self._by = reader.expression("by", by or as_text(keys.by), replace(context, is_public=True))
        context.found.seat_names.add(str(keys.by))
        self._hidden, self.together = context.masked, keys.together
        super().__init__(keys, reader, context)

    def queue(self, scope: Scope, names: Names) -> None:
        """It is asked once the other rules have acted."""
        public = {name: value for name, value in names.items() if name not in self._hidden}
        scope.ledger.questions += (Question(self.number, scope.seat, public),)

    def seats(self, scope: Scope, question: Question) -> tuple[int, ...]:
        scope.seat, scope.names = question.seat, question.names
        seats = by if type(by := self._by(scope, None)) is list else [by]
        if not all(type(seat) is int and seat in scope.state.seats for seat in seats):
            raise failure(self.sentence, f"by must be a seat from 1 to {scope.state.players}")
        return tuple(dict.fromkeys(seats))


def read_reply(
    keys: ReplyKeys | None, reader: Reader, asking: Action, secret: frozenset[str] = frozenset()
) -> Reply | None:
    """A reply may use the names of the ``asking`` rule, but none that holds a hidden card."""
    if keys is not None:
        with reader.at("reply"):
            context, hidden = asking.context, asking.from_hand | secret
            context = replace(context, bound=context.bound - hidden, masked=hidden)
            context = replace(context, kind="", is_about_event=False, others=frozenset())
            return Reply(keys, reader, context)
    return None
