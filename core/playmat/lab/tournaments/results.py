"""What a tournament found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from playmat.inputs import seed_json
from playmat.kernel import Setup
from playmat.lab.results import Example, interval_of, value_of
from playmat.lab.statistics import Estimate
from playmat.lab.tally import Totals
from playmat.lab.tournaments.scoreboard import BATCHES, Scoreboard


class Form(NamedTuple):
    """The share of its games that a bot or a partnership won, and its mean score."""

    win_rate: float | None
    mean_score: float | None

    @classmethod
    def of(cls, record: Totals) -> "Form":
        rate = record.wins / record.games if record.games else None
        return cls(rate, value_of(record.scores.mean()))


class Entry(NamedTuple):
    """One bot of a tournament."""

    bot: str
    rating: Estimate
    """The average is 1500. A lead of 400 means doing better ten times for each time worse."""
    clear_lead: bool
    """Whether its lead over the next bot is more than noise."""
    games: int
    """A game in which it had two seats counts twice."""
    win_rate: float | None
    mean_score: float | None
    forfeits: int
    against: Mapping[str, float]
    """For each other bot, how often this one did better than it. A draw counts half."""
    partners: Mapping[str, Form]
    """In a team game: for each bot, how the teams made of just it and this one did."""


@dataclass(frozen=True, kw_only=True)
class Tournament:
    """The ranking of some bots. Apart from ``seconds``, it depends on the seed alone."""

    seed: int
    deals: int
    games: int
    unfinished: int
    """How many games were cut off or abandoned. They are draws, and nobody won them."""
    failed: int
    """How many games failed through no seat's fault. They are in no other figure."""
    failures: tuple[Example, ...] = field(repr=False)
    """The first few of those, and of each bot's forfeits. ``seat`` is the one that failed."""
    seconds: float = field(compare=False)
    setup: Setup = field(repr=False, compare=False)
    _names: tuple[str, ...]
    _board: Scoreboard = field(repr=False)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """The bots, best first."""
        import numpy as np  # A review needs the lab too, and should not wait for these.

        from playmat.lab.tournaments.ratings import rate

        names, board = self._names, self._board
        batches = np.zeros((min(self.deals, BATCHES), len(names), len(names)))
        for place, wins in board.beats.items():
            batches[place] = wins
        ranking, beats = rate(batches), batches.sum(0).tolist()
        order = [bot for bot, _, _ in ranking]

        def entry(bot: int, rating: Estimate, clear_lead: bool) -> Entry:
            meetings = {n: beats[bot][n] + beats[n][bot] for n in order}
            teams = {n: board.partners.get(frozenset((bot, n))) for n in order}
            record = board.records[bot]
            return Entry(
                names[bot],
                rating,
                clear_lead,
                record.games,
                *Form.of(record),
                forfeits=board.forfeits[bot],
                against={names[n]: beats[bot][n] / met for n, met in meetings.items() if met},
                partners={names[n]: Form.of(team) for n, team in teams.items() if team},
            )

        return tuple(entry(*ranked) for ranked in ranking)

    def to_json(self) -> list[dict[str, Any]]:
        shared = {
            "game": self.setup.spec.name,
            "players": self.setup.players,
            "variants": list(self.setup.variants),
            "lower_is_better": self.setup.lower_is_better,
            **seed_json(self.seed),
            "deals": self.deals,
        }
        return [
            entry._asdict()
            | {"rating": entry.rating.value, "interval": interval_of(entry.rating)}
            | {"partners": {bot: form._asdict() for bot, form in entry.partners.items()}}
            | shared
            for entry in self.entries
        ]
