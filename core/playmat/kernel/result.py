"""How a game ended."""

from typing import Any, NamedTuple

ABANDONED = "abandoned"
CUT_OFF = "move-cap"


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
        return {
            "winners": list(self.winners),
            "scores": None if self.scores is None else list(self.scores),
            "ending": self.ending,
            "reason": self.reason,
        }
