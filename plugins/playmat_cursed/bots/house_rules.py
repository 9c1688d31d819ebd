"""The expert under house rules. It knows none of them, and finds what they do by trying moves."""

from collections.abc import Callable
from copy import copy
from random import Random
from statistics import fmean

from playmat import Game, PlaymatError, View
from playmat_cursed.bots.features import Position
from playmat_cursed.bots.hands import bits_of
from playmat_cursed.bots.network import Network
from playmat_cursed.bots.new_moves import after, can_stop, guess, new_moves
from playmat_cursed.bots.plans import NO_FIGHT, Verdict, fighting_plans, judge, log_odds
from playmat_cursed.moves import END, PASS, Fight, Move
from playmat_cursed.rules import Cursed

_WORTH_A_MOVE = 0.05  # What a new move must gain, in log-odds: about a point in a hundred.
_STILL_HELD = 0.5  # What it costs if a move that the seat is forced to make does not free it.
_GUESSES = 5
_FINALISTS = 2


def legal_ways(position: Position, legal: list[Move]) -> Callable[[int, int], tuple[int, ...]]:
    """Stands in for ``ways``, with the fights that the rules allow now."""
    listed: dict[int, list[int]] = {}
    fights = [move for move in legal if isinstance(move, Fight)]
    for fight in sorted(fights, key=lambda f: f.waste + len(f.items) * position.item_cost):
        listed.setdefault(fight.creature, []).append(bits_of(fight.items))

    def ways(hand: int, creature: int) -> tuple[int, ...]:
        return tuple([spent for spent in listed.get(creature, ()) if not spent & ~hand][:3])

    return ways


def best_score(position: Position, network: Network) -> float:
    """The score of the seat's best plan, as if the standard rules held from here on."""
    if position.state.phase == "last-round":
        return log_odds(1)
    plans = [NO_FIGHT, *fighting_plans(position)]
    if position.seat == position.state.seat and position.state.must_fight():
        plans = plans[1:] or plans
    return max(judge(position, plan, network).score for plan in plans)


class Trial:
    """One decision's moves, made in guesses at the hidden cards."""

    def __init__(
        self, view: View[Cursed], position: Position, network: Network, rng: Random
    ) -> None:
        self._view, self._position, self._network, self._rng = view, position, network, rng
        self._deals: list[Game | None] = []
        self._is_held = {END, PASS}.isdisjoint(view.legal)

    def revise(self, verdicts: dict[Move, Verdict]) -> dict[Move, Verdict]:
        """Add what the rules do after each of the game's own moves, and add the new moves."""
        revised = dict(verdicts)
        for move, (score, risk) in verdicts.items():
            if move != END and len(self._view.legal) > 1:
                revised[move] = Verdict(score + self._side_effect(move), risk)
        if moves := new_moves(self._view, self._rng):
            now = best_score(self._seen(self._view.state), self._network)
            usual = max([verdict.score for verdict in revised.values()], default=now)
            gains = {move: self._score_after(move, range(1)) - now for move in moves}
            promising = [move for move in moves if gains[move] > _WORTH_A_MOVE]
            for place, move in enumerate(sorted(promising, key=gains.__getitem__, reverse=True)):
                if place < _FINALISTS:  # It may have been lucky in that guess.
                    gains[move] = self._score_after(move, range(1, _GUESSES + 1)) - now
                else:
                    gains[move] = _WORTH_A_MOVE / 2
            for move, gain in gains.items():
                score = now + gain if self._is_held else usual + gain - _WORTH_A_MOVE
                revised[move] = Verdict(score, 0.0)
        return self._without_circles(revised) if self._is_held else revised

    def _deal(self, number: int) -> Game | None:
        while len(self._deals) <= number:
            self._deals.append(guess(self._view, self._rng))
        return self._deals[number]

    def _side_effect(self, move: Move) -> float:
        """How much better the table is after the move than it would be with no house rules."""
        deal = self._deal(0)
        if deal is None or (game := after(deal, move)) is None:
            return 0.0
        real, plain = game.view(None).state, copy(deal.view(None).state)
        try:
            Cursed.apply(plain, move)
        except PlaymatError:
            return 0.0
        is_free = can_stop(game) or real.attackers or not self._is_held
        penalty = 0.0 if is_free else _STILL_HELD
        if _outline(real) == _outline(plain):
            return -penalty
        return self._score(real) - self._score(plain) - penalty

    def _score_after(self, move: Move, guesses: range) -> float:
        scores = []
        for number in guesses:
            game = after(self._deal(number), move)
            if game and _awaits_reply(game):
                game = after(game, self._rng.choice(game.legal_moves()))
            if game is None:
                return log_odds(0)
            penalty = _STILL_HELD if self._is_held and not can_stop(game) else 0
            scores.append(self._score(game.view(self._position.seat).state) - penalty)
        return fmean(scores)

    def _score(self, state: Cursed) -> float:
        if state.result:
            return log_odds(bool(state.result.winners))
        return best_score(self._seen(state), self._network)

    def _seen(self, state: Cursed) -> Position:
        """A move tells the seat nothing new about its partners' habits."""
        position = Position(state, self._position.seat)
        position.habits = self._position.habits
        return position

    def _without_circles(self, verdicts: dict[Move, Verdict]) -> dict[Move, Verdict]:
        """A new move that leaves the seat held could be best for ever, so chance has a say."""
        best = max(verdicts, key=lambda move: verdicts[move].score)
        if isinstance(best, str) and self._rng.random() < 0.25:
            game = after(self._deal(0), best)
            if game is None or not can_stop(game):
                other = self._rng.choice(self._view.legal)
                verdicts[other] = Verdict(verdicts[best].score + 1e-3, 0.0)
        return verdicts


def _awaits_reply(game: Game) -> bool:
    legal = game.legal_moves()
    return bool(legal) and all(isinstance(m, str) and m not in (END, PASS) for m in legal)


def _outline(state: Cursed) -> tuple[object, ...]:
    """Whatever a rule could change that the expert measures."""
    zones = [state.pool, state.display, state.discard, *state.hands.values()]
    winners = state.result and state.result.winners
    return state.seals, winners, [sorted(zone) for zone in zones]
