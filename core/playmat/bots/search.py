"""The bot that plays any game, by trying its moves in samples of the hidden cards."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import dist, inf, sqrt
from random import Random
from statistics import fmean
from typing import Any

from playmat.bots.lookahead import Lookahead
from playmat.bots.rollouts import LONGEST_ROUND, Worth, evaluator, play_out, rollout_bot, worth
from playmat.bots.sure_wins import DEEPEST, Solver
from playmat.errors import InputError, PlaymatError, quoted
from playmat.kernel import Advice, Bot, Game, View, checked_move, setup_of

DEFAULT_EFFORT = 200
HIGHEST_EFFORT = 100_000

_MOVES_PER_PLAYOUT = 100  # Where playouts are longer on average, there are fewer of them.
_LISTED_PER_MOVE = 100  # Listing so many legal moves costs about as much as making one.
_PLAYOUTS_PER_CANDIDATE = 4  # With fewer, it is better to leave some moves untried.
_LEAD_WEIGHT = 0.5  # In wins, for a lead of one standard deviation.
_HEAD_START = 2  # The rollout bot's own move starts this many standard errors ahead.
_SOLVING, _LEAST_SOLVING = 5, 600  # Moves to seek a sure win with: for each playout, and at least.
_TIE_BREAK = 0.01  # What a lead weighs beside the game's own estimates, in their deviations.


@dataclass
class _Candidate:
    move: Any
    favoured: bool
    worths: list[Worth] = field(default_factory=list)
    """One for each sample that it was tried in. All candidates get the samples in one order."""
    estimated: bool = False
    """Whether any of them is an estimate, and no real end."""


class Search(Bot[Any]):
    """Information-set Monte Carlo search, with sequential halving.

    Every candidate is played out in the same samples with the same seeds, and the worse half is
    dropped after each round. The effort is the number of playouts for one decision.
    Where the game or a bot trained for its rules can estimate a position, a playout lasts one
    round. A sure win goes before all else.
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
        """A score is the share of playouts won, plus a part for the scores at their ends."""
        if len(view.legal) <= 1:
            return [Advice(move, 0.0, "it is the only legal move") for move in view.legal]
        playouts = _Playouts(view, rng)
        remaining, end_is_near = playouts.candidates(self._effort)
        rounds = (len(remaining) - 1).bit_length()
        standings: list[tuple[float, _Candidate]] = []
        for _ in range(rounds):
            playouts.run(remaining, self._effort / rounds)
            scored = sorted(
                zip(_scores(remaining), remaining, strict=True), key=lambda pair: -pair[0]
            )
            standings[: len(remaining)] = scored
            remaining = [candidate for _, candidate in scored[: (len(remaining) + 1) // 2]]
        advice, ceiling = [], inf
        for score, candidate in standings:
            ceiling = min(ceiling, score)  # A move that was dropped is below those that went on.
            advice.append(Advice(candidate.move, ceiling, _reason(candidate)))
        tried = [entry.move for entry in advice]
        untried = [move for move in view.legal if move not in tried]
        work = max(_SOLVING * self._effort, _LEAST_SOLVING)
        if end_is_near or any(end.win == 1 for _, each in standings for end in each.worths):
            return _sure_win_first(view, advice, untried, Solver(rng, work))
        if untried:  # One of them may end the game at once.
            return _sure_win_first(view, advice, untried, Solver(rng, min(work, len(untried) + 99)))
        return advice


def _sure_win_first(
    view: View[Any], advice: list[Advice], untried: list[Any], solver: Solver
) -> list[Advice]:
    best, sure = advice[0], None
    with _unless_a_rule_fails():
        sure = solver.first_sure_win(view, [*(entry.move for entry in advice), *untried])
        # A slower win may score better, and the playouts have weighed that.
        if sure is not None and sure != best.move and solver.surely_wins(view, best.move):
            sure = best.move
    if sure is None:
        return advice
    first = Advice(sure, max(best.score, 1.0), "it wins against any play, in every guess tried")
    return [first, *(entry for entry in advice if entry.move != sure)]


class _Playouts:
    """How one decision's guesses are played on, and judged."""

    def __init__(self, view: View[Any], rng: Random) -> None:
        self._view, self._rng, self._bot = view, rng, rollout_bot(view.spec)
        self._evaluate = evaluator(setup_of(view), must_know_rules=True)
        is_spoiler = len(view.teams) == 1 and Lookahead(view, rng).wants_to_lose()
        self._sign = -1 if is_spoiler else 1  # A good score for the team is bad for its traitor.

    def candidates(self, effort: float) -> tuple[list[_Candidate], bool]:
        """The rollout bot's move, with as many others as the effort allows. Is the end near?"""
        view, bot, rng = self._view, self._bot, self._rng
        game = view.sample(rng)
        own = None if bot is None else checked_move(game, bot.choose(view, rng))
        others = sorted((move for move in view.legal if move != own), key=lambda _: rng.random())
        candidates = [_Candidate(move, move == own) for move in [own, *others] if move is not None]
        with _unless_a_rule_fails():
            self._play_on(game, rng)
            count = max(2, int(effort / _cost(view, game) / _PLAYOUTS_PER_CANDIDATE))
            candidates = candidates[:count]
            play_out(game, bot, rng, DEEPEST - (game.moves - view.moves))
        return candidates, game.result is not None and game.moves - view.moves <= DEEPEST

    def run(self, candidates: list[_Candidate], effort: float) -> None:
        """Play every candidate out in one sample after another, until the effort is spent."""
        view, seat = self._view, self._view.state.seat
        while True:
            sample, seed = view.sample(self._rng), self._rng.getrandbits(64)
            sample.legal_moves()  # Its copies then know the candidates, and need not parse them.
            spent = 0.0
            for candidate in candidates:
                game = sample.copy()
                win, lead = worth(game, seat)  # A draw, which stands if a house rule fails.
                with _unless_a_rule_fails():
                    game.play(candidate.move)
                    self._play_on(game, Random(seed))
                    win, lead = worth(game, seat)
                    if game.result is None and self._evaluate:
                        win, candidate.estimated = self._evaluate(game.view(seat)), True
                candidate.worths.append(Worth(win, lead and lead * self._sign))
                spent += _cost(view, game)
            effort -= spent
            if effort < spent / 2:
                return

    def _play_on(self, game: Game, rng: Random) -> None:
        if self._evaluate:
            play_out(game, self._bot, rng, LONGEST_ROUND, self._view.state.turn + game.players)
        else:
            play_out(game, self._bot, rng)


@contextmanager
def _unless_a_rule_fails() -> Iterator[None]:
    """A house rule that fails in an imagined game must not stop the real one."""
    try:
        yield
    except PlaymatError as error:
        if error.code != "rule-failed":
            raise


def _cost(view: View[Any], playout: Game) -> float:
    """The effort that a playout took: 1, or more if it was long or its moves were slow to list."""
    steps = (playout.moves - view.moves) * max(1, len(view.legal) / _LISTED_PER_MOVE)
    return max(1, steps / _MOVES_PER_PLAYOUT)


def _scores(candidates: list[_Candidate]) -> list[float]:
    """Each candidate's score. Leads are standardised, since games score on any scale."""
    leads = [end.lead for c in candidates for end in c.worths if end.lead is not None] or [0.0]
    middle, spread = fmean(leads), _deviation(leads) or 1.0
    weight = _LEAD_WEIGHT
    if any(candidate.estimated for candidate in candidates):
        weight = _TIE_BREAK * _deviation([end.win for c in candidates for end in c.worths])

    def value(end: Worth) -> float:
        return end.win + (0 if end.lead is None else weight * (end.lead - middle) / spread)

    values = [[value(end) for end in candidate.worths] for candidate in candidates]
    error = _deviation([each for row in values for each in row]) / sqrt(len(values[0]))
    head_start = _HEAD_START * error * (weight == _LEAD_WEIGHT)
    return [
        fmean(row) + candidate.favoured * head_start
        for candidate, row in zip(candidates, values, strict=True)
    ]


def _reason(candidate: _Candidate) -> str:
    if candidate.estimated:
        chance = fmean([end.win for end in candidate.worths])
        return f"leaves about a {chance:.0%} chance, by an estimate a round ahead"
    wins, playouts = sum(end.win == 1 for end in candidate.worths), len(candidate.worths)
    return f"won {wins} of {playouts} playout{'s' if playouts > 1 else ''}"


def _deviation(values: list[float]) -> float:
    return dist(values, [fmean(values)] * len(values)) / sqrt(len(values))
