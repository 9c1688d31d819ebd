"""Trying moves by all the rules in force, in guesses at the hidden cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from math import dist, inf, sqrt
from random import Random
from typing import Any, Generic, TypeVar

from playmat.errors import PlaymatError
from playmat.kernel import Game, Result, Rules, View, copy_state, setup_of, state_of

RulesT = TypeVar("RulesT", bound=Rules[Any, Any])
T = TypeVar("T")

_MOST_MOVES_WEIGHED, _MOST_REPLIES = 40, 12
_MOVES_ALLOWED, _MOVES_A_TURN = 20, 8
_CHANCE_TO_STRAY = 0.25
_WIDE_MARGIN = 100
_MOST_KEPT = 64


class Lookahead(Generic[RulesT]):
    """One decision's guesses at the hidden cards, and the positions that moves lead to in them.

    Guesses are numbered from 0, and each is drawn when it is first needed. A position is the
    game's ``Rules`` object with every card open. It is kept for later calls, so do not change it.
    A ``value`` is your own function from a position to a number, where higher is better.
    """

    def __init__(self, view: View[RulesT], rng: Random) -> None:
        self._view, self._rng, self._seat = view, rng, view.state.seat
        self._positions: dict[tuple[int, tuple[Any, ...]], RulesT | None] = {}
        self._legal: dict[tuple[int, tuple[Any, ...]], Sequence[Any]] = {}

    @property
    def rules_have_effects(self) -> bool:
        """False if house rules do no more than allow and forbid moves, and set options."""
        rules = setup_of(self._view).house_rules
        return rules is not None and rules.has_effects

    def after(self, *moves: Any, guess: int = 0) -> RulesT | None:
        """The position after some moves. None if one is illegal, or makes a house rule fail."""
        if (key := (guess, moves)) not in self._positions:
            self._positions[key] = None
            if not moves:
                self._positions[key] = self._new_guess()
            elif moves[-1] in self.legal_after(*moves[:-1], guess=guess):
                self._positions[key] = _made(self.after(*moves[:-1], guess=guess), moves[-1])
        return self._positions[key]

    def legal_after(self, *moves: Any, guess: int = 0) -> Sequence[Any]:
        """The legal moves in that position: none if there is no position, or the game is over."""
        if not moves:
            return self._view.legal
        if (key := (guess, moves)) not in self._legal:
            state = self.after(*moves, guess=guess)
            self._legal[key] = () if state is None or state.result else state.allowed_moves()
        return self._legal[key]

    def starting_at(self, position: RulesT) -> "Lookahead[RulesT]":
        """A lookahead that goes on from an imagined position, which is its guess 0."""
        view = self._view
        if position is not view.state:
            view = View(setup_of(view), position, None, 0, position.allowed_moves(), Game)
        lookahead = Lookahead(view, self._rng)
        lookahead._positions[0, ()] = position
        return lookahead

    def as_seen(self, position: RulesT, seat: int | None = None) -> RulesT:
        """A position with ``HIDDEN`` for the cards that a seat, by default yours, would not see."""
        return copy_state(position, seat or self._seat)

    def gains(
        self,
        moves: Iterable[Any],
        value: Callable[[RulesT], float],
        *,
        guesses: Sequence[int] = (2, 3, 3),
        reply_value: Callable[[RulesT], float] | None = None,
    ) -> dict[Any, float]:
        """How much each move adds to ``value``, best first. Of more than 40, it takes a sample.

        Each of the ``guesses`` is a round of so many, after which the best third goes on. A gain is
        the mean less its standard error, so that luck does not pass for a gain. If a move asks for
        replies, your teammates pick theirs by ``reply_value``, and the others reply by chance.
        """
        left = list(moves)
        if len(left) > _MOST_MOVES_WEIGHED:
            left = self._rng.sample(left, _MOST_MOVES_WEIGHED)
        found: dict[Any, list[float]] = {move: [] for move in left}
        is_reply = self._view.state.awaits_reply()  # Then there is no position without a move.
        gains, first = dict[Any, float](), 0
        for count in guesses:
            for guess in range(first, first := first + count) if left else ():
                start = self.after(guess=guess)
                before = 0.0 if start is None or is_reply else value(start)
                for move in left:
                    end = self._answered(self.after(move, guess=guess), guess, reply_value)
                    found[move].append(-inf if end is None else value(end) - before)
            gains |= {move: _mean(found[move], cautious=not is_reply) for move in left}
            left.sort(key=lambda move: -gains[move])
            kept = (len(left) + 2) // 3
            left = [move for move in left[:kept] if is_reply or max(found[move]) > 0]
        best = max((gains[move] for move in left), default=inf)  # The others had fewer tries.
        gains = {move: min(gain, best) for move, gain in gains.items()}
        return {
            move: gains[move] for move in sorted(gains, key=lambda m: (-gains[m], m not in left))
        }

    def side_effect(self, move: Any, value: Callable[[RulesT], float]) -> float:
        """What house rules add to ``value`` when one of the game's own moves is made."""
        if not self.rules_have_effects:
            return 0.0
        start, ruled = self.after(), self._answered(self.after(move), 0, None)
        if start is None or ruled is None:
            return 0.0
        plain = copy_state(start)
        try:
            self._view.spec.rules.apply(plain, move)
        except (PlaymatError, ValueError):  # Only a house rule makes the move possible.
            return 0.0
        return 0.0 if _summary(plain) == _summary(ruled) else value(ruled) - value(plain)

    def result_now(self, position: RulesT) -> Result:
        """The result that the goals would give, if the game were to stop with no winner yet."""
        terms = self._view.spec.terms
        scores = terms.scores(position) if terms and terms.scores else [0] * position.players
        return self._judged(position, (), scores)

    def wants_to_lose(self) -> bool:
        """Whether the goals let you win just where the game's own rules say that you lose."""
        if not self._view.goals or (state := self.after()) is None:
            return False
        seat, spec = self._seat, self._view.spec
        side = tuple(state.seats) if spec.cooperative else (seat,)
        rest = tuple([other for other in state.seats if other not in side])
        lead = -_WIDE_MARGIN if spec.lower_is_better else _WIDE_MARGIN
        won, lost = (
            self._judged(state, winners, [margin * (other in side) for other in state.seats])
            for winners, margin in ((side, lead), (rest, -lead))
        )
        return seat in lost.winners and seat not in won.winners

    def is_dithering(self) -> bool:
        """Whether there have been so many moves a turn that a free move should be left alone."""
        return self._view.moves > _MOVES_ALLOWED + _MOVES_A_TURN * self._view.state.turn

    def without_circles(
        self, scores: Mapping[Any, float], is_free: Callable[[RulesT], bool]
    ) -> dict[Any, float]:
        """For a seat that cannot end its turn yet: if its best move leaves it so, chance has a say.

        Otherwise a move that changes nothing could be the best for ever.
        """
        best = max(scores, key=scores.__getitem__)
        state = self.after(best)
        if (state is not None and is_free(state)) or self._rng.random() > _CHANCE_TO_STRAY:
            return dict(scores)
        return {**scores, self._rng.choice(self._view.legal): scores[best] + 1e-3}

    def _new_guess(self) -> Any:
        try:
            return state_of(self._view.sample(self._rng))
        except PlaymatError:
            return None

    def _answered(
        self, state: RulesT | None, guess: int, value: Callable[[RulesT], float] | None
    ) -> RulesT | None:
        """The position once all replies are made. In one guess, chance is alike for all moves."""
        team = next(team for team in self._view.teams if self._seat in team)
        while state is not None and state.result is None and state.awaits_reply():
            replies = state.allowed_moves()
            if value is None or state.seat not in team:
                state = _made(state, Random(guess * 100 + state.seat).choice(replies))
            else:
                ends = [_made(state, reply) for reply in replies[:_MOST_REPLIES]]
                state = max(filter(None, ends), key=value, default=None)
        return state

    def _judged(self, state: RulesT, winners: tuple[int, ...], scores: Iterable[int]) -> Result:
        result, referee = Result(winners, tuple(scores), "", ""), state.kernel.referee
        try:
            return result if referee is None else referee.judge(result)
        except PlaymatError:  # A goal need not make sense before the end.
            return result


