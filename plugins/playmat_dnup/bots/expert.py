"""The strong bot for dnup."""

import json
from collections import Counter
from collections.abc import Mapping
from math import fsum
from operator import mul
from pathlib import Path
from random import Random

from playmat import Advice, Bot, View
from playmat_dnup.bots.features import Outcome, Position
from playmat_dnup.bots.goals import counts_cards_left, shuns_points
from playmat_dnup.bots.lookahead import revised
from playmat_dnup.moves import Move
from playmat_dnup.rules import Dnup

Weights = Mapping[str, Mapping[str, float]]
"""A weight for each term, under ``one_area`` and under ``several_areas``."""

_MOST_CARDS_WEIGHED = 5_000  # Over all the moves of one decision.
_LONG_ROUND = 4  # Actions in a round, for each card in the deck.
_CARD_LEFT = 4.0  # Chosen and not learned.
WEIGHTS: Weights = json.loads(Path(__file__).with_name("weights.json").read_bytes())


class Expert(Bot[Dnup]):
    """Weighs each move by the turns that its hand then needs, and by what the rivals can do."""

    def __init__(self, *, weights: Weights = WEIGHTS) -> None:
        self._weights = weights

    def choose(self, view: View[Dnup], rng: Random) -> Move | str:
        move: Move | str = view.legal[0]
        if len(view.legal) > 1:
            move = self.rank(view, rng)[0].move if view.house_rules else self.judge(view)[0][1]
        return move

    def rank(self, view: View[Dnup], rng: Random) -> list[Advice]:
        """A score is roughly the turns still needed, negated, with the rivals' chances added in."""
        position = Position(view)
        advice = [
            Advice(move, score, _reason(view.state, move, outcome))
            for score, move, outcome in self.judge(view, position)
        ]
        if advice and shuns_points(view, rng):
            return [Advice(move, -score, reason) for move, score, reason in reversed(advice)]
        return revised(advice, view, position, rng) if view.house_rules else advice

    def public_reason(self, view: View[Dnup], move: Move | str) -> str:
        """What another seat can read from a move, given its view just before it."""
        state = view.state
        if not isinstance(move, Move):
            return ""
        if move.action == "flip":
            return "its cards probably make fewer sets the other way up"
        if move.action == "take":
            return "those cards, turned, probably join sets in its hand"
        if (left := len(state.hand) - len(move.cards)) <= 0:
            return "those were its last cards"
        size = len(state.areas[move.area or state.area]) + len(move.cards)
        rest = f"it has {left} card{'s' * (left > 1)} left"
        tops = state.beats(move.cards[0].up, state.to_beat().get(size, move.cards[0].up))
        if tops and state.options.beaten_set == "return":
            return f"it beats a set of {size}, which slows that set's owner; {rest}"
        return rest

    def judge(
        self, view: View[Dnup], position: Position | None = None
    ) -> list[tuple[float, Move, Outcome]]:
        """The game's own moves, best first."""
        kind = "one_area" if view.state.options.play_areas == 1 else "several_areas"
        weight_of = self._weights[kind].__getitem__
        position = position or Position(view)
        judged, card_cost = [], _card_cost(view) if view.goals else 0.0
        for move in _candidates(view):
            outcome = position.after(move)
            score = fsum(map(mul, map(weight_of, outcome.terms), outcome.terms.values()))
            if card_cost:
                score -= card_cost * sum(map(len, outcome.plan.sets.values()))
            judged.append((score, move, outcome))
        return sorted(judged, key=lambda entry: -entry[0])


def _card_cost(view: View[Dnup]) -> float:
    """What each card in hand costs, where the next seat to go out leaves the others a penalty."""
    state = view.state
    if len(state.out) < len(state.options.awards) - 1 or not counts_cards_left(view):
        return 0.0
    rivals = [len(hand) for seat, hand in state.hands.items() if hand and seat != state.seat]
    return _CARD_LEFT / min(rivals, default=1)


def _candidates(view: View[Dnup]) -> list[Move]:
    """Every legal move, unless the round is too long or the hand is huge."""
    state, options = view.state, view.state.options
    moves = [move for move in view.legal if isinstance(move, Move)]
    # Flips and takes can go on for ever, and shedding cannot.
    if state.actions > min(_LONG_ROUND * len(options.cards), options.max_round_actions // 2):
        moves = [move for move in moves if move.cards] or moves
    most = _MOST_CARDS_WEIGHED // (len(state.hand) or 1)
    if len(moves) <= most:
        return moves
    held = Counter(card.up for card in state.hand)

    def left_behind(move: Move) -> int:
        return held[move.cards[0].up] - len(move.cards) if move.action == "play" else 0

    return sorted(moves, key=lambda move: (left_behind(move), move.action == "play"))[:most]


def _reason(state: Dnup, move: Move, outcome: Outcome) -> str:
    terms, plan, beaten = outcome
    if "out" in terms:
        return "goes out"
    parts = []
    if owners := sorted({state.owners[area] for area in beaten}):
        whose = ["your own" if seat == state.seat else f"seat {seat}'s" for seat in owners]
        parts.append(f"beats {' and '.join(whose)} set")
    if terms.get("next_goes_out"):
        return "; ".join([*parts, "lets you go out with your next move"])
    parts.append(f"leaves {len(plan.sets)} set{'s' if len(plan.sets) > 1 else ''} in hand")
    if plan.flips:
        parts[-1] += ", better with a flip"
    if (danger := terms.get("could_be_beaten")) is not None:
        percent = round(danger * 20) * 5
        parts.append(f"a rival can beat it ({percent}%)" if percent else "looks safe")
    if terms.get("rival_goes_out", 0) >= 0.5:
        parts.append("a rival may go out next")
    return "; ".join(parts)
