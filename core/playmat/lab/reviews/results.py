"""What a review says."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playmat.lab.results import fields_json
from playmat.lab.statistics import Estimate


class Finding(NamedTuple):
    """A decision, and how much more the adviser's move was worth."""

    at: int
    """How many moves had been made before it."""
    seat: int
    played: str
    better: str
    reason: str
    cost: Estimate
    """In the review's ``measure``, with a 95% interval."""
    win_rates: tuple[float, float]
    """The chance of winning after the move played, and after the better one."""
    playouts: int
    """How many each of the two moves had."""

    @property
    def within_noise(self) -> bool:
        return not self.cost.excludes_zero

    @property
    def exact(self) -> bool:
        """Whether every line of play was tried, so that no playout was needed."""
        return not self.playouts

    def to_json(self) -> dict[str, Any]:
        return fields_json(self) | {
            "cost": self.cost.value,
            "interval": [self.cost.low, self.cost.high],
            "within_noise": self.within_noise,
            "exact": self.exact,
        }


@dataclass(frozen=True)
class GoodMove:
    """A move that the adviser would have made too, and a plain player would have missed."""

    at: int
    seat: int
    played: str
    instead: str
    """The plain player's move."""
    gain: Estimate
    """In the review's ``measure``, with a 95% interval."""

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"gain": self.gain.value, "interval": [self.gain.low, self.gain.high]}


@dataclass(frozen=True)
class SeatSummary:
    seat: int
    level: str
    """The bot that stood in for it in the playouts."""
    decisions: int
    """How many were judged."""
    disputed: int
    best: list[GoodMove]
    """The best first."""

    def to_json(self) -> dict[str, Any]:
        return fields_json(self)


class Graph(NamedTuple):
    """How the game stood at each position, by one measure."""

    measure: str
    """``wins``, ``score`` or ``turns``."""
    title: str
    note: str
    """What the lines mean."""
    worst: float
    best: float
    """The values at the bottom and at the top."""
    lines: list[dict[str, Any]]
    """For each side, its ``name``, its ``seats``, and its ``values`` from position 0 on."""


@dataclass(frozen=True)
class Review:
    """What ``review`` found. In ``to_json()``, a cost or a gain has an ``interval`` beside it."""

    findings: list[Finding]
    """The costliest first."""
    measure: str
    """The unit of costs and gains: ``wins``, a chance from 0 to 1; ``score``; or ``turns``."""
    decisions: int
    """How many moves were not forced."""
    disputed: int
    """How many of those the adviser would not have made."""
    adviser: str
    playout_bot: str
    """The ``levels`` as one name, or with commas if they differ."""
    levels: list[str] = field(default_factory=list)
    """For each seat, the bot that stood in for it."""
    chances: list[list[float]] = field(default_factory=list)
    """For each position, the team's chance to win, or each seat's. Empty if it cannot be told."""
    seats: list[SeatSummary] = field(default_factory=list)
    """One for each seat that was reviewed."""
    skipped: int = 0
    """How many of the ``decisions`` were left out, because the seat could see a guessed card."""
    unexamined: int = 0
    """How many moves the effort did not reach."""
    you: int | None = None
    """Whose views were used: a seat's, an onlooker's (0), or with None each mover's."""
    unit: str = ""
    """The ``measure`` in words, such as ``cards left``."""
    summary: str = ""
    """A sentence or two on how the game was won or lost."""
    graphs: list[Graph] = field(default_factory=list)
    """The most telling first."""
    moments: list[dict[str, Any]] = field(default_factory=list)
    """The findings and the best moves in a player's words, in the order of play."""

    def to_json(self) -> dict[str, Any]:
        return fields_json(self)
