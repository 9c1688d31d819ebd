"""``win: EXPRESSION``"""

import re
from dataclasses import replace

from pydantic import Field

from playmat.house_rules.expressions import Scope
from playmat.house_rules.kinds.keys import Expression, RuleKeys
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.rule import Rule
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.kernel import Result

_NAMES = frozenset(["score", "scores", "won"])
_OF_ONE_SEAT = re.compile(r"\b(seat|hand|others|next|previous)\b", re.IGNORECASE)


class Win(Rule):
    """At the end, after the scores: whether ``seat`` wins."""

    key = "win"

    class Keys(RuleKeys):
        win: Expression = Field(description="a condition, where won is the verdict so far")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        if re.search(r"\bscores\b(?!\s*\[)", keys.win):
            message = "scores is a table by seat; write scores[SEAT], or [scores[s] for s in seats]"
            raise RuleMistakeError(message, ("win",))
        context = replace(reader.context, bound=_NAMES, reads_all=True)
        self._wins = reader.expression("win", keys.win, context)
        self.reads_verdict = bool(re.search(r"\bwon\b", keys.win, re.IGNORECASE))
        self.splits_teams = bool(_OF_ONE_SEAT.search(keys.win.replace("scores[seat]", "score")))

    def judge(self, scope: Scope, result: Result) -> Result:
        seats, winners = scope.state.seats, []
        scores = dict(zip(seats, result.scores or [0] * len(seats), strict=True))
        for seat in seats:
            scope.seat = seat
            scope.names = {"score": scores[seat], "scores": scores, "won": seat in result.winners}
            if self._wins(scope, None):
                winners.append(seat)
        return self.with_winners(result, tuple(winners))