def once_for_rules(read: Callable[[View[RulesT]], T]) -> Callable[[View[RulesT]], T]:
    """Decorates a function that reads something from the rules in force, so that it runs once.

    Call the result with any view. The function itself gets a new deal, with every card open.
    """

    found: dict[object, T] = {}

    @wraps(read)
    def cached(view: View[RulesT]) -> T:
        setup = setup_of(view)
        key = setup.house_rules or (setup.spec, setup.players, setup.options.model_dump_json())
        if key not in found:
            if len(found) >= _MOST_KEPT:
                found.clear()
            found[key] = read(view.new_deal(0).view(None))
        return found[key]

    return cached


def _made(state: RulesT | None, move: Any) -> RulesT | None:
    if state is not None:
        state = copy_state(state)
        try:
            state.make_move(move)
        except (PlaymatError, KeyError):  # A rule has failed, or offers no such move in this guess.
            return None
    return state


def _mean(gains: list[float], *, cautious: bool) -> float:
    count, mean = len(gains), sum(gains) / len(gains)
    if not cautious or count < 2 or mean == -inf:
        return mean
    return mean - dist(gains, [mean] * count) / sqrt(count * (count - 1))


def _summary(state: Rules[Any, Any]) -> tuple[object, ...]:
    """All that a rule can change. Piles count by size, since a rule may have shuffled them."""
    zones = [len(zone) if zone.is_face_down else zone[:] for zone in state.kernel.zones]
    ruled = state.kernel.referee and state.kernel.referee.facts()
    return state.result and state.result.winners, state.seat, zones, state.facts(), ruled
