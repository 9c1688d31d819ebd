"""The progress bar, which only a terminal sees, and the notice that a run will be long."""

import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Timer
from typing import TypeVar

from playmat.bots import strongest_bot
from playmat.lab import Job, Run, RunSpec
from playmat.workers import open_workers
from playmat_cli.output import command_line, console, warn
from playmat_cli.reports.single_games import rule_flags

T = TypeVar("T")

SECONDS_TO_JUDGE = 2.0
LONG_SECONDS = 120.0


def run_job(job: Job[T], unit: str, run_spec: RunSpec, jobs: int | None, cluster: str | None) -> T:
    """Run it under a progress bar. A long job says how long it will take, even to a pipe."""
    total, is_exact = job.expected, job.precision is None
    advice, has_told = _training_advice(job.runs, run_spec), False

    def tell(how: str, seconds: float) -> None:
        nonlocal advice
        if seconds >= LONG_SECONDS:
            what = f"{total:,} {unit}" if is_exact else "Reaching this precision"
            start = "\n" if sys.stderr and sys.stderr.isatty() else ""  # Below the bar.
            warn(f"{start}{what} will take {how} {_duration(seconds)}.{advice}")
            advice = ""

    def advance() -> None:
        nonlocal has_told
        first_game.cancel()
        if not has_told and workers.seconds_worked >= SECONDS_TO_JUDGE:
            has_told = True
            tell("about", workers.seconds_worked / job.played * total / workers.size)
        show(job.played)

    with (
        warnings.catch_warnings(),
        open_workers(jobs, cluster) as workers,
        progress_bar(total if is_exact else None, unit) as show,
    ):
        warnings.showwarning = lambda message, *_: warn(f"warning: {message}")
        # While the first game lasts, only the least that the job can take is known.
        waited = 2 * SECONDS_TO_JUDGE
        first_game = Timer(waited, tell, ("over", waited * total / workers.size))
        first_game.start()
        try:
            return job.run(workers, advance)
        finally:
            first_game.cancel()


def _training_advice(runs: Sequence[Run], run_spec: RunSpec) -> str:
    for run in runs:
        if strongest_bot(run.setup) == "search" and "search" in run.seats:
            game, players = run.setup.spec.name, run.setup.players
            command = command_line("train", game, "--players", players, *rule_flags(run_spec))
            why = "This game has no expert, and search is slow. To train a quick bot in minutes:"
            return f"\n{why}\n  {command}"
    return ""


def _duration(seconds: float) -> str:
    if seconds < 120 * 60:
        return f"{seconds / 60:.0f} minutes"
    return f"{seconds / 3600:.0f} hours" if seconds < 48 * 3600 else f"{seconds / 86400:,.0f} days"


@contextmanager
def progress_bar(total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
    """Yield the function that takes the number done so far. The total may not be known."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.progress import BarColumn, Progress, ProgressColumn, TextColumn, TimeRemainingColumn

    columns: list[ProgressColumn] = [BarColumn(bar_width=24)]
    if total is None:
        columns.append(TextColumn(f"{{task.completed:,}} {unit} so far"))
    else:
        columns.append(TextColumn(f"{{task.completed:,}} of {total:,} {unit}"))
        columns += [TimeRemainingColumn(compact=True), TextColumn("left")]
    with Progress(
        *columns,
        console=console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task(unit, total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)
