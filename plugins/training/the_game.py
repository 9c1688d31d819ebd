"""How The Game's expert is refined. playmat_the_game/bots/position_costs.py has most of the terms.

This recipe goes on from the weights that ship. Many terms matter in few turns, so fitting them
took about a million deals. That was done by the same method, but in a compiled copy of the expert
that is not part of the project.
"""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Any

import numpy as np

from playmat import Result, View
from playmat_the_game.bots.decision import Decision
from playmat_the_game.bots.expert import WEIGHTS, Expert
from playmat_the_game.bots.stages import Stages
from playmat_the_game.bots.turn_costs import LOSS
from playmat_the_game.bots.turn_search import Plan
from playmat_the_game.moves import END, Move
from playmat_the_game.rules import TheGame
from training.learning import Course, Stage, Table, learn
from training.student import Array, Student, Weights, names_of

GOES_ON_FROM_SHIPPED = True

CHOSEN = [("talk", "avoid"), ("talk", "backwards")]
"""Not learned, so that a person's plea always counts for what the word means."""

SILENT = {"talk": False}
ON_FIRE = SILENT | {"fire_cards": [22, 33, 44, 55, 66, 77]}
_STAGES = [Stage(10, 1_400, 0.1)]

# How the sections to learn begin, where, and for how long. Harder tables teach more.
COURSES = (
    (
        ("solo", "team", "silent", "endgame", "talk"),
        [*map(Table, (1, 1, 3, 5)), *(Table(players, SILENT) for players in (2, 3, 4, 5))],
        _STAGES,
    ),
    (("plain",), [Table(players, rivals="greedy") for players in (2, 2, 2, 3)], _STAGES),
    (("marked",), [Table(players, variant="extreme") for players in range(1, 6)], _STAGES),
    (
        ("other_rows",),
        [
            Table(2, {"ascending_rows": 1, "descending_rows": 1}),
            Table(3, {"descending_rows": 1}),
            Table(1, {"ascending_rows": 3, "descending_rows": 0}),
        ],
        [Stage(6, 600, 0.1)],
    ),
    (("fire",), [Table(1, ON_FIRE), Table(3, ON_FIRE)], [Stage(3, 400, 0.05)]),
)

_CHOICES = 6
_FURTHEST_BEHIND = 2.4
"""A turn that costs this much more than the best would hardly ever be picked."""


@cache
def _units() -> Stages:
    """With these for weights, a cost comes out as the amount of each term."""
    units: dict[str, dict[str, Any]] = {}
    names = names_of(WEIGHTS)
    for (section, term), unit in zip(names, np.eye(len(names)), strict=True):
        units.setdefault(section, {})[term] = unit
    return Stages(units)


def terms_of(view: View[TheGame], plans: list[Plan], rng: Random) -> Array:
    """For each plan, what its cost gains from one more of each weight."""
    planner = Decision(view, _units()).planner(rng)
    judged = [plan._replace(cost=planner.judge.cost(plan.position)) for plan in plans]
    return np.array([planner.looked_at(plan).cost for plan in judged])


class TheGameStudent(Student):
    """Picks a whole turn and keeps to it, which is quicker than planning after each card."""

    temperature = 0.4

    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        self._stages = Stages(weights)
        self._moves: list[Move] = []

    def speak(self, view: View[TheGame]) -> Iterable[str]:
        if self._moves:
            return [remark.text for remark in view.remarks if remark.seat == view.you]
        return Expert().speak(view)

    def choose(self, view: View[TheGame], rng: Random) -> Move:
        if not self._moves or self._moves[0] not in view.legal:
            self._moves = [*self._plan(view, rng).moves, END]
        return self._moves.pop(0)

    def reward(self, result: Result, seat: int) -> float:
        """A near miss counts for something."""
        assert result.scores is not None
        return bool(result.winners) / 2 + 3 / (6 + result.scores[0])

    def _plan(self, view: View[TheGame], rng: Random) -> Plan:
        state, planner = view.state, Decision(view, self._stages).planner(rng)
        best, *others = planner.best_turns(planner.stop(), _CHOICES)
        plans = [best, *(plan for plan in others if plan.cost < best.cost + _FURTHEST_BEHIND)]
        if len(plans) == 1 or best.is_stuck or best.cost <= -LOSS * 0.75:
            return best
        slopes = -terms_of(view, plans, rng)
        players, left = state.players, state.cards_left
        context = [players, players == 1, players == 2, state.may_talk, not state.pile]
        scores = [-plan.cost for plan in plans]
        return plans[self.pick(state.seat, scores, slopes, [*context, left, left**0.5], rng)]


def train(jobs: int) -> Weights:
    weights = {section: dict(terms) for section, terms in WEIGHTS.items()}
    for sections, tables, stages in COURSES:
        names = [name for name in names_of(weights) if name[0].startswith(sections)]
        learned = [name for name in names if name not in CHOSEN]
        course = Course("the-game", TheGameStudent, tables, learned, stages, trace=0.7)
        weights = learn(weights, course, jobs)
    return weights
