"""The moves that a rule offers, and the key ``reply``, by which seats must answer with one."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from playmat.house_rules.expressions import Context, Scope
from playmat.house_rules.kinds.action import Action
from playmat.house_rules.kinds.keys import ActionKeys, ListExpression, Text, as_text
from playmat.house_rules.kinds.move_text import is_word, read_move_text
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.ledger import Question
from playmat.house_rules.mistakes import RuleMistakeError, failure
from playmat.kernel import HIDDEN

Names = Mapping[str, Any]


class Offer:
    """A move for each choice of the names in ``for``, which its text shows in braces."""

    def __init__(self, keys: Any, reader: Reader, context: Context) -> None:
        self.number, self.sentence = reader.number, context.sentence
        self.action = action = Action(keys, reader, context)
        self.words: list[str] = []
        with reader.at("move"):
            vocabulary = reader.vocabulary
            self.words = read_move_text(keys.move, action.names, vocabulary.spec, vocabulary.dealt)
        self._found = found = context.found
        given = found.card_names.intersection(action.names) - found.seat_names
        self.cards = action.from_hand | action.from_zone | given
        """The names that may stand for cards."""
        self.secret = action.from_hand | (given - action.from_zone)
        """Those that a seat is told only if it comes to see the card."""
        self.ends_turn = any(text.lower().startswith("end_turn") for text in keys.do)

    def is_seat(self, name: str) -> bool:
        return name in self._found.seat_names

    def moves(self, scope: Scope, names: Names) -> dict[str, Names]:
        """Each text that is possible now, with the names that it stands for."""
        scope.names = names
        found = {self.text(chosen): chosen for chosen in self.action.choices(scope)}
        return {text: found[text] for text in sorted(found, key=_by_size)}

    def text(self, names: Names, hidden: Collection[str] = ()) -> str:
        words = []
        for word in self.words:
            if word[0] == "{":
                value = HIDDEN if word[1:-1] in hidden else names[word[1:-1]]
                word = str(value)
                if type(value) is list or not is_word(word):
                    raise failure(self.sentence, "a name in its text is no number, card or word")
            words.append(word)
        return " ".join(words)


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
            context = replace(context, kind="", is_about_event=False, others=frozenset())
            return Reply(
                keys, reader, replace(context, bound=context.bound - hidden, masked=hidden)
            )
    return None


def _by_size(text: str) -> list[tuple[int, str]]:
    """Sorts texts with their numbers by size, whatever the order of a hand."""
    return [(len(word), word) for word in text.split()]
