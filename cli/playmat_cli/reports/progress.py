"""The progress bar, which only a terminal sees, and the notice that a run will be long."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Timer

from playmat.bots import strongest_bot
from playmat.lab import Run, RunSpec
from playmat.workers import Workers
from playmat_cli.output import command_line, console, warn
from playmat_cli.reports.single_games import rule_flags

SECONDS_TO_JUDGE = 2.0
LONG_SECONDS = 120.0


@contextmanager
def progress_of_games(
    total: int,
    unit: str,
    workers: Workers,
    runs: Sequence[Run],
    run_spec: RunSpec,
    *,
    exact: bool = True,
) -> Iterator[Callable[[int], None]]:
    """As ``progress_bar``. A long run also says how long it will take, with or without a terminal.

    If the ``total`` is not ``exact``, it is only what the run is expected to play.
    """
    advice, has_told = _training_advice(runs, run_spec), False

    def tell(how: str, seconds: float) -> None:
        nonlocal advice
        if seconds >= LONG_SECONDS:
            what = f"{total:,} {unit}" if exact else "Reaching this precision"
            start = "\n" if sys.stderr and sys.stderr.isatty() else ""  # Below the bar.
            warn(f"{start}{what} will take {how} {_duration(seconds)}.{advice}")
            advice = ""

    def advance(done: int) -> None:
        nonlocal has_told
        if done:
            first_game.cancel()
        if done and not has_told and workers.seconds_worked >= SECONDS_TO_JUDGE:
            has_told = True
            tell("about", workers.seconds_worked / done * total / workers.size)
        show(done)

    # While the first game lasts, only the least that the run can take is known.
    waited = 2 * SECONDS_TO_JUDGE
    first_game = Timer(waited, tell, ("over", waited * total / workers.size))
    with progress_bar(total if exact else None, unit) as show:
        first_game.start()
        try:
            yield advance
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
