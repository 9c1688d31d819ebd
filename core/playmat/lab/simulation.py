"""Playing many games between bots, and summarizing the results."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

from playmat.errors import InputError
from playmat.inputs import already_exists, is_file, user_path, write_file
from playmat.kernel import GameSpec
from playmat.lab.jobs import Job, play_deals
from playmat.lab.precision import games_at_most, games_expected, read_precision
from playmat.lab.results import Simulation
from playmat.lab.runs import Outcome, Run, RunSpec, check_games
from playmat.lab.sweeps import Row, Varied, sweep_rows
from playmat.lab.tally import Tally
from playmat.session import MOVE_TIMEOUT, Seats
from playmat.variants import Variants
from playmat.workers import Workers, open_workers

GAMES = 1_000


class SweepRow(NamedTuple):
    """The ``values`` of the swept keys as they were played, and the figures that they gave."""

    values: dict[str, Any]
    simulation: Simulation

    def to_json(self) -> dict[str, Any]:
        return {"sweep": self.values, **self.simulation.to_json()}


class Measured(NamedTuple):
    row: Row
    simulation: Simulation

    def as_sweep_row(self) -> SweepRow:
        return SweepRow(self.row.played(), self.simulation)


def simulate(
    game: str | GameSpec,
    players: int | None = None,
    *,
    seats: Seats | None = None,
    games: int | None = None,
    seed: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    logs: str | PathLike[str] | None = None,
    force: bool = False,
    move_timeout: float = MOVE_TIMEOUT,
    progress: Callable[[Simulation], object] | None = None,
    precision: float | str | None = None,
    position: Mapping[str, Any] | None = None,
) -> Simulation:
    """Play many games between bots, on every core or on the Dask scheduler at ``cluster``.

    It plays 1,000 ``games`` by default. With a ``precision`` such as 0.01, it stops once every win
    rate is known to within that. ``progress`` is given the figures so far, a few times a second.
    A game in which a bot or a house rule fails raises nothing: it is counted in ``failed``.

    Every game starts from ``position``, if one is given as for ``new_game``. The cards that it does
    not show are dealt afresh for each game, and the bots stay in their seats.
    """
    run_spec = RunSpec.of(game, players, seats, variant, options, seed, move_timeout, position)
    simulator = Simulator(run_spec, (), "", games, precision, logs, force=force)
    with open_workers(jobs, cluster) as workers:
        simulator.run(workers, lambda: progress and progress(simulator.table[0].simulation))
    return simulator.table[0].simulation


def sweep(
    game: str | GameSpec,
    players: int | None = None,
    *,
    vary: Varied,
    seats: Seats | None = None,
    games: int | None = None,
    seed: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    logs: str | PathLike[str] | None = None,
    force: bool = False,
    move_timeout: float = MOVE_TIMEOUT,
    progress: Callable[[SweepRow], object] | None = None,
    precision: float | str | None = None,
    position: Mapping[str, Any] | None = None,
) -> list[SweepRow]:
    """Simulate each combination of the values in ``vary``, all on the same deals.

    ``vary`` is as in ``{"hand_size": range(4, 9)}`` or ``"hand_size=4..8"``. Its keys are options,
    parameters, ``players`` or ``seats``. ``progress`` is given the row that is being played.
    """
    run_spec = RunSpec.of(game, players, seats, variant, options, seed, move_timeout, position)
    simulator = Simulator(run_spec, vary, "vary", games, precision, logs, force=force)
    with open_workers(jobs, cluster) as workers:
        simulator.run(workers, lambda: progress and progress(simulator.table[-1].as_sweep_row()))
    return [measured.as_sweep_row() for measured in simulator.table]


class Simulator(Job[None]):
    """The job of one simulation or sweep."""

    def __init__(
        self,
        run_spec: RunSpec,
        vary: Varied,
        place: str,
        games: int | None,
        precision: float | str | None,
        logs: str | PathLike[str] | None,
        *,
        force: bool,
    ) -> None:
        self.precision = read_precision(precision)
        usual = GAMES if self.precision is None else games_at_most(self.precision)
        self.games = check_games(usual if games is None else games)
        self.rows, errors = sweep_rows(run_spec, vary, place, keeps_logs=logs is not None)
        if errors:
            raise errors[0]
        self.runs = [row.run for row in self.rows]
        self.expected = games_expected(self.games, self.precision) * len(self.rows)
        self.table: list[Measured] = []
        """The rows so far, the last of which may be unfinished."""
        self._folders: dict[int, LogFolder] = {}
        if logs is not None:
            for index, row in enumerate(self.rows):
                folder = user_path(logs) / (f"row-{index + 1}" if row.values else "")
                self._folders[index] = LogFolder(folder, row.run, self.games, force=force)

    def run(self, workers: Workers, progress: Callable[[], object]) -> None:
        for index, row in enumerate(self.rows):
            tally, folder = Tally(row.run, self.precision), self._folders.get(index)
            for deals in play_deals(workers, [row.run], self.games):
                for (outcome,) in deals:
                    if not (tally.all_failed or tally.precise):
                        self.played += 1
                        tally.add(outcome, folder.keep(outcome) if folder and outcome.log else None)
                self.table[index:] = [Measured(row, tally.summary())]
                progress()
                if tally.all_failed or tally.precise:
                    break


class LogFolder:
    """Where the games of one run are kept. Only the parent process writes to it."""

    def __init__(self, folder: Path, run: Run, games: int, *, force: bool) -> None:
        self._folder = folder
        # A program could read a secret seed from a file's name while the run goes on.
        seed = sha256(str(run.seed).encode()).hexdigest()[:8] if run.is_secret else run.seed
        self._prefix = f"{run.setup.spec.name}-{seed}-"
        self._digits = len(str(games))
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            taken = not force and any(folder.glob(f"{self._prefix}*.jsonl"))
        except (OSError, ValueError) as error:
            cause = "it is a file" if is_file(folder) else getattr(error, "strerror", error)
            message = f"cannot keep logs in this folder: {cause}"
            raise InputError(message, code="bad-file", place=str(folder)) from None
        if taken:
            raise already_exists(folder, "choose another folder", "a log with this seed")

    def keep(self, outcome: Outcome) -> Path:
        path = self._folder / f"{self._prefix}{outcome.number:0{self._digits}}.jsonl"
        write_file(path, outcome.log.encode(), "log", force=True)
        return path
