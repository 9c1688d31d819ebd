"""Playing on this machine: in this process at first, and on every core if the run lasts."""

import os
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from playmat.errors import InputError
from playmat.inputs import as_int
from playmat.lab.executors.base import Chunk, Executor, play_chunk
from playmat.lab.executors.packing import pack
from playmat.lab.runs import Run

if TYPE_CHECKING:
    from playmat.lab.executors.pool import Pool

MOST_JOBS = 61 if sys.platform == "win32" else 512  # Windows can wait for no more processes.
_SECONDS_ALONE = 0.2


class Cores(Executor):
    def __init__(self, jobs: int | None) -> None:
        count = min(_usable_cores(), MOST_JOBS) if jobs is None else as_int(jobs)
        if count is None or not 1 <= count <= MOST_JOBS:
            raise InputError(f"the number of jobs runs from 1 to {MOST_JOBS}, not {jobs!r:.40}")
        self._jobs = count
        self._pool: Pool | None = None
        self._seconds = 0.0

    def close(self) -> None:
        if self._pool is not None:
            self._pool.close()

    def _prepare(self, runs: Sequence[Run]) -> None:
        self._runs = runs
        self._packed = b""
        if self._jobs > 1:  # Even if no pool starts, so that such a bot fails in every run alike.
            pack([run.seats for run in runs])

    def _window(self) -> int:
        return 1 if self._pool is None else 4 * self._jobs

    def _send(self, numbers: range) -> Callable[[], Chunk]:
        if self._jobs == 1 or self._seconds < _SECONDS_ALONE:
            return partial(self._play_here, numbers)
        from playmat.lab.executors.pool import NoWorkersError, Pool

        try:
            self._pool = self._pool or Pool(self._jobs)
            self._packed = self._packed or self._pool.pack(self._runs)
        except NoWorkersError as error:
            warnings.warn(f"playing on one core, since {error}", RuntimeWarning, stacklevel=1)
            self._jobs = 1
            return partial(self._play_here, numbers)
        return self._pool.send(self._packed, numbers)

    def _play_here(self, numbers: range) -> Chunk:
        chunk = play_chunk(self._runs, numbers)
        self._seconds += chunk.seconds
        return chunk


def _usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
