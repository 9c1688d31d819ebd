"""How The Game's expert is trained. playmat_the_game/bots/position_costs.py has most of the terms.

Many terms matter in few turns, so it takes about a million deals to fit them all.
"""

from collections.abc import Iterable
from functools import cache
from random import Random

import numpy as np

from playmat import Result, View
from playmat.workers import Workers
from playmat_the_game.bots.decision import Decision
from playmat_the_game.bots.expert import WEIGHTS
from playmat_the_game.bots.remarks import remarks
from playmat_the_game.bots.stages import Stages
from playmat_the_game.bots.turn_costs import LOSS
from playmat_the_game.bots.turn_search import Plan
from playmat_the_game.moves import END, Move
from playmat_the_game.rules import TheGame
from training.learning import Course, Seating, Stage, by_name, learn
from training.student import Array, Student, Weights, names_of

CHOSEN = {"avoid", "backwards", "too_little_company", *WEIGHTS["house"]}
"""These are set by hand in the file, so that a person's plea counts for what it says, for one."""

GUESS = {
    "stranded": 8.0, "at_risk": 8.0, "two_rows_one_way": 4.0, "one_row_each_way": 3.0,
    "three_rows": 1.5, "room": -1.0, "held_far": 5.0, "pair": -5.0, "no_cover": 20.0,
}  # fmt: skip
"""A card costs more, the fewer rows still take it. The other terms start at 0."""

SILENT = {"talk": False}
ON_FIRE = SILENT | {"fire_cards": [22, 33, 44, 55, 66, 77]}
_STAGES = [Stage(60, 1_000, 0.5), Stage(40, 2_500, 0.25), Stage(30, 5_000, 0.1)]

# How the sections to learn begin, where, and for how long. Harder tables teach more.
COURSES = (
    (
        ("solo", "team", "silent", "endgame", "talk"),
        [*map(Seating, (1, 1, 3, 5)), *(Seating(players, SILENT) for players in (2, 3, 4, 5))],
        _STAGES,
    ),
    (("plain",), [Seating(players, rivals="greedy") for players in (2, 2, 2, 3)], _STAGES),
    (("marked",), [Seating(players, variant="extreme") for players in range(1, 6)], _STAGES),
    (
        ("other_rows",),
        [
            Seating(2, {"ascending_rows": 1, "descending_rows": 1}),
            Seating(3, {"descending_rows": 1}),
            Seating(1, {"ascending_rows": 3, "descending_rows": 0}),
        ],
        _STAGES[:1],
    ),
    (("fire",), [Seating(1, ON_FIRE), Seating(3, ON_FIRE)], [Stage(20, 500, 0.1)]),
)

_LIKE = {"plain_early": "silent_early", "plain_late": "silent_late", "plain_endgame": "endgame"}

_CHOICES = 6
_FURTHEST_BEHIND = 2.4
"""A turn that costs this much more than the best would hardly ever be picked."""


@cache
def _units() -> Stages:
    """With these for weights, a cost comes out as the amount of each term."""
    names = names_of(WEIGHTS)
    return Stages(by_name(names, np.eye(len(names))))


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
        return remarks(view)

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


def first_weights() -> Weights:
    """Of the shipped file, only the names and the chosen weights are used."""
    return {
        section: {term: terms[term] if term in CHOSEN else GUESS.get(term, 0.0) for term in terms}
        for section, terms in WEIGHTS.items()
    }


def train(workers: Workers, effort: float) -> Weights:
    weights = first_weights()
    for sections, tables, stages in COURSES:
        for section in weights:  # A special table starts from the usual table that is most like it.
            if section.startswith(sections):
                weights[section] |= weights[_LIKE.get(section, section.removeprefix("marked_"))]
        names = [name for name in names_of(weights) if name[0].startswith(sections)]
        learned = [name for name in names if name[1] not in CHOSEN]
        course = Course("the-game", TheGameStudent, tables, learned, stages, trace=0.7)
        weights = learn(weights, course, workers, effort)
    return weights
