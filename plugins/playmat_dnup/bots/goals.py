"""Who wins together, and what counts, by the rules in force."""

from copy import copy
from random import Random

from playmat import Lookahead, View
from playmat_dnup.moves import Move
from playmat_dnup.rules import Dnup


def teammates(view: View[Dnup]) -> set[int]:
    seat = view.state.seat
    return {mate for team in view.teams if seat in team for mate in team} - {seat}


def points(view: View[Dnup], ahead: Lookahead[Dnup], state: Dnup) -> dict[int, int]:
    """Each seat's score if the game were to stop in a position, signed so that more is better."""
    if not view.goals:
        return state.points
    scores = (state.result or ahead.result_now(state)).scores or ()
    return {seat: -n if view.lower_is_better else n for seat, n in enumerate(scores, 1)}


def shuns_points(view: View[Dnup], rng: Random) -> bool:
    """Whether the goals make going out a bad thing for the seat to move."""
    if not view.goals or (state := (ahead := Lookahead(view, rng)).after()) is None:
        return False
    richer, seat = copy(state), view.state.seat
    richer.points[seat] += 1
    now, then = (points(view, ahead, position)[seat] for position in (state, richer))
    return then < now or ahead.wants_to_lose()


def helpful_moves(view: View[Dnup], rng: Random) -> list[Move]:
    """The game's own moves, less those that plainly work against the seat's goal or its team."""
    state, moves = view.state, [move for move in view.legal if isinstance(move, Move)]
    if shuns_points(view, rng):
        return [move for move in moves if not move.cards] or moves
    if not (mates := view.house_rules and teammates(view)):
        return moves
    sets = [cards for area, cards in state.areas.items() if state.owners[area] in mates]
    sizes = {len(cards) for cards in sets if state.hands[cards.owner or 0]}
    kind = [
        move
        for move in moves
        if len(move.cards) in (0, len(state.hand))
        or len(state.areas[move.area or state.area]) + len(move.cards) not in sizes
    ]
    return kind if any(move.cards for move in kind) else moves
