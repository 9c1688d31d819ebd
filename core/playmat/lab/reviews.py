"""Finding the decisions that cost most, from nothing but what the seat knew at the time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from playmat.bots import Worth, make_bot, play_out, rollout_bot, strongest_bot, worth
from playmat.errors import InputError
from playmat.kernel import Bot, Game, View, checked_move, require_seat, state_of
from playmat.lab.statistics import Estimate, paired_difference
from playmat.logs import RecordedGame, require_history

REVIEW_EFFORT = 6_000
HIGHEST_EFFORT = 1_000_000
MOST_FINDINGS = 50

_MOVES_A_STEP = 100
_SHORTEST_PLAYOUT = 15  # In moves. Guessing the cards takes time too.
_STEPS_A_DOUBT = 250  # With fewer, screening would tell too little.
_FEWEST_GUESSES = 10
_LONGEST_TURN = 8
_QUICK_SEARCH = "search:60"
_RANKING, _SCREENING, _MEASURING = 0.2, 0.4, 0.4  # Their shares of the time.


class Finding(NamedTuple):
    """A decision, and how much more the adviser's move was worth."""

    at: int
    """How many moves had been made before it."""
    seat: int
    played: str
    better: str
    reason: str
    cost: Estimate
    """In the review's ``measure``, with a 95% interval."""
    win_rates: tuple[float, float]
    """The share of playouts won after the move played, and after the better one."""
    playouts: int
    """How many each of the two moves had."""

    @property
    def within_noise(self) -> bool:
        return not self.cost.excludes_zero

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "cost": self.cost.value,
            "interval": [self.cost.low, self.cost.high],
            "within_noise": self.within_noise,
            "win_rates": list(self.win_rates),
        }


@dataclass(frozen=True)
class Review:
    findings: list[Finding]
    """The costliest first."""
    measure: str
    """``score``, in points, or else ``wins``, as a chance from 0 to 1."""
    decisions: int
    """How many moves were not forced."""
    disputed: int
    """How many of those the adviser would not have made."""
    adviser: str
    playout_bot: str

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"findings": [finding.to_json() for finding in self.findings]}


@dataclass
class _Doubt:
    """A decision that the adviser disputes."""

    view: View[Any]
    played: Any
    better: Any
    reason: str
    gap: float
    """On the adviser's own scale."""
    pairs: list[tuple[Worth, Worth]] = field(default_factory=list)
    """How each guess at the hidden cards ended after the move played, and after the better one."""
    sequels: dict[Any, Any] = field(default_factory=dict)
    """The adviser's further moves in the same turn, which most guesses share."""

    def cost(self, measure: str) -> Estimate:
        def value(end: Worth) -> float:
            return end.win if measure == "wins" else end.lead or 0

        estimate = paired_difference((value(a), value(b)) for a, b in self.pairs)
        assert estimate is not None
        return estimate


