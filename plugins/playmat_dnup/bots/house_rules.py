"""The expert under house rules. It knows none of them, and finds what they do by trying moves."""

from copy import copy
from random import Random
from statistics import fmean

from playmat import Advice, Game, PlaymatError, View
from playmat_dnup.bots.features import Position
from playmat_dnup.moves import Move
from playmat_dnup.rules import Dnup

# On the scale of the expert's scores, and chosen by hand.
_TURN = 4.5
_POINT = 8.0
_WIN = 1_000.0
_WORTH_A_MOVE = 1.0

_OWN_MOVES_TRIED = 5
_NEW_MOVES_TRIED = 40
_FINALISTS = 2
_GUESSES = 5


class Trial:
    """One decision's moves, made in guesses at the hidden cards."""

    def __init__(self, view: View[Dnup], position: Position, rng: Random) -> None:
        self._view, self._position, self._rng = view, position, rng
        self._seat = view.state.seat
        self._deals: list[Game | None] = []

    def revise(self, advice: list[Advice]) -> list[Advice]:
        """Add what the rules do after the best of the game's own moves, and add the new moves."""
        revised, best = [], None
        for number, entry in enumerate(advice):
            if number < _OWN_MOVES_TRIED or best is None or entry.score > best:
                if effect := self._side_effect(entry.move):
                    verb = "rewards" if effect > 0 else "punishes"
                    reason = f"{entry.reason}; a house rule {verb} it"
                    entry = Advice(entry.move, entry.score + effect, reason)
                best = entry.score if best is None else max(best, entry.score)
            revised.append(entry)
        for move, gain in self._new_moves().items():
            reason = "improves your position" if gain > _WORTH_A_MOVE else "gains little or nothing"
            revised.append(Advice(move, (best or 0.0) + gain - _WORTH_A_MOVE, reason))
        revised.sort(key=lambda entry: -entry.score)
        return revised if advice else self._without_circles(revised)

    def _new_moves(self) -> dict[str, float]:
        """What each gains. The seat then moves again, so it costs no turn."""
        moves = [move for move in self._view.legal if isinstance(move, str)]
        if len(moves) > _NEW_MOVES_TRIED:
            moves = self._rng.sample(moves, _NEW_MOVES_TRIED)
        gains = {move: self._gain(move, 0) for move in moves}
        promising = [move for move in moves if gains[move] > _WORTH_A_MOVE]
        for place, move in enumerate(sorted(promising, key=gains.__getitem__, reverse=True)):
            if place < _FINALISTS:  # It may have been lucky in that guess.
                gains[move] = fmean([self._gain(move, n) for n in range(1, _GUESSES + 1)])
            else:
                gains[move] = _WORTH_A_MOVE / 2
        return gains

    def _deal(self, number: int) -> Game | None:
        while len(self._deals) <= number:
            try:
                self._deals.append(self._view.sample(self._rng))
            except PlaymatError:
                self._deals.append(None)
        return self._deals[number]

    def _gain(self, move: str, guess: int) -> float:
        deal = self._deal(guess)
        game = _after(deal, move)
        if game and game.seat not in (None, self._seat) and not _has_own_moves(game):
            game = _after(game, self._rng.choice(game.legal_moves()))  # Another seat replies.
        if deal is None or game is None:
            return -_WIN
        return self._standing(game.view(None).state) - self._standing(deal.view(None).state)

    def _side_effect(self, move: Move) -> float:
        """How much better the seat stands after the move than it would with no house rules."""
        deal = self._deal(0)
        if deal is None or (game := _after(deal, move)) is None:
            return 0.0
        real, plain = game.view(None).state, copy(deal.view(None).state)
        try:
            Dnup.apply(plain, move)
        except PlaymatError:
            return 0.0
        if _outline(real) == _outline(plain):
            return 0.0
        return self._standing(real) - self._standing(plain)

    def _standing(self, state: Dnup) -> float:
        """The lead of the seat or its team, in points and in the turns that the hands need."""
        seat = self._seat
        if state.result:
            return _WIN if seat in state.result.winners else -_WIN

        def progress(of: int) -> float:
            is_same_round = state.round == self._view.state.round
            turns = self._position.plan(state.hands[of]).turns if is_same_round else 0
            return _POINT * state.points[of] - _TURN * turns

        team = [seat, *sorted(self._position.teammates)]
        rivals = [other for other in state.seats_after(seat) if other not in team]
        return fmean(map(progress, team)) - fmean(map(progress, rivals))

    def _without_circles(self, advice: list[Advice]) -> list[Advice]:
        """With only new moves left, one that changes nothing could be best for ever."""
        game = _after(self._deal(0), advice[0].move)
        is_free = game and (game.seat != self._seat or _has_own_moves(game))
        if not is_free and self._rng.random() < 0.25:
            other = advice.pop(self._rng.randrange(len(advice)))
            advice.insert(0, other._replace(score=max(e.score for e in [other, *advice])))
        return advice


def _after(game: Game | None, move: Move | str) -> Game | None:
    """A copy of the game with the move made; None if a rule fails or refuses it in this deal."""
    if game is None:
        return None
    game = game.copy()
    try:
        game.play(move)
        game.legal_moves()
    except PlaymatError:
        return None
    return game


def _has_own_moves(game: Game) -> bool:
    return any(isinstance(move, Move) for move in game.legal_moves())


def _outline(state: Dnup) -> tuple[object, ...]:
    winners = state.result and state.result.winners
    return winners, state.points, [list(hand) for hand in state.hands.values()]
