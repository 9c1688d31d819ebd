"""The strongest bot for Cursed!"""

import json
from collections.abc import Iterator, Mapping
from math import fsum
from pathlib import Path
from random import Random

from playmat import Advice, Bot, View
from playmat_cursed.bots import last_round
from playmat_cursed.bots.features import Position
from playmat_cursed.bots.reasons import reason
from playmat_cursed.bots.remarks import remarks
from playmat_cursed.moves import END, Move
from playmat_cursed.rules import Cursed

Weights = Mapping[str, Mapping[str, float]]
"""For each term, what each condition adds to its weight."""
WEIGHTS: Weights = json.loads(Path(__file__).with_name("weights.json").read_bytes())


class Expert(Bot[Cursed]):
    """Weighs what a move wastes against the hand that it keeps and the attacks that it invites."""

    def __init__(self, *, weights: Weights | None = None) -> None:
        self._weights = weights or WEIGHTS

    def choose(self, view: View[Cursed], rng: Random) -> Move:
        move: Move = view.legal[0] if len(view.legal) == 1 else self.rank(view, rng)[0].move
        return move

    def rank(self, view: View[Cursed], rng: Random) -> list[Advice]:
        position = Position(view.state)
        if view.state.phase == "last-round":
            advice = [last_round.judge(position, move) for move in position.moves()]
        elif position.to_come or view.state.attackers:
            advice = self._weigh(position)
        else:
            advice = [Advice(END, 0.0, "no creature is left to come: fight in the last round")]
        return sorted(advice, key=lambda entry: -entry.score)

    def speak(self, view: View[Cursed]) -> Iterator[str]:
        if view.you is not None and view.state.may_talk:
            yield from remarks(view.state, view.you)

    def _weigh(self, position: Position) -> list[Advice]:
        conditions = position.conditions()
        weight = {
            term: fsum([part * conditions[condition] for condition, part in parts.items()])
            for term, parts in self._weights.items()
        }
        advice = []
        for move in position.moves():
            terms = position.terms(move)
            score = fsum([weight[term] * amount for term, amount in terms.items()])
            advice.append(Advice(move, score, reason(position, move, terms)))
        return advice
