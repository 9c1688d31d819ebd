"""How dnup's expert is trained. playmat_dnup/bots/features.py defines the terms."""

from random import Random

import numpy as np

from playmat import Result, View
from playmat.workers import Workers
from playmat_dnup.bots.expert import WEIGHTS, Expert
from playmat_dnup.moves import Move
from playmat_dnup.rules import Dnup
from training.learning import Course, Seating, Stage, learn
from training.student import Student, Weights

PLAYERS = {"one_area": (3, 4, 5), "several_areas": (2,)}
"""For each section of the shipped file, of which only the names of the terms are used."""

GUESS = {"out": 100.0, "turns": -0.3}
"""The other terms start at 0. ``out`` only has to outweigh the rest, and is not learned."""

STAGES = [Stage(10, 240, 0.5), Stage(6, 600, 0.25), Stage(12, 900, 0.15)]
_CHOICES = 8


class DnupStudent(Student):
    temperature = 0.1

    def choose(self, view: View[Dnup], rng: Random) -> Move:
        judged = Expert(weights=self.weights).judge(view)[:_CHOICES]
        scores, _, outcomes = zip(*judged, strict=True)
        moves = [move for _, move, _ in judged]
        if len(moves) == 1 or "out" in outcomes[0].terms:
            return moves[0]
        slopes = np.array([[o.terms.get(term, 0.0) for _, term in self.names] for o in outcomes])
        return moves[self.pick(view.state.seat, scores, slopes, _standing(view.state), rng)]

    def reward(self, result: Result, seat: int) -> float:
        assert result.scores is not None
        return (seat in result.winners) + 0.15 * result.scores[seat - 1]


def _standing(state: Dnup) -> list[float]:
    rivals = state.seats_after(state.seat)[:-1]
    points = [state.points[seat] for seat in rivals]
    hands = [len(state.hands[seat]) for seat in rivals if seat not in state.out]
    own = state.players, len(state.out), state.points[state.seat], len(state.hand)
    return [*own, max(points), sum(points) / len(points), min(hands), sum(hands) / len(hands)]


def train(workers: Workers, effort: float) -> Weights:
    """Half of the deals are among students, so that the weights do not just exploit ``greedy``."""
    weights: Weights = {}
    for section, counts in PLAYERS.items():
        start = {section: dict.fromkeys(WEIGHTS[section], 0.0) | GUESS}
        seatings = [Seating(n, rivals=rivals) for n in counts for rivals in ("greedy", None)]
        learned = [(section, term) for term in WEIGHTS[section] if term != "out"]
        course = Course("dnup", DnupStudent, seatings, learned, STAGES, trace=0.75)
        weights |= learn(start, course, workers, effort)
    return weights
