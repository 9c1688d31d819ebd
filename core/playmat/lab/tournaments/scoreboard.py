"""What the games of a tournament show, added up deal by deal."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from playmat.kernel import Result, Setup
from playmat.lab.runs import Outcome, has_rivals
from playmat.lab.tally import Merit, Totals, as_counted, merit
from playmat.lab.tournaments.schedule import Played, Seating

BATCHES = 200
"""Deals are pooled into so many batches, so that memory does not grow with their number."""

_FORFEIT, _UNKNOWN = (False, False, -(10**30)), (False, False, 0)


@dataclass
class Scoreboard:
    _setup: Setup = field(compare=False)
    deals: int = 0
    games: int = 0
    unfinished: int = 0
    records: dict[int, Totals] = field(default_factory=lambda: defaultdict(Totals))
    partners: dict[frozenset[int], Totals] = field(default_factory=lambda: defaultdict(Totals))
    """Of the teams that are made of just these bots."""
    beats: dict[tuple[int, int, int], float] = field(default_factory=lambda: defaultdict(float))
    """By batch, winner and loser. A draw counts half for each."""
    forfeits: Counter[int] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self._side_of = {seat: team for team in self._setup.teams for seat in team}

    def add(self, deal: Sequence[Played]) -> None:
        """Count all the games of one deal, but for those that failed through no seat's fault."""
        games = [game for game in deal if game[1].result or game[1].culprit]
        for seating, outcome in games:
            self._count(seating, outcome)
        meetings = self._across_the_table if has_rivals(self._setup) else self._in_the_same_seat
        for (one, mine), (other, theirs) in meetings(games):
            if one != other:
                share = 0.5 if mine == theirs else mine > theirs
                self.beats[self.deals % BATCHES, one, other] += share
                self.beats[self.deals % BATCHES, other, one] += 1 - share
        self.deals += 1

    def _count(self, seating: Seating, outcome: Outcome) -> None:
        self.games += 1
        if outcome.result is None:
            self.forfeits[seating[outcome.culprit - 1]] += 1
            side = self._side_of[outcome.culprit]
            others = tuple(seat for seat in self._side_of if seat not in side)
            # Only a single rival can be said to have won. A partner has not lost.
            winners = others if len(self._setup.teams) == 2 else ()
            result, counted = Result(winners, None, "", ""), {outcome.culprit, *winners}
        else:
            self.unfinished += not outcome.result.decided
            result, counted = as_counted(outcome.result), set(self._side_of)
        for seat in counted:
            self.records[seating[seat - 1]].add(result, seat)
            team = frozenset(seating[partner - 1] for partner in self._side_of[seat])
            if len(self._side_of[seat]) > 1 and len(team) <= 2:
                self.partners[team].add(result, seat)

    def _merit(self, outcome: Outcome, seat: int) -> Merit:
        if outcome.result is None:
            return _FORFEIT if seat == outcome.culprit else _UNKNOWN
        return merit(self._setup, as_counted(outcome.result), seat)

    def _across_the_table(self, games: Sequence[Played]) -> Iterator[Sequence[tuple[int, Merit]]]:
        """Rivals meet in each game. A forfeit says nothing of how the other seats compare."""
        for seating, outcome in games:
            for seats in combinations(self._side_of, 2):
                are_rivals = seats[1] not in self._side_of[seats[0]]
                if are_rivals and (outcome.result or outcome.culprit in seats):
                    yield [(seating[seat - 1], self._merit(outcome, seat)) for seat in seats]

    def _in_the_same_seat(self, games: Sequence[Played]) -> Iterator[Sequence[tuple[int, Merit]]]:
        """Without rivals, two bots meet by playing the same cards beside the same partners."""
        chairs = defaultdict(list)
        for seating, outcome in games:
            for seat, bot in enumerate(seating, 1):
                if outcome.result or seat == outcome.culprit:
                    chair = seating[: seat - 1], seating[seat:]
                    chairs[chair].append((bot, self._merit(outcome, seat)))
        for sitters in chairs.values():
            yield from combinations(sitters, 2)
