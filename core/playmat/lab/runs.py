"""What a run plays: the settings as a user gave them, and the numbered games that follow."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from os import PathLike
from typing import Any, NamedTuple

from playmat.bots import HUMAN, fill_seats, is_program, strongest_bot
from playmat.errors import InputError, PlaymatError, SeatError, quoted
from playmat.extensions import find_game
from playmat.inputs import as_int
from playmat.kernel import Bot, Game, GameSpec, Result, Setup, Shuffler, state_of
from playmat.logs import RecordedGame
from playmat.session import (
    MOVE_TIMEOUT,
    SECRET_SEED_DIGITS,
    Lineup,
    Seats,
    seat_label,
    seat_list,
    seed_or_new,
)
from playmat.variants import Override, Variants, parse_value, resolve

MOST_GAMES = 100_000_000
"""Each run has this many seeds to itself, so runs with different seeds share no deal."""

RULE_FAILED = "rule-failed"
_SHORT_SEED_DIGITS = 20

Seat = str | Bot[Any]


class Outcome(NamedTuple):
    """One game. If it has no result, ``fault`` says what stopped it, and ``code`` is its kind."""

    number: int
    moves: int
    result: Result | None
    fault: str
    code: str
    log: str
    starter: int
    """The seat that made the first move."""
    acted: dict[str, int]
    """How often each house rule acted."""


@dataclass(frozen=True)
class Run:
    """A game, its rules and its bots, all checked. Its games are numbered from 1."""

    setup: Setup
    seats: tuple[Seat, ...]
    seed: int
    move_timeout: float
    keeps_logs: bool

    @property
    def rules(self) -> tuple[Any, ...]:
        """Equal for two runs whose games have the same rules, whatever their numbers of players."""
        house_rules = self.setup.house_rules
        return self.setup.values(), house_rules and house_rules.to_json()

    @property
    def bots(self) -> tuple[str | int, ...]:
        """Who sits where. Two objects of one class are two bots, though they have one label."""
        return tuple(seat_label(s) if isinstance(s, str) else id(s) for s in self.seats)

    @property
    def is_mirror(self) -> bool:
        """Whether one bot plays against itself, and so wins its share under any rules."""
        return not self.setup.spec.cooperative and len(set(self.bots)) == 1

    @property
    def is_secret(self) -> bool:
        """Whether the seed is too long to search for, and must be kept from the seats."""
        return len(str(abs(self.seed))) > _SHORT_SEED_DIGITS

    def plays_like(self, other: "Run") -> bool:
        return self.bots == other.bots and self.rules == other.rules

    def seed_of(self, number: int) -> int:
        """Under a secret seed, a game's seed gives away neither the run's nor another game's."""
        if not self.is_secret:
            return self.seed * MOST_GAMES + number
        digest = sha256(f"{self.seed}/game/{number}".encode()).digest()
        lowest: int = 10 ** (SECRET_SEED_DIGITS - 1)
        return lowest + int.from_bytes(digest) % (9 * lowest)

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
        fault = code = log = ""
        starter, acted = 1, {}
        try:
            if self.keeps_logs or any(map(is_program, labels)):
                game = RecordedGame(self.setup, seed, labels)
            else:
                game = Game(self.setup, self.setup.deal(Shuffler(seed)))
            starter = game.seat or 1
            with Lineup(game, seats, self.move_timeout) as lineup:
                lineup.advance()
            if self.setup.house_rules is not None:
                acted = self.setup.house_rules.acted(state_of(game))
        except (Exception, SystemExit) as error:
            fault, code = _fault(error)
        if self.keeps_logs and isinstance(game, RecordedGame):
            log = "".join(json.dumps(record) + "\n" for record in game.records)
        result = game.result if game and not fault else None
        return Outcome(number, game.moves if game else 0, result, fault, code, log, starter, acted)


def _fault(error: BaseException) -> tuple[str, str]:
    """The words and the code for what stopped a game."""
    for cause in (error, error.__cause__):  # A bot may meet a rule's failure as it plans.
        if isinstance(cause, PlaymatError) and cause.code == RULE_FAILED:
            return str(cause), RULE_FAILED
    if isinstance(error, InputError):  # A program that cannot be started would fail in every game.
        raise error
    if isinstance(error, SeatError):
        return str(error), SeatError.code
    return f"the game raised {type(error).__name__}: {error}", SeatError.code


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
    seed_is_new: bool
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
            () if seats is None else tuple(seat_list(seats)),
            tuple(variants),
            options,
            tuple(overrides),
            _run_seed(seed),
            seed is None,
            move_timeout,
        )

    def seeded_for(self, seats: Iterable[Seat]) -> "RunSpec":
        """A copy whose new seed is too long to search for, if a program is among ``seats``."""
        if self.seed_is_new and any(is_program(seat_label(seat)) for seat in seats):
            return replace(self, seed=seed_or_new(None, secret=True), seed_is_new=False)
        return self

    def means_seats(self, key: str) -> bool:
        """Whether a key stands for who plays. A game's own option of that name comes first."""
        return option_name(key) == "seats" and "seats" not in self.spec.options.model_fields

    def setting(self, text: str, place: str) -> "RunSpec":
        """A copy with one more ``KEY=VALUE``, where the key may also be ``players``."""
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
    return re.sub(r"[-_\s]+", "_", key.strip().lower())


def check_games(games: int) -> int:
    count = as_int(games)
    if count is None or not 1 <= count <= MOST_GAMES:
        raise InputError(f"the number of games runs from 1 to {MOST_GAMES:,}, not {games!r:.40}")
    return count


def _run_seed(seed: int | None) -> int:
    """A new seed is short, so that its games' seeds survive any JSON reader's rounding."""
    if seed is None:
        return seed_or_new(None) % 1_000_000
    seed = seed_or_new(seed)
    if _SHORT_SEED_DIGITS < len(str(abs(seed))) < SECRET_SEED_DIGITS:
        limit = f"at most {_SHORT_SEED_DIGITS} digits, or {SECRET_SEED_DIGITS} or more if secret"
        raise InputError(f"the seed of a run has {limit}, not {seed}")
    return seed
