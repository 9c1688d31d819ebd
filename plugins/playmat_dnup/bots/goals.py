"""Who wins together, and what counts, by the rules in force."""

from contextlib import suppress
from copy import copy
from random import Random

from playmat import Lookahead, PlaymatError, View, once_for_rules
from playmat_dnup.moves import Move
from playmat_dnup.rules import Dnup

_LONGEST_ROUND = 500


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


@once_for_rules
def counts_cards_left(view: View[Dnup]) -> bool:
    """Whether a round can cost a seat points, which is taken to be for the cards that it keeps."""
    game, rng, end = view.new_deal(0), Random(0), view
    with suppress(PlaymatError):  # A house rule may fail in this game, and not in the real one.
        while end.legal and end.state.round == 1 and end.moves < _LONGEST_ROUND:
            game.play(max(end.legal, key=lambda m: len(getattr(m, "cards", ())) + rng.random()))
            end = game.view(None)
    before, after = (points(at, Lookahead(at, rng), at.state) for at in (view, end))
    return any(after[seat] < before[seat] for seat in before)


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
