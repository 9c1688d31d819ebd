"""Saved games, grouped by game, variant and number of players."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from playmat.bots import HUMAN
from playmat.errors import PlaymatError
from playmat.inputs import plain_name
from playmat.kernel import GameSpec, Result, Setup, setup_of
from playmat.logs import (
    RecordedGame,
    finish_times,
    game_id,
    history_of,
    load_log,
    looked_ahead,
    note_finish,
    replay_lines,
)
from playmat.stats.variant_label import rules_key, variant_words


class Played(NamedTuple):
    """One decided game, and the person's ``seat`` in it."""

    log: Path
    seed: int
    seats: tuple[str, ...]
    seat: int
    result: Result

    @property
    def won(self) -> bool:
        return self.seat in self.result.winners

    @property
    def score(self) -> int | None:
        return None if self.result.scores is None else self.result.scores[self.seat - 1]


@dataclass
class PersonalRecord:
    """A person's games under one set of rules, in the order in which they were finished."""

    setup: Setup
    variant: str
    games: list[Played] = field(default_factory=list)
    with_undo: list[Played] = field(default_factory=list)
    """Games in which an undo showed cards. They are in no other figure."""
    unfinished: int = 0
    """Games that go on, or that ended with no result."""

    @property
    def wins(self) -> int:
        return sum(game.won for game in self.games)

    @property
    def streak(self) -> int:
        """How many of the latest games were won in a row; below 0, how many were lost."""
        return self._streaks()[-1] if self.games else 0

    @property
    def longest_streak(self) -> int:
        return max([0, *self._streaks()])

    @property
    def best(self) -> Played | None:
        """The earliest game with the best score."""
        sign = 1 if self.setup.lower_is_better else -1
        scored = [game for game in self.games if game.score is not None]
        return min(scored, key=lambda game: sign * (game.score or 0), default=None)

    def _streaks(self) -> list[int]:
        runs = groupby(game.won for game in self.games)
        return [len(list(run)) * (1 if won else -1) for won, run in runs]

    def to_json(self) -> dict[str, Any]:
        best = self.best
        return {
            "game": self.setup.spec.name,
            "variant": self.variant,
            "players": self.setup.players,
            "games": len(self.games),
            "wins": self.wins,
            "win_rate": self.wins / len(self.games) if self.games else None,
            "streak": self.streak,
            "longest_streak": self.longest_streak,
            "best_score": None if best is None else best.score,
            "best_log": None if best is None else str(best.log),
            "with_undo": {"games": len(self.with_undo), "wins": sum(g.won for g in self.with_undo)},
            "unfinished": self.unfinished,
        }


def personal_records(
    logs: Iterable[Path], spec: GameSpec | None, name: str | None, warn: Callable[[str], None]
) -> list[PersonalRecord]:
    """The records in some logs; the most played comes first. Copies of a game count once.

    The person is the ``human`` with that ``name``, or else the first in each game.
    """
    records: dict[str, PersonalRecord] = {}
    times, copies = finish_times(), dict[tuple[str, str], tuple[Played | None, bool]]()
    for log, game in _dealt_games(sorted(logs, key=lambda log: log.stat().st_mtime), spec, warn):
        if (seat := _seat_of(game, name)) is None:
            continue
        if (rules := rules_key(setup := setup_of(game))) not in records:
            records[rules] = PersonalRecord(setup, " ".join(variant_words(setup)))
        note_finish(game, log, times)
        played = None
        if game.result is not None and game.result.decided:
            played = Played(log, game.seed, tuple(game.seats), seat, game.result)
        first, has_looked = copies.get(key := (rules, game_id(game)), (played, False))
        copies[key] = (first, has_looked or looked_ahead(game))
    for rules, which in sorted(copies, key=lambda key: times.get(key[1], 0)):
        record, (played, has_looked) = records[rules], copies[rules, which]
        if played is None:
            record.unfinished += 1
        else:
            (record.with_undo if has_looked else record.games).append(played)
    return sorted(records.values(), key=lambda record: -len(record.games))


def _dealt_games(
    logs: Iterable[Path], spec: GameSpec | None, warn: Callable[[str], None]
) -> Iterator[tuple[Path, RecordedGame]]:
    """The games that began with a deal, each with the seats that it had at its end."""
    for log in logs:
        try:
            lines = load_log(log).lines
            header = lines[0].record or {}
            if "position" not in header and (spec is None or header.get("game") == spec.name):
                has_ended = any("result" in (line.record or {}) for line in lines[1:])
                while has_ended and "seats" in (lines[-1].record or {}):
                    lines.pop()
                yield log, replay_lines(lines)
        except PlaymatError as error:
            warn(f"warning: a log is left out: {error}")


def _seat_of(game: RecordedGame, name: str | None) -> int | None:
    """A seat that a bot has played for a part of the game is no person's."""
    seatings, seats = [], list[str]()
    for record in history_of(game).records:
        seats = record.get("seats", seats)
        if "move" in record:
            seatings.append((record["seat"], seats))
    helped = {seat for seat, seats in seatings if seats and seats[seat - 1] != HUMAN}
    wanted = None if name is None else plain_name(name)
    for seat, called in game.names.items():
        is_person = game.seats[seat - 1] == HUMAN and seat not in helped
        if is_person and wanted in (None, plain_name(called), str(seat)):
            return seat
    return None
