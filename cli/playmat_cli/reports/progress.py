"""The progress bar, which only a terminal sees."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playmat_cli.output import console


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
    # A thread to refresh it would be unsafe, since the workers may be forked from this process.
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
