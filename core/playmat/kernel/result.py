"""How a game ended, and who wins."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from playmat.kernel.values import to_json

ABANDONED = "abandoned"
CUT_OFF = "move-cap"

Teams = tuple[tuple[int, ...], ...]
"""Every seat is in just one team, if only by itself."""


class Result(NamedTuple):
    """How a game ended. ``ending`` is a stable code, and ``reason`` says it for people.

    ``scores`` has a number for each seat in order, or is None if the ending gives none.
    """

    winners: tuple[int, ...]
    scores: tuple[int, ...] | None
    ending: str
    reason: str

    @property
    def decided(self) -> bool:
        """False for a game that was given up or cut off, which nobody won or lost."""
        return self.ending not in (ABANDONED, CUT_OFF)

    def to_json(self) -> dict[str, Any]:
        return dict(to_json(self))


def whole_teams(winners: Iterable[int], teams: Teams) -> tuple[int, ...]:
    """A team wins as one."""
    won = set(winners)
    return tuple(sorted(seat for team in teams if not won.isdisjoint(team) for seat in team))


def best_seats(scores: Sequence[int], *, lower_is_better: bool) -> list[int]:
    best = min(scores) if lower_is_better else max(scores)
    return [seat for seat, score in enumerate(scores, 1) if score == best]
