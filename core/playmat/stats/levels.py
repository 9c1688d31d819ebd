"""Which level of bot has the results nearest to a person's."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle
from statistics import fmean
from typing import Any, NamedTuple

from playmat.bots import HUMAN, available_bots
from playmat.errors import PlaymatError
from playmat.kernel import Game, Setup, Shuffler
from playmat.session import Lineup
from playmat.stats.records import PersonalRecord, Played

LEVELS = ("beginner", "casual", "skilled", "expert")
FEWEST_GAMES = 3
_DEALS = 30


class NearestLevel(NamedTuple):
    name: str
    win_rates: dict[str, float]
    """Of each level, in the person's place."""
    games: int
    """How many games each level played."""

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


def nearest_level(record: PersonalRecord, seconds: float) -> NearestLevel | None:
    """Let each level take the person's place, at the same tables, and compare wins and scores.

    None if the game has no levels, or too few games were played or fit into ``seconds`` of CPU.
    """
    levels = [level for level in LEVELS if level in available_bots(record.setup.spec)]
    if len(levels) < 2 or len(record.games) < FEWEST_GAMES:
        return None
    deadline, rounds = time.process_time() + seconds, []
    with suppress(TimeoutError):
        for deal in _deals(record.games):
            with suppress(PlaymatError):  # A house rule may fail in one deal.
                games = [_play(record.setup, deal, level, levels, deadline) for level in levels]
                if all(game.result.decided for game in games):
                    rounds.append(games)
    if len(rounds) < FEWEST_GAMES:
        return None
    tables = list(zip(*rounds, strict=True))
    distances = [0.0] * len(levels)
    for measure in (_win_rate, _mean_lead):
        own, *theirs = (measure(record.setup, games) for games in (record.games, *tables))
        known = [value for value in theirs if value is not None]
        if own is not None and known == theirs and (spread := max(known) - min(known)):
            gaps = [((value - own) / spread) ** 2 for value in known]
            distances = [so_far + gap for so_far, gap in zip(distances, gaps, strict=True)]
    win_rates = {level: _win_rate(record.setup, g) for level, g in zip(levels, tables, strict=True)}
    return NearestLevel(levels[distances.index(min(distances))], win_rates, len(rounds))


def _deals(games: Sequence[Played]) -> Iterator[Played]:
    """The person's latest games, and then the same tables with other seeds."""
    for number, game in zip(range(_DEALS), cycle(reversed(games)), strict=False):
        yield game if number < len(games) else game._replace(seed=number)


def _play(setup: Setup, deal: Played, level: str, levels: list[str], deadline: float) -> Played:
    """The level plays for every person. The top one replaces a slow bot or outside code."""
    quick = {*levels, "greedy", "random"} & available_bots(setup.spec).keys()
    seats = [level if s == HUMAN else s if s in quick else levels[-1] for s in deal.seats]
    game = Game(setup, setup.deal(Shuffler(deal.seed)))
    lineup = Lineup(game, seats)
    while game.result is None:
        if time.process_time() > deadline:
            raise TimeoutError
        lineup.step()
    return deal._replace(result=game.result)


def _win_rate(_setup: Setup, games: Sequence[Played]) -> float:
    return fmean(game.won for game in games)


def _mean_lead(setup: Setup, games: Sequence[Played]) -> float | None:
    """The team's mean score, or a seat's over the table's. None if a game has no score."""
    leads = []
    for game in games:
        if game.result.scores is None or game.score is None:
            return None
        leads.append(game.score - (0 if setup.spec.cooperative else fmean(game.result.scores)))
    return fmean(leads)
