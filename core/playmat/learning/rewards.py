"""What the end of a game is worth to each seat."""

from collections.abc import Sequence

import numpy as np

from playmat.bots import Array
from playmat.kernel import Setup
from playmat.learning.self_play import Record

_WIN, _LEAD = 2.0, 0.5  # A lead counts in standard deviations, since games score on any scale.
_NEAR = 8  # The last few cards count for most, so that a bot plays to win and not to last.


def outcomes(setup: Setup, records: Sequence[Record]) -> Array:
    """A row for each game: each seat's reward, and then its share of the win.

    A team's game that ends with no score is judged by how far it got through the face-down cards.
    """
    seats, teams = range(1, setup.players + 1), setup.teams
    rivals = np.array([[not any({a, b} <= set(t) for t in teams) for a in seats] for b in seats])
    wins, scores = np.zeros((2, len(records), setup.players))
    is_scored = np.zeros(len(records), bool)
    for number, record in enumerate(records):
        if (result := record.result) is not None and result.decided:
            sharers = sum(not set(team).isdisjoint(result.winners) for team in teams)
            wins[number] = [(seat in result.winners) / (sharers or 1) for seat in seats]
            if result.scores is not None:
                scores[number], is_scored[number] = result.scores, True
    rewards = _WIN * wins
    if rivals.any():
        scores = scores @ (~rivals / (~rivals).sum(axis=0) - rivals / rivals.sum(axis=0))
    leads = _lead(-scores if setup.lower_is_better else scores, is_scored)
    if rivals.any() and leads.any() and wins[is_scored].std():
        # Among rivals wins are common, so a lead counts only as far as it goes with winning.
        rewards[is_scored] += leads * max(
            0, np.corrcoef(leads.ravel(), wins[is_scored].ravel())[0, 1]
        )
    elif rivals.any() or setup.cooperative:
        rewards[is_scored] += leads
    if setup.cooperative:
        progress = np.array([[1 / (record.face_down + _NEAR)] for record in records])
        rewards[~is_scored] += _lead(progress, ~is_scored)
    return np.hstack([rewards, wins]).astype(np.float32)


def _lead(measures: Array, games: Array) -> Array:
    """Some games' measures, standardised. They count for less where such games are few."""
    some: Array = measures[games]
    if not len(some):
        return some
    lead: Array = _LEAD * games.mean() * (some - some.mean()) / (some.std() or 1)
    return lead
