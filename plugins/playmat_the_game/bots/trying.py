"""Trying moves by the real rules, for games in which house rules may refuse or add some."""

from collections.abc import Iterator, Sequence
from copy import copy
from random import Random

from playmat import View
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.rules import TheGame

_MOST_TRIES = 60


def guess(view: View[TheGame], rng: Random) -> TheGame:
    """The position with its hidden cards guessed, so that any move can be made in it."""
    state: TheGame = view.sample(rng).view(None).state
    return state


def after(state: TheGame, move: Move) -> TheGame:
    following = copy(state)
    following.apply(move)
    return following


def first_safe(view: View[TheGame], moves: Sequence[Move], rng: Random) -> Move:
    """The first of these moves after which the turn can be finished; failing that, the first."""
    if moves[0] == END or len(moves) == 1:
        return moves[0]
    state, tries = guess(view, rng), iter(range(_MOST_TRIES))
    return next((move for move in moves if _can_finish(state, move, tries)), moves[0])


def _can_finish(state: TheGame, move: Move, tries: Iterator[int]) -> bool:
    if move == END:
        return True
    if next(tries, None) is None:
        return False
    following = after(state, move)
    if following.result is not None:
        return bool(following.result.winners)
    legal = following.legal_moves()
    placements = (move for move in legal if isinstance(move, Place))
    return END in legal or any(_can_finish(following, move, tries) for move in placements)
