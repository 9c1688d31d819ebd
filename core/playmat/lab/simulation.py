"""Playing many games between bots, and summarizing the results."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from playmat.errors import InputError
from playmat.files import already_exists
from playmat.kernel import GameSpec
from playmat.lab.executors import Executor, make_executor
from playmat.lab.results import Simulation
from playmat.lab.runs import Outcome, Run, RunSpec, check_games
from playmat.lab.tally import Tally
from playmat.session import MOVE_TIMEOUT, Seats
from playmat.variants import Variants

GAMES = 1_000


def simulate(
    game: str | GameSpec,
    players: int | None = None,
    *,
    seats: Seats | None = None,
    games: int = GAMES,
    seed: int | None = None,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    logs: str | PathLike[str] | None = None,
    force: bool = False,
    move_timeout: float = MOVE_TIMEOUT,
    progress: Callable[[Simulation], object] | None = None,
) -> Simulation:
    """Play many games between bots, on every core or on the Dask scheduler at ``cluster``.

    ``progress`` is given the figures so far, a few times a second. A game in which a bot fails
    raises nothing: it is counted in ``failed``.
    """
    check_games(games)
    run_spec = RunSpec.of(
        game, players, seats, variant, options=options, seed=seed, move_timeout=move_timeout
    )
    run = run_spec.run(keeps_logs=logs is not None)
    folder = None if logs is None else LogFolder(Path(logs), run, games, force=force)
    with make_executor(jobs, cluster) as executor:
        return measure(run, games, executor, folder, progress)


class LogFolder:
    """Where the games of one run are kept. Only the parent process writes to it."""

    def __init__(self, folder: Path, run: Run, games: int, *, force: bool) -> None:
        self._folder = folder
        self._prefix = f"{run.setup.spec.name}-{run.seed}-"
        self._digits = len(str(games))
        with self._writing():
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            taken = not force and any(folder.glob(f"{self._prefix}*.jsonl"))
        if taken:
            raise already_exists(folder, "choose another folder", "a log with this seed")

    def keep(self, outcome: Outcome) -> Path:
        path = self._folder / f"{self._prefix}{outcome.number:0{self._digits}}.jsonl"
        with self._writing():
            path.write_bytes(outcome.log.encode())
        return path

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = "it is a file" if self._folder.is_file() else error.strerror
            message = f"cannot keep logs in this folder: {cause}"
            raise InputError(message, code="bad-file", place=str(self._folder)) from None


def measure(
    run: Run,
    games: int,
    executor: Executor,
    folder: LogFolder | None,
    progress: Callable[[Simulation], object] | None,
) -> Simulation:
    tally = Tally(run)
    for deals in executor.play([run], games):
        for (outcome,) in deals:
            if not tally.all_failed:
                tally.add(outcome, folder.keep(outcome) if folder and outcome.log else None)
        if progress is not None:
            progress(tally.summary())
        if tally.all_failed:
            break
    return tally.summary()
