"""How one arm differs from the first, deal by deal, and what that says in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from playmat.lab.results import Simulation, interval_of, value_of
from playmat.lab.runs import Outcome, Run
from playmat.lab.statistics import CONFIDENCE, Estimate, Sums

FEWEST_PAIRS = 30
"""With fewer, chance can give an interval of no width at all."""


class Change(NamedTuple):
    """An arm's figure less the first arm's, over the deals that gave one in both."""

    pairs: int
    estimate: Estimate | None

    @property
    def clear(self) -> bool:
        """Whether it is more than noise."""
        enough = self.pairs >= FEWEST_PAIRS
        return enough and self.estimate is not None and self.estimate.excludes_zero

    def to_json(self) -> dict[str, Any]:
        return {
            "value": value_of(self.estimate),
            "interval": interval_of(self.estimate),
            "pairs": self.pairs,
            "clear": self.clear,
        }


@dataclass(frozen=True)
class Difference:
    """Wins and scores are the team's, or the first bot's."""

    win_rate: Change
    score: Change
    moves: Change
    by_seat: tuple[Change, ...]
    """In each seat's win rate; empty in a cooperative game, or if the tables differ in size."""
    verdict: str
    """The differences in words, one sentence a line."""

    def to_json(self) -> dict[str, Any]:
        return {
            "win_rate": self.win_rate.to_json(),
            "score": self.score.to_json(),
            "moves": self.moves.to_json(),
            "by_seat": [change.to_json() for change in self.by_seat],
            "verdict": self.verdict,
        }


class Pairing:
    """Sums the differences between two runs' games of the same number."""

    def __init__(self, first: Run, other: Run) -> None:
        self._first, self._other = first, other
        self._wins, self._scores, self._moves = Sums(), Sums(), Sums()
        setup = first.setup
        comparable = not setup.spec.cooperative and setup.players == other.setup.players
        self._seats = [Sums() for _ in first.seats] if comparable else []

    def add(self, first: Outcome, other: Outcome) -> None:
        before, after = first.result, other.result
        if before is None or after is None:
            return
        self._moves.add(other.moves - first.moves)
        if not (before.decided and after.decided):
            return
        old, new = self._first.shift(first.number), self._other.shift(other.number)
        self._wins.add((new + 1 in after.winners) - (old + 1 in before.winners))
        if before.scores is not None and after.scores is not None:
            self._scores.add(after.scores[new] - before.scores[old])
        for seat, sums in enumerate(self._seats, 1):
            sums.add((seat in after.winners) - (seat in before.winners))

    def difference(self, first: Simulation, other: Simulation) -> Difference:
        wins, score, moves = (
            Change(s.count, s.mean()) for s in (self._wins, self._scores, self._moves)
        )
        # Bonferroni correction, since a change in any one seat is reported.
        confidence = 1 - (1 - CONFIDENCE) / max(1, len(self._seats))
        seats = tuple(Change(sums.count, sums.mean(confidence)) for sums in self._seats)
        verdict = "\n".join(_verdict(Difference(wins, score, moves, seats, ""), first, other))
        return Difference(wins, score, moves, seats, verdict)


def is_mirror(simulation: Simulation) -> bool:
    """Whether one bot plays against itself, and so wins its share under any rules."""
    return not simulation.spec.cooperative and len(set(simulation.seats)) == 1


def _verdict(found: Difference, first: Simulation, other: Simulation) -> Iterator[str]:
    spec = first.spec
    if not (is_mirror(first) and is_mirror(other)):
        meanings = ("it wins less often", "it wins more often")
        if spec.cooperative and set(first.seats) == set(other.seats):
            meanings = ("the game is harder", "the game is easier")
        yield _sentence("Win rate", found.win_rate, *meanings, scale=100, unit=" points")
        fall, rise = ("better", "worse") if spec.lower_is_better else ("worse", "better")
        partly = found.score.pairs < found.win_rate.pairs
        subject = "Score, where both have one," if partly else "Score"
        yield _sentence(subject, found.score, f"it scores {fall}", f"it scores {rise}")
    yield _sentence("Length", found.moves, "games are shorter", "games are longer", unit=" moves")
    if found.by_seat and first.options != other.options and found.win_rate.pairs >= FEWEST_PAIRS:
        yield _fairness(found.by_seat, first, other)


def _sentence(
    subject: str, change: Change, fall: str, rise: str, *, scale: int = 1, unit: str = ""
) -> str:
    if change.estimate is None or change.pairs < FEWEST_PAIRS:
        return f"{subject} needs {FEWEST_PAIRS} pairs of games to be told from noise."
    value, low, high = (scale * number for number in change.estimate)
    if low == high == 0:
        return f"{subject} is the same in every pair of games."
    digits = 2 if 0 < min(abs(low), abs(high)) < 0.1 else 1  # An end near 0 must show its side.
    figure = f"{subject} {value:+.{digits}f}{unit} ({low:+.{digits}f} to {high:+.{digits}f})"
    if change.clear:
        return f"{figure} is more than noise: {rise if value > 0 else fall}."
    return f"{figure} is within noise."


def _fairness(seats: tuple[Change, ...], first: Simulation, other: Simulation) -> str:
    if not any(change.clear for change in seats):
        return "No seat's win rate moves by more than noise: the game seems as fair as it was."
    before, after = _gap(first), _gap(other)
    meaning = "as fair" if before == after else "less fair" if after > before else "fairer"
    return (
        "Wins move between the seats by more than noise. The gap from the best seat to the worst "
        f"goes from {before:.1f} to {after:.1f} points: the game is {meaning}."
    )


def _gap(simulation: Simulation) -> float:
    wins = [seat.wins for seat in simulation.by_seat]
    return round(100 * (max(wins) - min(wins)) / simulation.decided, 1)
