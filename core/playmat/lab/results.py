"""What a simulation found."""

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from playmat.inputs import seed_json
from playmat.kernel import GameSpec, Options, Result, Teams
from playmat.lab.statistics import Estimate


class Standing(NamedTuple):
    """How one bot, or one place at the table, did. An estimate from no games is None."""

    name: str
    wins: int
    win_rate: Estimate | None
    mean_score: Estimate | None


class RuleUse(NamedTuple):
    """A house ``rule`` acted so many ``times``, in so many of the ``games`` that ended."""

    rule: str
    times: int
    games: int


class Example(NamedTuple):
    """One game of a run. Its ``seed`` and ``seats`` play it again under the run's rules."""

    number: int
    seed: int
    seats: tuple[str, ...]
    seat: int
    """Where the first bot sat."""
    result: Result | None
    fault: str
    log: Path | None

    def to_json(self) -> dict[str, Any]:
        return fields_json(self) | seed_json(self.seed) | {"fault": self.fault or None}


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """The figures of many games. Apart from ``seconds``, they depend on the seed alone."""

    spec: GameSpec = field(repr=False)
    players: int
    options: Options = field(repr=False)
    variants: tuple[str, ...] = field(compare=False)
    teams: Teams = field(repr=False)
    cooperative: bool = field(repr=False)
    """Whether the seats win or lose together, by the rules in force."""
    lower_is_better: bool = field(repr=False)
    seed: int
    games: int
    """How many reached an ending. Those that ``failed`` are in no other figure."""
    decided: int
    """How many were won or lost. The others were cut off or abandoned, and count as not won."""
    scored: int
    """How many had a score. Mean scores are taken from these alone."""
    failed: int
    endings: Mapping[str, int]
    by_bot: tuple[Standing, ...]
    """In the order in which the seats were given, wherever each bot sat."""
    by_seat: tuple[Standing, ...] = field(repr=False)
    moves: int
    mean_moves: Estimate | None
    score_counts: Mapping[int, int] = field(repr=False)
    """How often the first bot had each score."""
    move_counts: Mapping[int, int] = field(repr=False)
    best: Example | None = field(repr=False)
    """For the first bot. Of equal games, the earliest."""
    worst: Example | None = field(repr=False)
    failures: tuple[Example, ...] = field(repr=False)
    """The first few of the games that failed."""
    seconds: float = field(compare=False)
    by_turn_order: tuple[Standing, ...] = field(repr=False)
    """The seat that made each game's first move, then the next seat, and so on."""
    parameters: Mapping[str, Any] = field(repr=False)
    house_rules: tuple[RuleUse, ...] = field(repr=False)
    failure_codes: Mapping[str, int] = field(repr=False)
    """How many games failed with each error code."""
    precise: bool | None = field(repr=False)
    """Whether the precision that was asked for has been reached, or None if none was."""

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(bot.name for bot in self.by_bot)

    @property
    def is_mirror(self) -> bool:
        """Whether rivals all have one bot's name, which then wins its share under any rules."""
        return len(self.teams) > 1 and len(set(self.seats)) == 1

    @property
    def win_rate(self) -> Estimate | None:
        """The share of all ``games`` that the team won, or else the first bot."""
        return self.by_bot[0].win_rate

    @property
    def mean_score(self) -> Estimate | None:
        return self.by_bot[0].mean_score

    def to_json(self) -> dict[str, Any]:
        left_out = "spec", "by_bot", "score_counts", "move_counts", "failure_codes"
        return {
            "game": self.spec.name,
            "seats": list(self.seats),
            **fields_json(self, without=left_out),
            **seed_json(self.seed),
            **_columns(self.by_bot),
            "by_seat": _columns(self.by_seat),
            "by_turn_order": _columns(self.by_turn_order),
            "mean_moves": value_of(self.mean_moves),
            "moves_interval": interval_of(self.mean_moves),
            "seconds": round(self.seconds, 6),
            "options": self.options.model_dump(mode="json"),
        }


def fields_json(result: Any, without: Container[str] = ()) -> dict[str, Any]:
    """The fields of a dataclass or named tuple. A part with a ``to_json`` is written by that."""
    fields = result._asdict() if hasattr(result, "_asdict") else vars(result)
    return {name: _json(value) for name, value in fields.items() if name not in without}


def _json(value: Any) -> Any:
    if hasattr(value, "to_json"):
        return value.to_json()
    if hasattr(value, "_asdict"):
        return fields_json(value)
    if isinstance(value, list | tuple):
        return list(map(_json, value))
    return str(value) if isinstance(value, Path) else value


def value_of(estimate: Estimate | None) -> float | None:
    return None if estimate is None else estimate.value


def interval_of(estimate: Estimate | None) -> list[float] | None:
    """An interval for JSON, which cannot hold the infinite one of a single game."""
    if estimate is None or math.isinf(estimate.low):
        return None
    return [estimate.low, estimate.high]


def _columns(standings: Sequence[Standing]) -> dict[str, Any]:
    return {
        "wins": [standing.wins for standing in standings],
        "win_rates": [value_of(standing.win_rate) for standing in standings],
        "win_intervals": [interval_of(standing.win_rate) for standing in standings],
        "mean_scores": [value_of(standing.mean_score) for standing in standings],
        "score_intervals": [interval_of(standing.mean_score) for standing in standings],
    }
