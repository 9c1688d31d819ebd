"""How The Game's expert is trained. playmat_the_game/judging.py defines the terms."""

import numpy as np

from playmat_the_game.bots.expert import Expert
from playmat_the_game.bots.judging import LOSS, Judge
from playmat_the_game.bots.masks import Knowledge
from playmat_the_game.bots.planning import Planner
from playmat_the_game.moves import END, Place
from training.learning import Course, Stage, Table, learn
from training.student import Student, names_of

# Starting costs. Many terms here matter in few turns, so learning them from nothing takes more
# games than Python plays in an hour. These are round numbers from a long fit in a compiled
# prototype, which is not part of the project.
# fmt: off
SECTIONS = ("solo_early", "solo_late", "team_early", "team_late", "endgame", "other_rows")
POSITION = {
    "stranded":           ( 10,    10,     9,     9,    18,     3  ),
    "any_stranded":       (  8,     8,     5,     5,     3,     0  ),
    "stranded_rescuable": (-12,   -12,   -10,   -10,   -21,    -0.5),
    "at_risk":            ( 10,     5,     8,     3,     3,     1  ),
    "at_risk_held":       (  1,    -3,    -0.5,  -0.5,   1,     0  ),
    "at_risk_rescuable":  ( -6,    -0.5,  -2,    -1,    -2,     0  ),
    "one_row":            (  2,    -1.5,   1.5,  -1,    -2,     0  ),
    "two_rows_one_way":   (  6,     1,     5,     0.5,  -1,     0  ),
    "one_row_each_way":   (  4,     1,     3.5,   0,    -0.5,   0  ),
    "three_rows":         (  2,     0,     2,     0,    -0.5,   0  ),
    "room":               ( -2,     0,    -2,    -2,    -2,    -1  ),
    "room_squared":       (  0.5,   1,     0.5,   1,    -1.5,  -0.5),
    "backwards_held":     (-10,    -2,    -4,    -1.5,  -1,    -2  ),
    "backwards_unseen":   (  0,    -3.5,  -0.5,  -2,    -1.5,  -1  ),
    "reopened":           (  0,    -0.5,   0,    -0.5,  -1.5,   0  ),
    "held_not_next":      ( -2,    -1.5,  -1,    -0.5, -12,     0  ),
    "held_far":           ( 10,    11,     3,     1,    12,     2  ),
    "nearest_held":       ( -1,    -0.5,   0.5,   0.5,  14,     0  ),
    "kept":               ( -1.5,  -1.5,  -1,     1,     8,     3  ),
    "kept_squared":       (  1.5,   0.5,   0,     0.5,  -1.5,   0  ),
    "pair":               ( -9,    -2,    -7,    -3,    -3,    -4  ),
    "half_pair":          ( -2,    -2,    -1.5,  -1,    -1,    -0.5),
    "neighbours":         (  0,     0,    -0.5,  -0.5,  -1,     0  ),
}
TALK = {
    "avoid": 1, "avoid_backwards_card": 2, "avoid_skipping": 0.5, "avoid_next_seat": 2,
    "careful": 1, "backwards": -1, "silence_backwards_card": -1, "silence_skipping": -2,
}
# fmt: on
FIRE = {"burning": 4, "no_cover": 40, "held": 0.5, "at_risk": 4}
START = {
    section: {term: costs[column] for term, costs in POSITION.items()}
    for column, section in enumerate(SECTIONS)
} | {"talk": TALK, "fire": FIRE}
CHOSEN = [("talk", "avoid"), ("talk", "backwards")]
"""Not learned, so that a person's plea always counts for what the word means."""

SILENT = {"talk": False}
ON_FIRE = SILENT | {"fire_cards": [22, 33, 44, 55, 66, 77]}

# The sections to learn, where, and for how long. Harder tables teach more.
COURSES = (
    (
        (*SECTIONS[:-1], "talk"),
        [*map(Table, (1, 1, 3, 5)), *(Table(players, SILENT) for players in (2, 3, 4))],
        [Stage(10, 1_400, 0.15), Stage(20, 1_400, 0.1)],
    ),
    (
        ("other_rows",),
        [
            Table(2, {"ascending_rows": 1, "descending_rows": 1}),
            Table(3, {"descending_rows": 1}),
            Table(1, {"ascending_rows": 3, "descending_rows": 0}),
        ],
        [Stage(8, 600, 0.25), Stage(6, 600, 0.1)],
    ),
    (("fire",), [Table(1, ON_FIRE), Table(3, ON_FIRE)], [Stage(3, 400, 0.1), Stage(3, 400, 0.05)]),
)

_CHOICES = 6
_FURTHEST_BEHIND = 2.4
"""A turn that costs this much more than the best would hardly ever be picked."""


def _unit_weights():
    """With these for weights, a cost comes out as the amount of each term."""
    units, names = {}, names_of(START)
    for (section, term), unit in zip(names, np.eye(len(names)), strict=True):
        units.setdefault(section, {})[term] = unit
    return units


_UNITS = _unit_weights()


class TheGameStudent(Student):
    """Picks a whole turn and keeps to it, which is quicker than planning after each card."""

    temperature = 0.4

    def __init__(self, weights):
        super().__init__(weights)
        self._moves = []

    def speak(self, view):
        if self._moves:
            return [remark.text for remark in view.remarks if remark.seat == view.you]
        return Expert().speak(view)

    def choose(self, view, rng):
        if not self._moves:
            known = Knowledge(view.state, view.you)
            for run in self._plan(view.state, known, rng).runs:
                cards = {card for card in view.state.hand if run.cards >> card & 1}
                order = _in_order(run.lead, cards, run.top, known.directions[run.row], known.steps)
                self._moves += [Place(card, known.rows[run.row]) for card in order]
            self._moves.append(END)
        return self._moves.pop(0)

    def reward(self, result, seat):
        """A near miss counts for something."""
        return bool(result.winners) / 2 + 3 / (6 + result.scores[0])

    def _plan(self, state, known, rng):
        planner = Planner(state, known, Judge(state, known, self.weights))
        best, *others = sorted(planner.turns(planner.stop()))[:_CHOICES]
        plans = [best, *(plan for plan in others if plan.cost < best.cost + _FURTHEST_BEHIND)]
        if len(plans) == 1 or abs(best.cost) > LOSS * 0.75:
            return best
        terms = Judge(state, known, _UNITS)
        slopes = -np.array([terms.cost(plan.hand, plan.tops) for plan in plans])
        players, left = state.players, state.cards_left
        context = [players, players == 1, players == 2, state.may_talk, not state.pile]
        context += [left, left**0.5]
        return plans[self.pick(state.seat, [-plan.cost for plan in plans], slopes, context, rng)]


def _in_order(card, cards, top, direction, steps):
    """A way to place all the cards of a run, from ``card`` to ``top``; None if there is none."""
    if not (rest := cards - {card}):
        return [card] if card == top else None
    for following in sorted(rest):
        gap = (following - card) * direction
        if (gap > 0 or -gap in steps) and (
            tail := _in_order(following, rest, top, direction, steps)
        ):
            return [card, *tail]
    return None


def train(jobs):
    weights = START
    for sections, tables, stages in COURSES:
        learned = [name for name in names_of(START) if name[0] in sections and name not in CHOSEN]
        course = Course("the-game", TheGameStudent, tables, learned, stages, trace=0.7)
        weights = learn(weights, course, jobs)
    return weights
