"""``score: EXPRESSION``"""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds.keys import Expression, RuleKeys
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.rule import Rule
from playmat.house_rules.mistakes import failure
from playmat.kernel import Result, best_seats, whole_teams


class Score(Rule):
    """At the end, each seat's score. Among rivals, the best scores then win."""

    key = "score"

    class Keys(RuleKeys):
        score: Expression = Field(description="the score of seat, where score is that so far")
        best: Literal["lowest", "highest"] | None = Field(None, description="which score is best")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        context = replace(reader.context, bound=frozenset(["score"]), reads_all=True)
        self._value = reader.expression("score", keys.score, context)
        self.best = keys.best
        self.lower_is_better = False
        """The book sets this, since the last ``best`` holds for every score rule."""

    def judge(self, scope: Scope, result: Result) -> Result:
        scores, teams = [], scope.ledger.teams
        for seat in scope.state.seats:
            scope.seat = seat
            scope.names = {"score": result.scores[seat - 1] if result.scores else 0}
            if not isinstance(score := self._value(scope, None), int):
                raise failure(self.sentence, "a score must be a whole number")
            scores.append(int(score))
        result = result._replace(scores=tuple(scores))
        if len(teams) == 1:
            return result
        best = best_seats(scores, lower_is_better=self.lower_is_better)
        return self.with_winners(result, whole_teams(best, teams))
