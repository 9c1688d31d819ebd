"""Weighing the moves that house rules add, by making each in guesses at the hidden cards."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from playmat import View
from playmat_the_game.bots.decision import Decision
from playmat_the_game.bots.trying import after, guess, is_number
from playmat_the_game.bots.turn_costs import LOSS
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.rules import TheGame

RESIGN = "resign"

_GUESSES = 2, 3, 3  # In each round. A third of the moves go on to the next.
_MOST_REPLIES = 12
_FREE_MOVES, _FREE_MOVES_A_TURN = 20, 4


def new_moves(view: View[TheGame]) -> list[Move]:
    """The legal moves that the search does not plan: words of house rules, and added cards."""
    return [
        move
        for move in view.legal
        if (
            not is_number(view.state, move.card)
            if type(move) is Place
            else move not in (END, RESIGN)
        )
    ]


def is_dithering(view: View[TheGame]) -> bool:
    """Whether the table has made so many new moves that a rule with no limit may never stop it."""
    state = view.state
    others = view.moves - state.turn - sum(map(len, state.rows.values()))
    return others > _FREE_MOVES + _FREE_MOVES_A_TURN * state.turn


def gains(decision: Decision, moves: Sequence[Move], rng: Random) -> dict[Move, float]:
    """How much each move lowers the cost of the turn, on average, with the best move first."""
    found: dict[Move, list[float]] = {move: [] for move in moves}
    contenders, dropped = list(moves), list[Move]()
    for guesses in _GUESSES:
        for _ in range(guesses):
            state = guess(decision.view, rng)
            without = decision.turn_cost(state) if state.seat == state.active else 0.0
            for move in contenders:
                found[move].append(without - _cost_after(decision, state, move))
        contenders.sort(key=lambda move: -fmean(found[move]))
        kept = (len(contenders) + 2) // 3
        contenders, dropped = contenders[:kept], contenders[kept:] + dropped
    return {move: fmean(found[move]) for move in contenders + dropped}


def _cost_after(decision: Decision, state: TheGame, move: Move) -> float:
    """The cost of the turn after a move and any reply, with what they do to the other hands."""
    following = after(state, move)
    if following and not following.result and following.seat != following.active:
        replies = [after(following, reply) for reply in following.allowed_moves()[:_MOST_REPLIES]]
        following = min(filter(None, replies), key=_smallest_gaps, default=None)
    if following is None:
        return 4 * LOSS
    cost = decision.turn_cost(following)
    for seat, hand in following.hands.items():
        if seat != state.active and hand[:] != state.hands[seat][:]:
            cost += decision.standing_cost(following, seat) - decision.standing_cost(state, seat)
    return cost


def _smallest_gaps(state: TheGame) -> float:
    """A quick measure of how hard the turn is, to foresee the reply of a helpful partner."""
    if state.result:
        return -LOSS if state.result.winners else LOSS * LOSS
    gaps = [
        min((state.gap(card, row) for row in state.tops if state.fits(card, row)), default=LOSS)
        for card in state.hand
    ]
    return sum(sorted(gaps)[: max(state.minimum - state.placed, 1)])
