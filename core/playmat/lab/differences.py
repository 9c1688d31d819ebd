"""How one arm differs from the first, deal by deal, and what that says in plain words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from playmat.kernel import Setup
from playmat.lab.neglect import Neglect
from playmat.lab.precision import difference_is_precise
from playmat.lab.results import Simulation, Standing, fields_json, interval_of, value_of
from playmat.lab.runs import Outcome, Run
from playmat.lab.statistics import CONFIDENCE, Estimate, Sums
from playmat.lab.tally import as_counted

FEWEST_PAIRS = 30
"""With fewer, chance can give an interval of no width at all."""
_RARELY = 0.02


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
    by_turn_order: tuple[Change, ...]
    """As ``by_seat``, but counted from the seat that made the first move."""
    cautions: tuple[str, ...]
    """Why the figures may say more about the bots than about the rules. They open the verdict."""

    def to_json(self) -> dict[str, Any]:
        return fields_json(self)


class Pairing:
    """Sums the differences between two runs' games of the same number."""

    def __init__(self, first: Run, other: Run) -> None:
        self._first, self._other = first, other
        self._wins, self._scores, self._moves = Sums(), Sums(), Sums()
        setup = first.setup
        cooperative = setup.cooperative or other.setup.cooperative
        comparable = not cooperative and setup.players == other.setup.players
        self._seats = [Sums() for _ in first.seats] if comparable else []
        self._turns = [Sums() for _ in self._seats]
        # Bonferroni correction, since a change in any one seat is reported.
        self._seat_confidence = 1 - (1 - CONFIDENCE) / max(1, len(self._seats))
        self._same = first.plays_like(other)
        self._mirrors = first.is_mirror and other.is_mirror
        self._rules_differ = first.rules != other.rules
        self._scored_alike = _scoring(setup) == _scoring(other.setup)
        self._neglect = Neglect(), Neglect()

    def add(self, first: Outcome, other: Outcome) -> None:
        if first.result is None or other.result is None:
            return
        before, after = as_counted(first.result), as_counted(other.result)
        self._moves.add(other.moves - first.moves)
        self._neglect[0].add(first.usage)
        self._neglect[1].add(other.usage)
        old, new = self._first.shift(first.number), self._other.shift(other.number)
        self._wins.add((new + 1 in after.winners) - (old + 1 in before.winners))
        if self._scored_alike and before.scores is not None and after.scores is not None:
            self._scores.add(after.scores[new] - before.scores[old])
        for seat, sums in enumerate(self._seats, 1):
            sums.add((seat in after.winners) - (seat in before.winners))
        for place, sums in enumerate(self._turns):
            old, new = ((game.starter - 1 + place) % len(self._turns) for game in (first, other))
            sums.add((new + 1 in after.winners) - (old + 1 in before.winners))

    def is_precise(self, precision: float) -> bool:
        """Whether the difference in win rate is; or each seat's, where a bot plays itself."""
        if not self._mirrors:
            return difference_is_precise(self._wins, precision)
        return all(difference_is_precise(s, precision, self._seat_confidence) for s in self._seats)

    def difference(self, first: Simulation, other: Simulation) -> Difference:
        wins, score, moves = (
            Change(s.count, s.mean()) for s in (self._wins, self._scores, self._moves)
        )
        seats, turns = (
            tuple(Change(sums.count, sums.mean(self._seat_confidence)) for sums in places)
            for places in (self._seats, self._turns)
        )
        cautions = tuple(dict.fromkeys(self._cautions(first, other)))
        found = Difference(wins, score, moves, seats, "", turns, cautions)
        return replace(found, verdict="\n".join(self._verdict(found, first, other)))

    def _cautions(self, first: Simulation, other: Simulation) -> Iterator[str]:
        for run, neglect in zip((other, first), reversed(self._neglect), strict=True):
            if self._rules_differ:
                yield from neglect.sentences()
            if (unfinished := run.games - run.decided) > _RARELY * run.games:
                games = f"{unfinished:,} of {run.games:,} games"
                arm = "this arm" if run is other else "the other arm"
                yield f"In {arm}, the bots did not finish {games}, which count as not won."

    def _verdict(self, found: Difference, first: Simulation, other: Simulation) -> Iterator[str]:
        if self._same:
            yield "The two arms are the same: they have the same rules and the same seats."
            return
        yield from found.cautions
        if found.cautions and self._rules_differ:
            yield "So what follows may say more about these bots than about the rules."
        if not self._mirrors:
            meanings = ("it wins less often", "it wins more often")
            same_team = _named(self._first.bots) == _named(self._other.bots)
            if first.cooperative and other.cooperative and same_team and not found.cautions:
                meanings = ("the game is harder", "the game is easier")
            yield _sentence("Win rate", found.win_rate, *meanings, scale=100, unit=" points")
            fall, rise = ("better", "worse") if first.lower_is_better else ("worse", "better")
            partly = found.score.pairs < found.win_rate.pairs
            subject = "Score, where both have one," if partly else "Score"
            if self._scored_alike:
                yield _sentence(subject, found.score, f"it scores {fall}", f"it scores {rise}")
            else:
                yield "Scores are not compared, since the two arms count them differently."
        lengths = ("games are shorter", "games are longer")
        yield _sentence("Length", found.moves, *lengths, unit=" moves")
        if found.by_seat and self._rules_differ and found.win_rate.pairs >= FEWEST_PAIRS:
            yield _fairness(found, first, other)


def _scoring(setup: Setup) -> list[object]:
    """Equal for two setups in which a score means the same."""
    rules = setup.house_rules.to_json().get("rules", ()) if setup.house_rules else ()
    return [(rule["score"], rule.get("best")) for rule in rules if "score" in rule]


def _named(bots: tuple[str | int, ...]) -> tuple[str | int, ...]:
    """A team without the repeats of its last bot, which fills a table of any size."""
    while bots[-2:-1] == bots[-1:]:
        bots = bots[:-1]
    return bots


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


def _fairness(found: Difference, first: Simulation, other: Simulation) -> str:
    if any(change.clear for change in found.by_seat):
        places, place = "seats", "seat"
        before, after = (_gap(run.by_seat, run.games) for run in (first, other))
    elif any(change.clear for change in found.by_turn_order):
        places, place = "places in the turn order", "place"
        before, after = (_gap(run.by_turn_order, run.games) for run in (first, other))
    else:
        return "No seat's win rate moves by more than noise: the game seems as fair as it was."
    meaning = "as fair" if before == after else "less fair" if after > before else "fairer"
    return (
        f"Wins move between the {places} by more than noise. The gap from the best {place} to the "
        f"worst goes from {before:.1f} to {after:.1f} points: the game is {meaning}."
    )


def _gap(places: Sequence[Standing], games: int) -> float:
    wins = [place.wins for place in places]
    return round(100 * (max(wins) - min(wins)) / games, 1)
