"""The bot that plays any game, by trying its moves in guesses at the hidden cards."""

from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any

from playmat.errors import InputError, quoted
from playmat.kernel.bot import Advice, Bot
from playmat.kernel.view import View
from playmat.seats.rollouts import Worth, play_out, rollout_bot, worth

DEFAULT_EFFORT = 150
HIGHEST_EFFORT = 100_000

_MOVES_A_PLAYOUT = 100  # Where playouts are longer on average, there are fewer of them.
_PLAYOUTS_A_CANDIDATE = 4  # With fewer, it is better to leave some moves untried.
_LEAD_WEIGHT = 0.5  # In wins, for a lead of one standard deviation.
_TRUST = 0.5  # The rollout bot's own move starts this far ahead, in wins at one playout.


@dataclass
class _Candidate:
    move: Any
    favoured: bool
    worths: list[Worth] = field(default_factory=list)
    """One for each guess that it was tried in. All candidates meet the guesses in one order."""


class Search(Bot[Any]):
    """Information-set Monte Carlo search, with sequential halving.

    Every candidate is played out in the same guesses with the same luck, and the worse half is
    dropped after each round. The effort is the number of playouts for one decision.
    """

    def __init__(self, effort: str = str(DEFAULT_EFFORT)) -> None:
        digits = str(effort).strip()
        if not (digits.isdecimal() and len(digits) < 20 and 1 <= int(digits) <= HIGHEST_EFFORT):
            raise InputError(
                f"the effort is a whole number of playouts from 1 to {HIGHEST_EFFORT:,}, "
                f"as in search:200, not {quoted(digits)}",
                code="bad-seats",
            )
        self._effort = int(digits)

    def choose(self, view: View[Any], rng: Random) -> Any:
        return self.rank(view, rng)[0].move

    def rank(self, view: View[Any], rng: Random) -> list[Advice]:
        if len(view.legal) <= 1:
            return [Advice(move, 0.0, "it is the only legal move") for move in view.legal]
        bot = rollout_bot(view.spec)
        alive = self._candidates(view, bot, rng)
        rounds = (len(alive) - 1).bit_length()
        ranking: list[Advice] = []
        for _ in range(rounds):
            _try(alive, view, bot, rng, self._effort / rounds)
            scored = sorted(zip(_scores(alive), alive, strict=True), key=lambda pair: -pair[0])
            ranking[: len(alive)] = [Advice(c.move, score, _reason(c)) for score, c in scored]
            alive = [candidate for _, candidate in scored[: (len(alive) + 1) // 2]]
        return ranking

    def _candidates(self, view: View[Any], bot: Bot[Any] | None, rng: Random) -> list[_Candidate]:
        """The rollout bot's own move, and as many others as the effort can pay for."""
        own = None if bot is None else view.sample(rng)._checked(bot.choose(view, rng))
        moves = sorted(view.legal, key=lambda move: (move != own, rng.random()))
        most = max(2, self._effort // _PLAYOUTS_A_CANDIDATE)
        return [_Candidate(move, move == own) for move in moves[:most]]


def _try(
    candidates: list[_Candidate], view: View[Any], bot: Bot[Any] | None, rng: Random, effort: float
) -> None:
    """Play every candidate out in one guess after another, until the effort is spent."""
    while True:
        guess, luck = view.sample(rng), rng.getrandbits(64)
        guess.legal_moves()
        spent = 0.0
        for candidate in candidates:
            game = guess.copy()
            game.play(candidate.move)
            play_out(game, bot, Random(luck))
            candidate.worths.append(worth(game, view.state.seat))
            spent += (game.moves - view.moves) / _MOVES_A_PLAYOUT
        effort -= max(spent, len(candidates))
        if effort < len(candidates) / 2:
            return


def _scores(candidates: list[_Candidate]) -> list[float]:
    leads = [w.lead for c in candidates for w in c.worths if w.lead is not None] or [0.0]
    middle = _mean(leads)
    spread = sqrt(_mean([(lead - middle) ** 2 for lead in leads])) or 1.0

    def value(end: Worth) -> float:
        return end.win + (0 if end.lead is None else _LEAD_WEIGHT * (end.lead - middle) / spread)

    return [
        _mean([*map(value, c.worths)]) + c.favoured * _TRUST / sqrt(len(c.worths))
        for c in candidates
    ]


def _reason(candidate: _Candidate) -> str:
    wins = sum(end.win == 1 for end in candidate.worths)
    return f"won {wins} of {len(candidate.worths)} playouts"


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)
