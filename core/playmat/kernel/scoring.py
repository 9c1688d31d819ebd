"""Who wins: teams, and the best scores."""

from collections.abc import Iterable, Sequence

Teams = tuple[tuple[int, ...], ...]
"""Every seat is in just one team, if only by itself."""


def whole_teams(winners: Iterable[int], teams: Teams) -> tuple[int, ...]:
    """A team wins as one."""
    won = set(winners)
    return tuple(sorted(seat for team in teams if not won.isdisjoint(team) for seat in team))


def best_seats(scores: Sequence[int], *, lower_is_better: bool) -> list[int]:
    best = min(scores) if lower_is_better else max(scores)
    return [seat for seat, score in enumerate(scores, 1) if score == best]
