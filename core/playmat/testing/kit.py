"""Running every check on some games, and keeping the failure that is shortest to reproduce."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from playmat.errors import InputError
from playmat.kernel.result import CUT_OFF
from playmat.kernel.spec import Setup
from playmat.records.recorded import RecordedGame
from playmat.seats.lineup import run
from playmat.start import seed_or_new
from playmat.testing import leaks, positions, repeats
from playmat.testing.playing import play
from playmat.testing.specimen import FaultError, Specimen, checking
from playmat.variants.resolve import set_up
from playmat.variants.stack import Stack

GAMES = 10
MOST_GAMES = 100_000
HASH_SEED_SKIPPED = "another hash seed was not tried, since a new process cannot import the game"

_WHIMS = (0.0, 1.0, 0.1, 0.4)
_REPEATED_ELSEWHERE = 3
_WRONG_TEXTS = 10
_NEW_UNTIL_MET = 2


class Failure(NamedTuple):
    check: str
    message: str
    seed: int
    script: str
    """Plays up to the position where the check fails. Empty if the deal itself does."""

    def __str__(self) -> str:
        if not self.script:
            return f"{self.check}: {self.message}\nThis happens in the deal, with seed {self.seed}."
        how = "To get there, save these lines and run playmat play --script FILE"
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

    def fail(self, specimen: Specimen, fault: FaultError, *settings: str) -> None:
        """Keep to the first check that failed, since others may only follow from it."""
        new = Failure(fault.check, str(fault), specimen.seed, specimen.script(*settings))
        old = self.failure
        if old is None or (new.check == old.check and len(new.script) < len(old.script)):
            self.failure = new


def examine(stack: Stack, players: int | None, games: int, seed: int) -> list[Report]:
    """A report for one player count, or else for each that the variant allows."""
    if type(games) is not int or not 1 <= games <= MOST_GAMES:
        raise InputError(f"the number of games runs from 1 to {MOST_GAMES:,}, not {games!r:.40}")
    seed = seed_or_new(seed)
    counts = stack.counts if players is None and stack.counts else [players]
    setups = [set_up(stack, count) for count in counts]
    reports, passed = [], []
    for setup in setups:
        reports.append(report := Report(setup.players))
        passed += [
            (report, specimen) for specimen in _try(setup, range(seed, seed + games), report)
        ]
    if passed and (faults := repeats.repeat_elsewhere([specimen for _, specimen in passed])):
        for (report, specimen), fault in zip(passed, faults, strict=True):
            report.hash_seed_tried = True
            if fault is not None:
                report.fail(specimen, fault)
    return reports


def _try(setup: Setup, seeds: range, report: Report) -> list[Specimen]:
    """Check one game for each seed. Returns a few that passed."""
    passed: list[Specimen] = []
    met: Counter[object] = Counter()
    for seed in seeds:
        specimen, rng = Specimen(setup, seed), Random(f"{seed}/{setup.players}")
        report.games += 1
        try:
            game = play(specimen, _WHIMS[(seed + setup.players) % len(_WHIMS)], rng)
            report.moves += game.moves
            with checking("determinism"):
                repeats.check_repeat(specimen)
                report.probed += _probe_some(specimen, met, rng)
            with checking("replay"):
                repeats.check_log(game)
        except FaultError as fault:
            if specimen.reached >= setup.move_cap:  # Each such game is slow, and none is shorter.
                _fail_endless(specimen, fault, report)
                break
            report.fail(specimen, fault)
        else:
            passed = [*passed, specimen][:_REPEATED_ELSEWHERE]
    return passed


def _fail_endless(specimen: Specimen, fault: FaultError, report: Report) -> None:
    """If random bots never finish either, one line of script does for thousands."""
    game = specimen.deal()
    result = run(game, "random")
    if result is not None and result.ending == CUT_OFF:
        report.fail(specimen, fault, "seats: random")
    else:
        specimen.reached = len(specimen.steps)
        report.fail(specimen, fault)


def _probe_some(specimen: Specimen, met: Counter[object], rng: Random) -> int:
    """Probe the positions of a kind seldom ``met`` so far, and of the rest, ever fewer."""
    texts = {text for note in specimen.notes for text in note["the legal moves"]}
    texts |= {*specimen.setup.spec.notation.moves, "?", "0", "no such move"}
    choices, probed = sorted(texts), 0
    for game in specimen.walk():
        met[kind := _kind_of_position(game)] += 1
        is_new = met[kind] <= _NEW_UNTIL_MET
        if is_new or rng.random() < 4 / (10 + specimen.reached):
            viewers = list(game._state.seats) if is_new else _mover_and_another(game, rng)
            _probe(game, viewers, positions.some(choices, _WRONG_TEXTS, rng), rng)
            probed += 1
    return probed


def _kind_of_position(game: RecordedGame) -> object:
    events, state = game._frames[-1].events, game._state
    return (
        frozenset((event.kind, event.masked in (None, event.details)) for event in events),
        any(zone._memory for zone in state._zones),
        game.seat == state.active,
        game.seat is None,
    )


def _mover_and_another(game: RecordedGame, rng: Random) -> list[int]:
    seats = game._state.seats
    other = rng.choice([seat for seat in seats if seat != game.seat] or seats)
    return sorted({other, game.seat or other})


def _probe(game: RecordedGame, viewers: list[int], texts: list[str], rng: Random) -> None:
    with checking("copies"):
        positions.check_copies(game, rng)
    with checking("telling"):
        for viewer in (None, *viewers):
            positions.check_telling(game, viewer)
    with checking("samples"):
        for seat in viewers:
            positions.check_samples(game, seat, rng)
    with checking("moves"):
        positions.check_moves(game, texts, rng)
    with checking("secrets"):
        for seat in viewers:
            leaks.check_answers(game, seat, texts, rng)
            leaks.check_last_step(game, seat, rng)
