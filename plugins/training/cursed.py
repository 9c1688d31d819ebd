"""How the Cursed! expert is trained. playmat_cursed/terms.py defines the terms and conditions."""

import numpy as np

from playmat_cursed.bots.expert import Expert
from playmat_cursed.bots.features import Position
from playmat_cursed.moves import is_item
from training.learning import Course, Stage, Table, learn
from training.student import Student, names_of

# Each term, with the conditions other than "always" that change its weight.
TERMS = {
    # A fight
    "fight": ["dense"],
    "creature": ["early"],
    "items": ["alone", "dense"],
    "split": ["late"],
    "offered": ["early", "dense"],
    "asked": [],
    # The hand that is kept
    "strength": ["early", "peril", "dense"],
    "fits": [],
    # Outside an attack: the waste, and the display that is left
    "waste": ["late"],
    "threats": ["alone"],
    "threat_value": ["early", "late"],
    "threat_risk": ["alone", "peril"],
    "threat_waste": [],
    "full": [],
    "room_for_one": ["alone", "dense"],
    "room_for_two": ["alone", "early", "dense"],
    # In an attack
    "cover": ["early", "late", "peril"],
    "cover_waste": [],
    "cover_risk": ["peril"],
    "rest_waste": ["late"],
    "risk": ["late", "peril"],
    "risk_value": ["early"],
    "surrender": ["peril"],
    "defeat": [],
}
GUESS = {"fight": 0.7, "waste": -7.0, "risk": -1.7}
"""The other weights start at 0."""
CHOSEN = {"asked": 4.0, "defeat": -100.0}
"""Not learned: a partner's request is heeded, and certain defeat is a last resort."""

STAGES = [Stage(15, 300, 0.5), Stage(15, 600, 0.3), Stage(32, 1_500, 0.15)]


class CursedStudent(Student):
    """The team keeps one record, since what one seat spends is felt in the next one's turn."""

    temperature = 0.33

    def speak(self, view):
        return Expert().speak(view)

    def choose(self, view, rng):
        state = view.state
        if len(view.legal) == 1:
            return view.legal[0]
        position = Position(state)
        if state.phase == "last-round" or not (position.to_come or state.attackers):
            return Expert(weights=self.weights).choose(view, rng)  # No weight has a say here.
        moves, conditions = position.moves(), position.conditions()
        amounts = [
            [terms.get(t, 0.0) for t, _ in self.names] for terms in map(position.terms, moves)
        ]
        slopes = np.array(amounts) * [conditions[condition] for _, condition in self.names]
        scores = slopes @ [self.weights[term][condition] for term, condition in self.names]
        context = [*conditions.values(), *_outlook(position)]
        return moves[self.pick(None, scores.tolist(), slopes, context, rng)]

    def reward(self, result, seat):
        return float(bool(result.winners))


def _outlook(position):
    state = position.state
    wasted = sum(card.value if is_item(card) else -card.value for card in state.discard)
    sums = wasted, sum(position.to_come), sum(state.creatures()), position.hand.total
    held, items_to_come = (
        sum(map(len, state.hands.values())),
        len(state.pool) - len(position.to_come),
    )
    return [*sums, held, items_to_come, state.seals, len(state.display), bool(state.attackers)]


def train(jobs):
    weights = {
        term: {"always": (GUESS | CHOSEN).get(term, 0.0)} | dict.fromkeys(conditions, 0.0)
        for term, conditions in TERMS.items()
    }
    learned = [name for name in names_of(weights) if name[0] not in CHOSEN]
    tables = [Table(players) for players in range(1, 6)]
    return learn(weights, Course("cursed", CursedStudent, tables, learned, STAGES, trace=0.8), jobs)
