"""The strong bot: it plans its whole turn, and gives and heeds table talk."""

import json
from collections.abc import Iterable
from pathlib import Path
from random import Random

from playmat import Advice, Bot, Lookahead, View
from playmat_the_game.bots.decision import Decision
from playmat_the_game.bots.masks import is_number
from playmat_the_game.bots.reasons import why_end, why_marked, why_new, why_place, why_seen
from playmat_the_game.bots.remarks import heard, remarks
from playmat_the_game.bots.stages import Stages, Weights
from playmat_the_game.bots.turn_costs import LOSS
from playmat_the_game.bots.turn_search import Plan, Planner
from playmat_the_game.bots.whole_turns import RESIGN, without_placing, worst_move
from playmat_the_game.moves import END, PASS, START, Move, Place
from playmat_the_game.rules import TheGame

_MOST_RANKED = 32  # Every placement of a standard game.
_MOST_NEW_MOVES = 12
WEIGHTS: Weights = json.loads(Path(__file__).with_name("weights.json").read_bytes())
_STAGES = Stages(WEIGHTS)


class Expert(Bot[TheGame]):
    """Searches the ways to finish its turn, and takes the one that leaves the best position.

    It plans afresh after each card, since partners may have spoken.
    """

    def choose(self, view: View[TheGame], rng: Random) -> Move:
        if len(view.legal) == 1:
            only_move: Move = view.legal[0]
            return only_move
        if advice := _without_planning(view, rng):
            choice: Move = advice[0].move
            return choice
        decision = Decision(view, _STAGES)
        planner = decision.planner(rng)
        return _choice(decision, planner, planner.finish(planner.stop()), rng)

    def rank(self, view: View[TheGame], rng: Random) -> list[Advice]:
        """A score is how far the best turn that begins with a move falls behind the chosen one."""
        if advice := _without_planning(view, rng):
            return advice
        state, decision = view.state, Decision(view, _STAGES)
        planner = decision.planner(rng)
        best = planner.finish(planner.stop())
        choice = _choice(decision, planner, best, rng)

        costs, reasons = dict[Move, float](), dict[Move, str]()
        for move, plan in _plans(view, planner, best).items():
            costs[move] = plan.cost
            if isinstance(move, Place):
                marked = why_marked(state, decision.marks, move) if decision.marks else []
                reasons[move] = "; ".join([why_place(state, planner.known, plan), *marked])
            else:
                reasons[move] = why_end(state, planner.known)
        if added := _new_moves(view):
            added = sorted(added, key=lambda move: move != choice)[:_MOST_RANKED]
            price = decision.price if costs else 0.0
            for move, gain in decision.gains(added, rng).items():
                costs[move] = best.cost - max(gain, -4 * LOSS) + price
                reasons[move] = why_new(state, gain, price)
        if RESIGN in view.legal:
            costs[RESIGN], reasons[RESIGN] = max(costs.values(), default=0), "gives up"

        if choice not in costs:  # A rule has refused all that the search thought of.
            costs[choice], reasons[choice] = min(costs.values(), default=0), "no turn is left"

        # A search of its own can do a little better for a move than the shared one did.
        advice = [
            Advice(move, min(round(costs[choice] - cost, 2), 0.0), reasons[move])
            for move, cost in costs.items()
        ]
        return sorted(advice, key=lambda entry: (entry.move != choice, -entry.score))

    def speak(self, view: View[TheGame]) -> Iterable[str]:
        return remarks(view)

    def public_reason(self, view: View[TheGame], move: Move) -> str:
        """What a partner can read from the move that another seat makes next."""
        return why_seen(view, move) if isinstance(move, Place) else ""


def _without_planning(view: View[TheGame], rng: Random) -> list[Advice]:
    """Empty where there is a turn to plan."""
    if view.state.choosing_starter and not view.state.awaits_reply():
        return _rank_starting(view, rng)
    if view.goals and Lookahead(view, rng).wants_to_lose():
        return [Advice(worst_move(view, rng), 0.0, "you win if the team loses")]
    return []


def _new_moves(view: View[TheGame]) -> list[Move]:
    """The legal moves that the search does not plan: words of house rules, and added cards."""
    return [
        move
        for move in view.legal
        if (type(move) is Place and not is_number(view.state, move.card))
        or (type(move) is str and move not in (END, RESIGN))
    ]


def _choice(decision: Decision, planner: Planner, best: Plan, rng: Random) -> Move:
    """The first move of the best plan, unless that plan is so costly that a new move pays."""
    view = decision.view
    if not view.house_rules:
        return best.first_move
    liked = RESIGN if best.is_stuck and not best.moves else None, best.first_move, END, RESIGN
    usual = next((move for move in liked if move in view.legal), None)
    if not (added := _new_moves(view)):
        return usual or without_placing(view.legal, rng)
    price = decision.price
    is_costly = best.cost - planner.stop().cost > price
    if usual is None or (is_costly and not Lookahead(view, rng).is_dithering()):
        added = rng.sample(added, min(len(added), _MOST_NEW_MOVES))
        move, gain = next(iter(decision.gains(added, rng).items()))
        if usual is None or gain > price:
            return move
    return usual


def _plans(view: View[TheGame], planner: Planner, best: Plan) -> dict[Move, Plan]:
    """The best turn that begins with each move. A card has the same one on twin rows."""
    state, stop, added = view.state, planner.stop(), _new_moves(view)
    placements = [move for move in view.legal if isinstance(move, Place) and move not in added]
    placements.sort(key=lambda move: (move != best.first_move, state.gap(*move)))
    plans: dict[Move, Plan] = {}
    twins, wishes = dict[object, float](), heard(state, planner.known)
    for move in placements[: _MOST_RANKED + 1]:
        plan = best if move == best.first_move else planner.finish(planner.extend(stop, move))
        card, row = move
        twin = card, state.tops[row], state.directions[row], str(wishes.get(row))
        cost = twins.setdefault(twin, plan.cost)
        plans[move] = plan._replace(cost=cost) if abs(cost - plan.cost) < LOSS / 2 else plan
    if END in view.legal:
        plans[END] = planner.looked_at(planner.ended(stop)) if best.moves else best
    return plans


def _opening_margin(state: TheGame) -> float:
    """By how much this hand's smallest gaps beat those of an ordinary hand, on average."""
    options, owed = state.options, state.options.min_play
    gaps = sorted(min(state.gap(card, row) for row in state.tops) for card in state.hand)
    spacing = options.highest_card / (options.hand_size + 1) / len(set(state.directions.values()))
    return spacing * (owed + 1) / 2 - sum(gaps[:owed]) / owed


def _rank_starting(view: View[TheGame], rng: Random) -> list[Advice]:
    if START not in view.legal:
        return [Advice(without_placing(view.legal, rng), 0.0, "a house rule leaves no other way")]
    if PASS not in view.legal:
        return [Advice(START, 0.0, "everyone else has passed")]
    margin = _opening_margin(view.state)
    if margin >= 0:
        best, other, reason = START, PASS, "this hand opens with smaller steps than most"
    else:
        best, other, reason = PASS, START, "this hand opens with bigger steps than most"
    return [Advice(best, 0.0, reason), Advice(other, -round(abs(margin), 2), reason)]
