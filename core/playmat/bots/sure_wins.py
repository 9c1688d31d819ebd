"""Exact play near the end: whether a move wins whatever happens, or can no longer win."""

from collections.abc import Iterable
from random import Random
from typing import Any

from playmat.bots.rollouts import shuffles_in, worth
from playmat.kernel import Game, View, setup_of

DEEPEST = 24
_DEPTHS = (1, 2, 4, 8, DEEPEST)
_FEW_GUESSES = 2
_LISTED_PER_MOVE = 30


class Solver:
    """Tries every line of play, for as long as its ``work`` lasts, which is counted in moves.

    Each later decision is made from new guesses at what that seat cannot see, so no line
    depends on knowing a hidden card. What runs out of work or depth counts as not shown.
    """

    def __init__(self, rng: Random, work: float, guesses: int = 40) -> None:
        self._rng, self._guesses = rng, guesses
        self._met_chance = False
        self.work = work

    def first_sure_win(self, view: View[Any], moves: Iterable[Any]) -> Any | None:
        """Of the moves that surely win soonest, the first."""
        moves = list(moves)
        for depth in _DEPTHS:
            for move in moves:
                if self.work > 0 and self.surely_wins(view, move, depth):
                    return move
        return None

    def surely_wins(self, view: View[Any], move: Any, depth: int = DEEPEST) -> bool:
        """Whether the move wins in every guess at the hidden cards and chance, against any play."""
        return all(self._wins(view, move, depth, n) for n in (_FEW_GUESSES, self._guesses))

    def surely_loses(self, view: View[Any], move: Any) -> bool:
        """Whether no line of play wins after the move, in any guess."""
        seat, lost, self._met_chance = view.state.seat, set(), False
        for _ in range(self._guesses):
            game = self._after(view.sample(self._rng), move)
            if (cards := _key(game.view(None))) not in lost or self._met_chance:
                if not self.loses(game, seat):
                    return False
                lost.add(cards)
        return True

    def _wins(self, view: View[Any], move: Any, depth: int, guesses: int) -> bool:
        won: set[str] = set()  # Many guesses lead to a decision that looks the same.
        return all(
            self.work > 0
            and self._is_won(
                self._after(view.sample(self._rng), move), view.state.seat, depth - 1, guesses, won
            )
            for _ in range(guesses)
        )

    def _is_won(self, game: Game, seat: int, depth: int, guesses: int, won: set[str]) -> bool:
        if game.result is not None:
            return worth(game, seat).win == 1
        if depth <= 0 or self.work <= 0:
            return False
        if not _are_allies(game, seat):
            return all(
                self._is_won(self._after(game.copy(), reply), seat, depth - 1, guesses, won)
                for reply in self._listed(game)
            )
        # A look at this one guess, with no further ones, comes first: nearly every move fails it.
        hopes = (
            move
            for move in self._listed(game)
            if self.work > 0
            and self._is_won(self._after(game.copy(), move), seat, depth - 1, 0, won)
        )
        if not guesses:
            return any(True for _ in hopes)
        view = game.view(game.seat)
        if (key := _key(view)) in won or any(self._wins(view, m, depth, guesses) for m in hopes):
            won.add(key)
        return key in won

    def loses(self, game: Game, seat: int, depth: int = DEEPEST) -> bool:
        """Whether every line of play in this very deal is a loss for the seat."""
        if game.result is not None:
            return game.result.decided and seat not in game.result.winners
        if depth <= 0 or self.work <= 0:
            return False
        moves = self._listed(game)
        return all(self.loses(self._after(game.copy(), move), seat, depth - 1) for move in moves)

    def _listed(self, game: Game) -> list[Any]:
        legal = game.legal_moves()
        self.work -= len(legal) / _LISTED_PER_MOVE
        return legal

    def _after(self, game: Game, move: Any) -> Game:
        self.work -= 1
        shuffles = shuffles_in(game)
        game.play(move)
        self._met_chance |= shuffles_in(game) != shuffles
        return game


def _are_allies(game: Game, seat: int) -> bool:
    """Whether the seat to move is sure to want what this one wants."""
    rules = setup_of(game).house_rules
    are_teammates = any(seat in team and game.seat in team for team in game.teams)
    return game.seat == seat or (are_teammates and not (rules and rules.splits_teams))


def _key(view: View[Any]) -> str:
    return repr((view.you, view.seat, view.moves, view.legal, view.to_json()))
