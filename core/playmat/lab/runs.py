"""What a run plays: the settings as a user gave them, and the numbered games that follow."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from os import PathLike
from typing import Any, NamedTuple

from playmat.bots import HUMAN, fill_seats, is_program, strongest_bot
from playmat.errors import InputError, PlaymatError, SeatError, quoted
from playmat.extensions import find_game
from playmat.inputs import checked_count
from playmat.kernel import Bot, Game, GameSpec, Result, Setup, Shuffler, state_of
from playmat.lab.neglect import GAMES_WATCHED, Usage, WatchedGame, WatchedRecordedGame, usage_in
from playmat.logs import RecordedGame
from playmat.positions import game_of, with_position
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

BUDGET = 120_000
"""A minute on two cores, in the milliseconds of ``Run.cost``."""

RULE_FAILED = "rule-failed"
_COSTS = {"random": 6, "greedy": 6, "search": 2_000, "expert:deep": 2_000}
_USUAL_COST = 120
_SHORT_SEED_DIGITS = 20

Seat = str | Bot[Any]


class Outcome(NamedTuple):
    """One game. If it has no result, ``fault`` says what stopped it, and ``code`` is its kind."""

    number: int
    moves: int = 0
    result: Result | None = None
    fault: str = ""
    code: str = ""
    log: str = ""
    starter: int = 1
    """The seat that made the first move."""
    acted: Mapping[str, int] = {}
    """How often each house rule acted."""
    culprit: int = 0
    """The seat that failed, if one did."""
    usage: Usage | None = None


@dataclass(frozen=True)
class Run:
    """A game, its rules and its bots, all checked. Its games are numbered from 1."""

    setup: Setup
    seats: tuple[Seat, ...]
    seed: int
    move_timeout: float
    keeps_logs: bool
    shifts: tuple[int, ...]
    """How far round the table the bots move in turn, so that none keeps a good seat."""
    is_watched: bool = False
    """Whether its first games report their ``usage``."""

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
        return has_rivals(self.setup) and len(set(self.bots)) == 1

    @property
    def is_secret(self) -> bool:
        """Whether the seed is too long to search for, and must be kept from the seats."""
        return len(str(abs(self.seed))) > _SHORT_SEED_DIGITS

    @property
    def cost(self) -> int:
        """The nominal milliseconds of one game, which its slowest bot decides.

        Timing the bots would make the number of games, and so the figures, depend on the machine.
        """
        bots = map(seat_label, self.seats)
        return max(_COSTS.get(bot, _COSTS.get(bot.partition(":")[0], _USUAL_COST)) for bot in bots)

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
        return self.shifts[(number - 1) % len(self.shifts)]

    def seating(self, number: int) -> tuple[Seat, ...]:
        shift = self.shift(number)
        return self.seats[-shift:] + self.seats[:-shift]

    def play(self, number: int) -> Outcome:
        seats, seed = self.seating(number), self.seed_of(number)
        labels = [seat_label(seat) for seat in seats]
        is_recorded = self.keeps_logs or any(map(is_program, labels))
        is_watched = self.is_watched and number <= GAMES_WATCHED

        def start(setup: Setup) -> Game:
            if is_recorded:
                return (WatchedRecordedGame if is_watched else RecordedGame)(setup, seed, labels)
            return (WatchedGame if is_watched else Game)(setup, setup.deal(Shuffler(seed)))

        seated = partial(Lineup, seats=seats, move_timeout=self.move_timeout)
        game, rules = None, self.setup.house_rules
        try:
            game = start(self.setup)
            starter = game.seat or 1
            with seated(game) as lineup:
                lineup.advance()
            acted = rules.acted(state_of(game)) if rules else {}
            outcome = Outcome(number, result=game.result, starter=starter, acted=acted)
            if isinstance(game, WatchedGame):
                usage = usage_in(game, number, lambda setup: seated(start(setup)))
                outcome = outcome._replace(usage=usage)
        except (Exception, SystemExit) as error:
            fault, code = _fault(error)
            culprit = error.seat if isinstance(error, SeatError) and code == error.code else 0
            outcome = Outcome(number, fault=fault, code=code, culprit=culprit)
        if self.keeps_logs and isinstance(game, RecordedGame):
            outcome = outcome._replace(log="".join(json.dumps(r) + "\n" for r in game.records))
        return outcome._replace(moves=game.moves if game else 0)


def has_rivals(setup: Setup) -> bool:
    """Whether sides play against each other. A team with a traitor in it is still one side."""
    return len(setup.teams) > 1


def _shifts(setup: Setup) -> tuple[int, ...]:
    """Every move round the table that keeps partners together, where seats can be swapped."""
    if setup.cooperative or setup.position is not None:
        return (0,)
    teams, players = set(map(frozenset, setup.teams)), setup.players

    def moved(shift: int) -> set[frozenset[int]]:
        return {frozenset((seat - 1 + shift) % players + 1 for seat in team) for team in teams}

    return tuple(n for n in range(players) if moved(n) == teams)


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
    position: Mapping[str, Any] | None = None
    """Where every game starts, if not from a deal."""
    position_file: str = ""

    @classmethod
    def of(
        cls,
        game: str | GameSpec | None,
        players: int | None = None,
        seats: Seats | None = None,
        variant: Variants = None,
        options: Mapping[str, Any] | None = None,
        seed: int | None = None,
        move_timeout: float = MOVE_TIMEOUT,
        position: Mapping[str, Any] | None = None,
        *,
        overrides: Sequence[Override] = (),
        position_file: str = "",
    ) -> "RunSpec":
        if position is not None and (printed := game_of(position)):
            game, players = game or printed.game, printed.players if players is None else players
        if game is None:
            raise InputError("name a game, or give a position that names one", code="usage")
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
            position,
            position_file,
        )

    def seeded_for(self, seats: Iterable[Seat]) -> "RunSpec":
        """A copy whose new seed is too long to search for, if a program is among ``seats``."""
        if self.seed_is_new and any(is_program(seat_label(seat)) for seat in seats):
            return replace(self, seed=seed_or_new(None), seed_is_new=False)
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
        variants, options = self.variants, self.options
        if self.position is not None and not variants and (printed := game_of(self.position)):
            variants, options = tuple(printed.variants), {**printed.options, **(options or {})}
        setup = resolve(self.spec, self.players, variants, options, self.overrides)
        if self.players is None and len(self.seats) > setup.players:
            setup = resolve(self.spec, len(self.seats), variants, options, self.overrides)
        if self.position is not None:
            return with_position(setup, self.position, self.position_file)
        return setup

    def run(self, *, keeps_logs: bool = False) -> Run:
        setup = self.setup()
        seats = fill_seats(self.seats or [strongest_bot(setup)], setup.players)
        # Seating one game finds a wrong name or timeout before any work is handed out.
        if Lineup(Game(setup, setup.deal(Shuffler(0))), seats, self.move_timeout).humans:
            message = f"only bots and exec: programs can sit here, not {HUMAN}"
            raise InputError(message, code="bad-seats")
        return Run(setup, tuple(seats), self.seed, self.move_timeout, keeps_logs, _shifts(setup))


def mixes_default_bots(runs: Iterable[Run]) -> bool:
    """Whether only some of the rules have a trained bot, whose skill would pass for their doing."""
    return len({run.seats[0] for run in runs}) > 1


def option_name(key: str) -> str:
    return re.sub(r"[-_\s]+", "_", key.strip().lower())


def check_games(games: int) -> int:
    return checked_count("the number of games", games, MOST_GAMES)


def _run_seed(seed: int | None) -> int:
    """A new seed is short, so that its games' seeds survive any JSON reader's rounding."""
    if seed is None:
        return seed_or_new(None) % 1_000_000
    seed = seed_or_new(seed)
    if _SHORT_SEED_DIGITS < len(str(abs(seed))) < SECRET_SEED_DIGITS:
        limit = f"at most {_SHORT_SEED_DIGITS} digits, or {SECRET_SEED_DIGITS} or more if secret"
        raise InputError(f"the seed of a run has {limit}, not {seed}")
    return seed
