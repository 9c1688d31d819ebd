"""The strong bot: it plans its whole turn, and gives and heeds table talk."""

import json
from collections.abc import Iterable
from pathlib import Path
from random import Random

from playmat import Advice, Bot, View
from playmat_the_game.bots.judging import Judge, Weights
from playmat_the_game.bots.masks import Knowledge
from playmat_the_game.bots.planning import Plan, Planner, Run
from playmat_the_game.bots.reasons import why_end, why_place
from playmat_the_game.bots.remarks import remarks
from playmat_the_game.moves import END, PASS, START, Move, Place
from playmat_the_game.rules import TheGame

_MOST_RANKED = 32  # Every placement of a standard game.
WEIGHTS: Weights = json.loads(Path(__file__).with_name("weights.json").read_bytes())


class Expert(Bot[TheGame]):
    """Searches the ways to finish its turn, and takes the one that leaves the best position.

    It plans afresh after each card, since partners may have spoken.
    """

    def __init__(self, *, weights: Weights | None = None) -> None:
        self._weights = weights

    def choose(self, view: View[TheGame], rng: Random) -> Move:
        if len(view.legal) == 1:
            only_move: Move = view.legal[0]
            return only_move
        state = view.state
        if state.choosing_starter:
            return START if _opening_margin(state) >= 0 else PASS
        known, planner = self._planner(state)
        return _first_move(known, planner.finish(planner.stop()))

    def rank(self, view: View[TheGame], rng: Random) -> list[Advice]:
        """A score is how far the best turn that begins with a move falls behind the chosen one."""
        state = view.state
        if state.choosing_starter:
            return _rank_starting(view)
        known, planner = self._planner(state)
        stop = planner.stop()
        best = planner.finish(stop)
        choice = _first_move(known, best)

        plans = {choice: best}
        placements = [move for move in view.legal if isinstance(move, Place) and move != choice]
        for move in sorted(placements, key=lambda move: state.gap(*move))[:_MOST_RANKED]:
            run = Run(known.rows.index(move.row), 1 << move.card, move.card, move.card)
            plans[move] = planner.finish(planner.extend(stop, run))
        if END in view.legal:
            plans.setdefault(END, stop)

        advice = []
        for opening, plan in plans.items():
            # A search of its own can do a little better for a move than the shared one did.
            score = min(round(best.cost - plan.cost, 2), 0.0)
            reason = why_place(state, known, plan) if plan.runs else why_end(state, known)
            advice.append(Advice(opening, score, reason))
        return sorted(advice, key=lambda entry: -entry.score)

    def speak(self, view: View[TheGame]) -> Iterable[str]:
        if view.you is None or not view.state.may_talk:
            return []
        return list(remarks(Knowledge(view.state, view.you)))

    def _planner(self, state: TheGame) -> tuple[Knowledge, Planner]:
        known = Knowledge(state, state.seat)
        return known, Planner(state, known, Judge(state, known, self._weights or WEIGHTS))


def _first_move(known: Knowledge, plan: Plan) -> Move:
    return Place(plan.runs[0].lead, known.rows[plan.runs[0].row]) if plan.runs else END


def _opening_margin(state: TheGame) -> float:
    """By how much this hand's smallest gaps beat those of an ordinary hand, on average."""
    options = state.options
    gaps = sorted(min(state.gap(card, row) for row in state.tops) for card in state.hand)
    spacing = options.highest_card / (options.hand_size + 1) / len(set(state.directions.values()))
    return spacing * (state.minimum + 1) / 2 - sum(gaps[: state.minimum]) / state.minimum


def _rank_starting(view: View[TheGame]) -> list[Advice]:
    if PASS not in view.legal:
        return [Advice(START, 0.0, "everyone else has passed")]
    margin = _opening_margin(view.state)
    if margin >= 0:
        best, other, reason = START, PASS, "this hand opens with smaller steps than most"
    else:
        best, other, reason = PASS, START, "this hand opens with bigger steps than most"
    return [Advice(best, 0.0, reason), Advice(other, -round(abs(margin), 2), reason)]
