"""The base of every kind of rule."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from playmat.house_rules.kinds.keys import Keys
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.reply import Reply
from playmat.house_rules.ledger import Limit
from playmat.house_rules.vocabulary import START
from playmat.kernel import TURN, MoveKind, Result


class Rule:
    """One rule, checked and compiled. A kind's docstring is its help."""

    key: ClassVar[str]
    """The key that makes a rule one of this kind."""
    Keys: ClassVar[type[Keys]]
    changes_play: ClassVar[bool] = True

    def __init__(self, keys: Any, reader: Reader) -> None:
        self.number, self.found = reader.number, reader.context.found
        self.limit: Limit | None = None
        self.reply: Reply | None = None
        parameters = reader.context.parameters
        self.sentence = "" if keys.rule is None else reader.sentence(keys.rule, parameters)
        reader.context = replace(reader.context, sentence=self.sentence)

    @classmethod
    def subjects(cls, moves: Mapping[str, MoveKind], events: Iterable[str]) -> list[str] | None:
        """Every value that its key can have, if they can be listed."""
        return None

    def with_winners(self, result: Result, winners: tuple[int, ...]) -> Result:
        """An ending names the rule that changed who wins."""
        if winners == result.winners:
            return result
        reason = f"{result.reason}; decided by the house rule: {self.sentence}"
        return result._replace(winners=winners, reason=reason)


class MoveRule(Rule):
    """A rule whose key names the kind of move, or of event, that it is ``about``."""

    takes_events: ClassVar[bool] = False

    def __init__(self, keys: Any, reader: Reader) -> None:
        super().__init__(keys, reader)
        self.about = reader.subject(self.key, getattr(keys, self.key), or_event=self.takes_events)
        self.is_about_event = self.takes_events and reader.vocabulary.is_event(self.about)
        context = reader.context
        reader.context = replace(context, kind=self.about, is_about_event=self.is_about_event)

    @classmethod
    def subjects(cls, moves: Mapping[str, MoveKind], events: Iterable[str]) -> list[str]:
        return list(dict.fromkeys([*moves, START, TURN, *events] if cls.takes_events else moves))
