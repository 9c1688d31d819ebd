"""The base of every kind of rule."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds.keys import Keys
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.reply import Reply
from playmat.house_rules.ledger import Limit
from playmat.kernel import MoveKind, Result


class Rule:
    """One rule, checked and compiled. A kind's docstring is its help.

    The referee calls each of the methods below at its moment, for the kinds that write it. A
    kind that changes which moves are legal extends ``Allow``, ``Forbid`` or ``NewMove`` instead.
    """

    key: ClassVar[str]
    """The key that makes a rule one of this kind."""
    Keys: ClassVar[type[Keys]]
    changes_play: ClassVar[bool] = True

    def __init__(self, keys: Any, reader: Reader) -> None:
        self.number, self.found = reader.number, reader.context.found
        self.about, self.is_about_event = "", False
        """The kind of move or event that it is about."""
        self.limit: Limit | None = None
        self.reply: Reply | None = None
        parameters = reader.context.parameters
        self.sentence = "" if keys.rule is None else reader.sentence(keys.rule, parameters)
        reader.context = replace(reader.context, sentence=self.sentence)

    @classmethod
    def subjects(cls, moves: Mapping[str, MoveKind], events: Iterable[str]) -> list[str] | None:
        """Every value that its key can have, if they can be listed."""
        return None

    def before(self, scope: Scope, move: Any) -> None:
        """Make: a move of its kind is about to be made."""
        raise NotImplementedError

    def terms_of(self, scope: Scope, move: Any) -> dict[str, Any]:
        """Make: what ``after`` will need to know of a move that is about to be made."""
        return {}

    def after(self, scope: Scope, terms: dict[str, Any]) -> None:
        """Make: a move or an event of its kind has happened."""
        raise NotImplementedError

    def score(self, scope: Scope, result: Result) -> Result:
        """Settle: the game is over, and these are its scores so far."""
        raise NotImplementedError

    def decide(self, scope: Scope, result: Result) -> Result:
        """Settle: the scores are final, and these are the winners so far."""
        raise NotImplementedError

    def with_winners(self, result: Result, winners: tuple[int, ...]) -> Result:
        """An ending names the rule that changed who wins."""
        if winners == result.winners:
            return result
        reason = f"{result.reason}; decided by the house rule: {self.sentence}"
        return result._replace(winners=winners, reason=reason)
