"""The expert under house rules: it judges the tables that moves really lead to."""

from random import Random
from statistics import fmean

from playmat import Advice, Lookahead, View
from playmat_dnup.bots.features import Position
from playmat_dnup.bots.goals import points
from playmat_dnup.moves import Move
from playmat_dnup.rules import Dnup

# On the scale of the expert's scores, and chosen by hand.
_TURN = 4.5
_POINT = 8.0
_WIN = 1_000.0
_WORTH_A_MOVE = 1.0

_OWN_MOVES_TRIED = 5


def revised(
    advice: list[Advice], view: View[Dnup], position: Position, rng: Random
) -> list[Advice]:
    """Add what the rules do after the best of the game's own moves, and add the new moves."""
    ahead, seat = Lookahead(view, rng), view.state.seat
    team = {seat, *position.teammates}

    def lead(state: Dnup) -> float:
        """Of the seat or its team, in points and in the turns that the hands need."""
        if state.result:
            return _WIN if seat in state.result.winners else -_WIN
        goes_on = state.round == view.state.round and len(state.out) < len(state.options.awards)
        progress = {
            of: _POINT * score - (_TURN * position.plan(state.hands[of]).turns if goes_on else 0)
            for of, score in points(view, ahead, state).items()
        }
        rivals = [progress[of] for of in state.seats if of not in team]
        return fmean(progress[of] for of in team) - fmean(rivals or [0])

    scores, reasons = dict[Move | str, float](), dict[Move | str, str]()
    for number, (move, score, reason) in enumerate(advice):
        is_in_the_running = number < _OWN_MOVES_TRIED or score > max(scores.values())
        if effect := is_in_the_running and ahead.side_effect(move, lead):
            reason += f"; a house rule {'rewards' if effect > 0 else 'punishes'} it"
        scores[move], reasons[move] = score + effect, reason
    new = [move for move in view.legal if isinstance(move, str)]
    if new and not (advice and ahead.is_dithering()):
        best = max(scores.values(), default=0.0)  # The seat moves again, so it loses no turn.
        for move, gain in ahead.gains(new, lead, guesses=(1, 2, 3)).items():
            scores[move] = best + max(gain, -_WIN) - _WORTH_A_MOVE
            helps = gain > _WORTH_A_MOVE
            reasons[move] = "improves your position" if helps else "gains little or nothing"
    if view.state.awaits_reply():
        reasons = dict.fromkeys(scores, "an answer, weighed by the hands that it leaves")
    elif not advice:
        scores = ahead.without_circles(scores, _has_own_moves)
    ranked = sorted(scores, key=lambda move: -scores[move])
    return [Advice(move, scores[move], reasons.get(move, "it is worth a try")) for move in ranked]


def _has_own_moves(state: Dnup) -> bool:
    return bool(state.result) or any(isinstance(move, Move) for move in state.allowed_moves())
