"""Which level of bot has the results nearest to a person's."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import cycle
from statistics import fmean
from typing import NamedTuple

from playmat.bots import HUMAN, LEVELS, available_bots
from playmat.errors import PlaymatError
from playmat.kernel import Game, Setup, Shuffler
from playmat.session import Lineup
from playmat.stats.records import PersonalRecord, Played

FEWEST_GAMES = 3
_DEALS = 30


class NearestLevel(NamedTuple):
    name: str
    win_rates: dict[str, float]
    """Of ``you``, and of each level in your place."""
    mean_scores: dict[str, float]
    """Likewise; among rivals, the lead over the table's mean. Empty if a game had no score."""
    games: int
    """How many games each level played."""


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
    tables = {"you": record.games, **dict(zip(levels, zip(*rounds, strict=True), strict=True))}
    win_rates = {who: fmean(game.won for game in games) for who, games in tables.items()}
    scores = _mean_scores(record.setup, tables)
    distances = dict.fromkeys(levels, 0.0)
    for measure in filter(None, (win_rates, scores)):
        spread = max(measure[level] for level in levels) - min(measure[level] for level in levels)
        for level in levels:
            distances[level] += ((measure[level] - measure["you"]) / (spread or 1)) ** 2
    return NearestLevel(min(levels, key=distances.__getitem__), win_rates, scores, len(rounds))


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


def _mean_scores(setup: Setup, tables: Mapping[str, Sequence[Played]]) -> dict[str, float]:
    def lead(game: Played) -> float:
        if setup.cooperative:
            return game.score or 0
        above = (game.score or 0) - fmean(game.result.scores or ())
        return -above if setup.lower_is_better else above

    if any(game.score is None for games in tables.values() for game in games):
        return {}
    return {who: fmean(map(lead, games)) for who, games in tables.items()}
