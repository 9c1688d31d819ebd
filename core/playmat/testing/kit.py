"""Running every check on some games, and keeping the failure that is shortest to reproduce."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from playmat.inputs import checked_count
from playmat.kernel import CUT_OFF, ONLOOKER, Setup, state_of
from playmat.logs import RecordedGame, history_of
from playmat.session import run, seed_or_new
from playmat.testing import decks, leaks, positions, repeats
from playmat.testing.game_under_test import FaultError, GameUnderTest, checking, with_seat_to_move
from playmat.testing.playing import play
from playmat.variants import Stack, set_up

GAMES = 10
MOST_GAMES = 100_000
HASH_SEED_SKIPPED = "another hash seed was not tried, since a new process cannot import the game"

RANDOM_MOVE_RATES = (0.0, 1.0, 0.1, 0.4)
_REPEATED_IN_SUBPROCESS = 3
_WRONG_TEXTS = 10
_PROBES_PER_KIND = 2
_ROUND_TRIPS = 3


class Failure(NamedTuple):
    check: str
    message: str
    seed: int
    script: str
    """Plays up to the position where the check fails. Empty if the deal itself does."""

    def __str__(self) -> str:
        if not self.script:
            return f"{self.check}: {self.message}\nThis happens in the deal, with seed {self.seed}."
        how = "To get there, save these lines and play them as a script"
        return f"{self.check}: {self.message}\n{how}\n\n{self.script.rstrip()}"


@dataclass
class Report:
    """What the checks found at one player count."""

    players: int
    games: int = 0
    moves: int = 0
    probed: int = 0
    """How many positions had every check, and not just the cheap ones."""
    hash_seed_tried: bool = False
    failure: Failure | None = None

    def fail(self, tested: GameUnderTest, fault: FaultError, *settings: str) -> None:
        """Keep the shortest failure of the first check that failed; others may follow from it."""
        new = Failure(fault.check, str(fault), tested.seed, tested.script(*settings))
        old = self.failure
        if old is None or (new.check == old.check and len(new.script) < len(old.script)):
            self.failure = new


def run_checks(stack: Stack, players: int | None, games: int, seed: int) -> list[Report]:
    """A report for one player count, or else for each that the variant allows."""
    games, seed = checked_count("the number of games", games, MOST_GAMES), seed_or_new(seed)
    counts = stack.counts if players is None and stack.counts else [players]
    return check_setups([set_up(stack, count) for count in counts], range(seed, seed + games))


def check_setups(setups: Iterable[Setup], seeds: range) -> list[Report]:
    """A report for each setup, from one game for each seed."""
    reports, passed = [], []
    for setup in setups:
        reports.append(report := Report(setup.players))
        passed += [(report, tested) for tested in _check_seeds(setup, seeds, report)]
    if passed and (faults := repeats.repeat_in_subprocess([tested for _, tested in passed])):
        for (report, tested), fault in zip(passed, faults, strict=True):
            report.hash_seed_tried = True
            if fault is not None:
                report.fail(tested, fault)
    return reports


def _check_seeds(setup: Setup, seeds: range, report: Report) -> list[GameUnderTest]:
    """Check one game for each seed. Returns a few that passed."""
    passed: list[GameUnderTest] = []
    seen: Counter[object] = Counter()
    for seed in seeds:
        tested, rng = GameUnderTest(setup, seed), Random(f"{seed}/{setup.players}")
        random_rate = RANDOM_MOVE_RATES[(seed + setup.players) % len(RANDOM_MOVE_RATES)]
        report.games += 1
        try:
            game = play(tested, random_rate, rng)
            report.moves += game.moves
            with checking("determinism"):
                repeats.check_repeat(tested)
                report.probed += _probe_some(tested, seen, rng)
            with checking("samples"):
                if seed == seeds[0]:
                    decks.check_separate_decks(tested)
            with checking("replay"):
                repeats.check_log(game)
            with checking("positions"):
                chosen = rng.choices(range(len(tested.steps) + 1), k=_ROUND_TRIPS)
                for step, then in enumerate(tested.walk()):
                    if step in chosen:
                        repeats.check_round_trip(then, rng)
        except FaultError as fault:
            if tested.reached >= setup.move_cap:  # Each such game is slow, and none is shorter.
                _fail_endless(tested, fault, report)
                break
            report.fail(tested, fault)
        else:
            passed = [*passed, tested][:_REPEATED_IN_SUBPROCESS]
    return passed


def _fail_endless(tested: GameUnderTest, fault: FaultError, report: Report) -> None:
    """If random bots never finish either, one line of script replaces thousands of moves."""
    game = tested.deal()
    result = run(game, "random")
    if result is not None and result.ending == CUT_OFF:
        report.fail(tested, fault, "seats: random")
    else:
        tested.reached = len(tested.steps)
        report.fail(tested, fault)


def _probe_some(tested: GameUnderTest, seen: Counter[object], rng: Random) -> int:
    """Run every check on each position of a rare kind, and on fewer others as the game goes on."""
    texts = {text for note in tested.notes for text in note["the legal moves"]}
    texts |= {*tested.setup.notation.moves, "?", "0", "no such move"}
    choices, probed = sorted(texts), 0
    for game in tested.walk():
        seen[kind := _kind_of_position(game)] += 1
        is_new = seen[kind] <= _PROBES_PER_KIND
        if is_new or rng.random() < 4 / (10 + tested.reached):
            viewers = list(state_of(game).seats) if is_new else _mover_and_another(game, rng)
            _probe(game, viewers, positions.at_most(choices, _WRONG_TEXTS, rng), rng)
            probed += 1
    return probed


def _kind_of_position(game: RecordedGame) -> object:
    events, state = history_of(game).frames[-1].events, state_of(game)
    return (
        frozenset((event.kind, event.masked in (None, event.details)) for event in events),
        any(zone.is_remembered for zone in state.kernel.zones),
        game.seat == state.active,
        game.seat is None,
        len(game.seats_to_move),
    )


def _mover_and_another(game: RecordedGame, rng: Random) -> list[int]:
    seats = state_of(game).seats
    other = rng.choice([seat for seat in seats if seat != game.seat] or seats)
    return sorted({other, game.seat or other})


def _probe(game: RecordedGame, viewers: list[int], texts: list[str], rng: Random) -> None:
    with checking("copies"):
        positions.check_copies(game, rng)
    with checking("telling"):
        for viewer in (None, ONLOOKER, *viewers):
            positions.check_telling(game, viewer)
    with checking("samples"):
        for seat in viewers:
            positions.check_samples(game, seat, rng)
    with checking("moves"):
        for seat in game.seats_to_move or [state_of(game).seat]:
            positions.check_moves(with_seat_to_move(game, seat), texts, rng)
    with checking("secrets"):
        for seat in viewers:
            leaks.check_answers(game, seat, texts, rng)
            leaks.check_last_step(game, seat, rng)
            leaks.check_masked_moves(game, seat, rng)
