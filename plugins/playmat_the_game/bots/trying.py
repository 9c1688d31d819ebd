"""Trying moves by the real rules, for games in which house rules may refuse or add some."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import partial
from random import Random

from playmat import PlaymatError, View
from playmat_the_game.moves import END, Move, Place
from playmat_the_game.rules import TheGame

Moves = tuple[Place, ...]

_MOST_TRIES, _MOST_OPENINGS = 60, 16


def is_number(state: TheGame, card: int) -> bool:
    """False for a card that a house rule has added, such as a joker."""
    return 2 <= card <= state.options.highest_card


def guess(view: View[TheGame], rng: Random) -> TheGame:
    """The position with its hidden cards guessed, so that any move can be made in it."""
    state: TheGame = view.sample(rng).view(None).state
    return state


def after(state: TheGame, move: Move) -> TheGame | None:
    """The position after a legal move, or None if it makes a house rule fail."""
    following = copy(state)
    try:
        following.make_move(move)
    except PlaymatError:
        return None
    return following


def loses_by_ending(state: TheGame) -> bool:
    """Whether a house rule ends the game in a loss if the turn ends here."""
    following = after(state, END)
    result = following and following.result
    return following is None or bool(
        result and result.ending == "house-rule" and not result.winners
    )


class Trial:
    """Plays out placements of the seat to move. It makes its position only if it needs one."""

    def __init__(self, legal: Sequence[Move], position: Callable[[], TheGame]) -> None:
        self._position = position
        self._states: dict[Moves, TheGame] = {}
        self._legal: dict[Moves, Sequence[Move]] = {(): legal}

    @classmethod
    def of(cls, view: View[TheGame], rng: Random) -> "Trial":
        return cls(view.legal, partial(guess, view, rng))

    def state_after(self, moves: Moves) -> TheGame:
        """The position after placements that are known to be legal."""
        if not self._states:
            self._states[()] = self._position()
        return self._states[moves]

    def legal_after(self, moves: Moves) -> Sequence[Move]:
        """What may follow placements: nothing if one is refused or loses; ``end`` if one wins."""
        if moves not in self._legal:
            self._legal[moves] = ()
            if moves[-1] in self.legal_after(moves[:-1]) and (
                state := after(self.state_after(moves[:-1]), moves[-1])
            ):
                self._states[moves] = state
                if state.result is None:
                    self._legal[moves] = state.allowed_moves()
                elif state.result.winners:
                    self._legal[moves] = (END,)
        return self._legal[moves]

    def way_to_end(self, moves: Moves) -> Moves | None:
        """A whole turn that begins with these placements, if a short search finds one."""
        return self._way_to_end(moves, iter(range(_MOST_TRIES)))

    def _way_to_end(self, moves: Moves, tries: Iterator[int]) -> Moves | None:
        legal = self.legal_after(moves)
        if END in legal:
            return moves
        state = self.state_after(moves if legal else ())
        placements = [move for move in legal if isinstance(move, Place)]
        for move, _ in zip(sorted(placements, key=lambda m: state.gap(*m)), tries, strict=False):
            if way := self._way_to_end((*moves, move), tries):
                return way
        return None


def first_safe(view: View[TheGame], moves: Sequence[Move], rng: Random) -> Move:
    """The first of these moves after which the turn can be finished; failing that, the first."""
    if len(moves) > 1:
        trial = Trial.of(view, rng)
        for move in moves[:_MOST_OPENINGS]:
            if not isinstance(move, Place) or trial.way_to_end((move,)):
                return move
    return moves[0]
