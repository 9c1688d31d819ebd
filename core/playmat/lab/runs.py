"""What a run plays: the settings as a user gave them, and the numbered games that follow."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, NamedTuple

from playmat.bots import HUMAN, fill_seats, is_program, strongest_bot
from playmat.errors import InputError, SeatError, quoted
from playmat.extensions import find_game
from playmat.kernel import Bot, Game, GameSpec, Result, Setup, Shuffler
from playmat.logs import RecordedGame
from playmat.session import MOVE_TIMEOUT, Lineup, Seats, seat_label, seat_list
from playmat.start import seed_or_new
from playmat.variants import Override, Variants, parse_value, resolve

MOST_GAMES = 100_000_000
"""Each run has this many seeds to itself, so runs with different seeds share no deal."""

Seat = str | Bot[Any]


class Outcome(NamedTuple):
    """One game. If it has no result, ``fault`` says what stopped it."""

    number: int
    moves: int
    result: Result | None
    fault: str
    log: str


@dataclass(frozen=True)
class Run:
    """A game, its rules and its bots, all checked. Its games are numbered from 1."""

    setup: Setup
    seats: tuple[Seat, ...]
    seed: int
    move_timeout: float
    keeps_logs: bool

    def seed_of(self, number: int) -> int:
        return self.seed * MOST_GAMES + number

    def shift(self, number: int) -> int:
        """How many places round the table the bots have moved, so that none keeps a good seat."""
        return 0 if self.setup.spec.cooperative else (number - 1) % len(self.seats)

    def seating(self, number: int) -> tuple[Seat, ...]:
        shift = self.shift(number)
        return self.seats[-shift:] + self.seats[:-shift]

    def play(self, number: int) -> Outcome:
        seats, seed = self.seating(number), self.seed_of(number)
        labels = [seat_label(seat) for seat in seats]
        game: Game | None = None
        fault = log = ""
        try:
            if self.keeps_logs or any(map(is_program, labels)):
                game = RecordedGame(self.setup, seed, labels)
            else:
                game = Game(self.setup, self.setup.deal(Shuffler(seed)))
            with Lineup(game, seats, self.move_timeout) as lineup:
                lineup.advance()
        except SeatError as error:
            fault = str(error)
        except InputError:  # A program that cannot be started would fail in every game.
            raise
        except (Exception, SystemExit) as error:
            fault = f"the game raised {type(error).__name__}: {error}"
        if self.keeps_logs and isinstance(game, RecordedGame):
            log = "".join(json.dumps(record) + "\n" for record in game.records)
        result = game.result if game and not fault else None
        return Outcome(number, game.moves if game else 0, result, fault, log)


@dataclass(frozen=True)
class RunSpec:
    """What to play, as the user gave it. A sweep or a comparison varies these."""

    spec: GameSpec
    players: int | None
    seats: tuple[Seat, ...]
    variants: tuple[str | PathLike[str], ...]
    options: Mapping[str, Any] | None
    overrides: tuple[Override, ...]
    seed: int
    move_timeout: float

    @classmethod
    def of(
        cls,
        game: str | GameSpec,
        players: int | None = None,
        seats: Seats | None = None,
        variant: Variants = None,
        *,
        options: Mapping[str, Any] | None = None,
        overrides: Sequence[Override] = (),
        seed: int | None = None,
        move_timeout: float = MOVE_TIMEOUT,
    ) -> "RunSpec":
        variants = [variant] if isinstance(variant, str | PathLike) else variant or ()
        return cls(
            find_game(game),
            players,
            tuple(seat_list(seats or ())),
            tuple(variants),
            options,
            tuple(overrides),
            _run_seed(seed),
            move_timeout,
        )

    def setting(self, text: str, place: str) -> "RunSpec":
        """A copy with one more ``KEY=VALUE``, where the key is an option or ``players``."""
        key, _, value = text.partition("=")
        if option_name(key) != "players":
            return replace(self, overrides=(*self.overrides, Override(text, place)))
        players = parse_value(value, place)
        if type(players) is not int:
            raise InputError(f"players is a whole number, not {quoted(value)}", place=place)
        return replace(self, players=players)

    def setup(self) -> Setup:
        """The rules. With no player count given, there is a seat for each bot that is named."""
        rules = self.variants, self.options, self.overrides
        setup = resolve(self.spec, self.players, *rules)
        if self.players is None and len(self.seats) > setup.players:
            return resolve(self.spec, len(self.seats), *rules)
        return setup

    def run(self, *, keeps_logs: bool = False) -> Run:
        setup = self.setup()
        seats = fill_seats(self.seats or [strongest_bot(self.spec)], setup.players)
        # Seating one game finds a wrong name or timeout before any work is handed out.
        if Lineup(Game(setup, setup.deal(Shuffler(0))), seats, self.move_timeout).humans:
            message = f"only bots and exec: programs can sit here, not {HUMAN}"
            raise InputError(message, code="bad-seats")
        return Run(setup, tuple(seats), self.seed, self.move_timeout, keeps_logs)


def option_name(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def check_games(games: int) -> None:
    if type(games) is not int or not 1 <= games <= MOST_GAMES:
        raise InputError(f"the number of games runs from 1 to {MOST_GAMES:,}, not {games!r:.40}")


def _run_seed(seed: int | None) -> int:
    """A new seed is short, so that its games' seeds survive any JSON reader's rounding."""
    if seed is None:
        return seed_or_new(None) % 1_000_000
    if abs(seed_or_new(seed)) >= 10**20:
        raise InputError(f"the seed of a run has at most 20 digits, not {seed}")
    return int(seed)