def review(
    game: RecordedGame,
    seat: int | None = None,
    *,
    top: int = 3,
    effort: int = REVIEW_EFFORT,
    progress: Callable[[float], None] = lambda done: None,
) -> Review:
    """The ``top`` costliest decisions of one seat, or of all. A game always gets the same review.

    Each unit of ``effort`` buys a hundred moves of playouts. ``progress`` hears the share done.
    """
    require_history(game, "a review")
    if seat is not None:
        require_seat(game, seat)
    for name, number, most in (("top", top, MOST_FINDINGS), ("effort", effort, HIGHEST_EFFORT)):
        if type(number) is not int or not 1 <= number <= most:
            raise InputError(f"{name} runs from 1 to {most:,}, not {number!r:.40}")
    judge = _Judge(game, progress)
    decisions, doubts = judge.doubts(seat)
    suspects = _worst_first(doubts)[: max(effort // _STEPS_A_DOUBT, top)]
    leaders = judge.screen(suspects, top, effort / 2)
    # The leaders were picked partly for their luck, so only new guesses give a fair estimate.
    for doubt in leaders:
        doubt.pairs.clear()
    judge.compare(leaders, effort / 2 * len(leaders) / top, _MEASURING)
    progress(1.0)
    findings = [_finding(doubt, judge.measure) for doubt in leaders]
    return Review(
        sorted((f for f in findings if f.cost.value > 0), key=lambda f: -f.cost.value),
        judge.measure,
        decisions,
        len(doubts),
        judge.adviser_name,
        "random" if judge.playout_bot is None else "greedy",
    )


def _worst_first(doubts: list[_Doubt]) -> list[_Doubt]:
    """In the adviser's order. A seat that misses one move turn after turn is told so once."""
    distinct: dict[tuple[int, Any, Any], _Doubt] = {}
    for doubt in sorted(doubts, key=lambda doubt: -doubt.gap):
        distinct.setdefault((doubt.view.state.seat, doubt.played, doubt.better), doubt)
    return list(distinct.values())


def _finding(doubt: _Doubt, measure: str) -> Finding:
    view, count = doubt.view, len(doubt.pairs)
    played, better = (
        sum(end.win for end in ends) / count for ends in zip(*doubt.pairs, strict=True)
    )
    moves = str(doubt.played), str(doubt.better)
    cost = doubt.cost(measure)
    return Finding(view.moves, view.state.seat, *moves, doubt.reason, cost, (played, better), count)


class _Judge:
    """Sees the game only through the view of each seat as it decides."""

    def __init__(self, game: RecordedGame, progress: Callable[[float], None]) -> None:
        self._game, self._progress, self._done = game, progress, 0.0
        self._searches = strongest_bot(game.spec) == "search"
        self.adviser_name = _QUICK_SEARCH if self._searches else strongest_bot(game.spec)
        self._adviser: Bot[Any] = make_bot(game.spec, self.adviser_name)
        self.playout_bot = rollout_bot(game.spec)
        self.measure = "score"
        """It becomes ``wins`` once any playout ends without a score."""
        self._rng = Random(0)

    def doubts(self, seat: int | None) -> tuple[int, list[_Doubt]]:
        """How many real decisions there were, and those that the adviser would make otherwise."""
        game, decisions, doubts = self._game, 0, []
        for moves in range(game.moves):
            self._advance(_RANKING / game.moves)
            if seat not in (None, game.mover(moves + 1)):
                continue
            then = game.at(moves)
            view = then.view(then.seat)
            played = then.parse_move(game.events(then.seat, moves + 1, moves + 2)[0]["move"])
            if view.legal == [played]:
                continue
            decisions += 1
            ranking = self._adviser.rank(view, Random(moves))
            scores = {checked_move(then, advice.move): advice.score for advice in ranking}
            better = next(iter(scores))
            # A move that the adviser does not list is no better than the last that it does.
            gap = ranking[0].score - scores.get(played, ranking[-1].score)
            if played not in scores or gap > 1e-9:
                # A quick search's own tally would only contradict the review's larger one.
                reason = "it did best in a search" if self._searches else ranking[0].reason
                doubts.append(_Doubt(view, played, better, reason, gap))
        return decisions, doubts

    def screen(self, doubts: list[_Doubt], top: int, steps: float) -> list[_Doubt]:
        """Drop the cheaper half, round after round, until ``top`` are left."""
        rounds = (max(len(doubts) - 1, 0) // top).bit_length()
        for _ in range(rounds):
            self.compare(doubts, steps / rounds, _SCREENING / rounds)
            doubts = sorted(doubts, key=lambda doubt: -doubt.cost(self.measure).value)
            doubts = doubts[: max((len(doubts) + 1) // 2, top)]
        return doubts

    def compare(self, doubts: list[_Doubt], steps: float, share: float) -> None:
        """Play both moves of each doubt out in the same guesses, with the same luck."""
        for doubt in doubts:
            allowed, spent = steps * _MOVES_A_STEP / len(doubts), 0
            while spent < allowed or len(doubt.pairs) < _FEWEST_GUESSES:
                guess, luck = doubt.view.sample(self._rng), self._rng.getrandbits(64)
                ends = [self._ending(doubt, guess, m, luck) for m in (doubt.played, doubt.better)]
                played, better = (worth(end, doubt.view.state.seat) for end in ends)
                doubt.pairs.append((played, better))
                if played.lead is None or better.lead is None:
                    self.measure = "wins"
                spent += sum(max(end.moves - guess.moves, _SHORTEST_PLAYOUT) for end in ends)
            self._advance(share / len(doubts))

    def _ending(self, doubt: _Doubt, guess: Game, move: Any, luck: int) -> Game:
        """The adviser finishes the seat's turn, since a weaker bot could spoil what it began."""
        game, then, path = guess.copy(), doubt.view.state, [move]
        game.play(move)
        while game.seat == then.seat and state_of(game).turn == then.turn:
            if self._searches or len(path) == _LONGEST_TURN:
                break
            view = game.view(game.seat)
            known = (*path, *map(tuple, view.zones.values()))
            if known not in doubt.sequels:
                doubt.sequels[known] = self._adviser.choose(view, Random(view.moves))
            path.append(doubt.sequels[known])
            game.play(path[-1])
        play_out(game, self.playout_bot, Random(luck))
        return game

    def _advance(self, share: float) -> None:
        self._done += share
        self._progress(min(self._done, 1.0))
