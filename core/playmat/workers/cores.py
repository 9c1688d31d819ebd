"""Working on this machine: in this process at first, and on every core if the work lasts."""

import multiprocessing
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from playmat.errors import PlaymatError
from playmat.inputs import checked_count
from playmat.workers.base import Answer, Seating, Sender, Task, Workers
from playmat.workers.packing import PackingError, pack, unpack
from playmat.workers.pool import MOST_PROCESSES, ProcessPool

# After a tenth of this the workers are started, and they take over as soon as one is ready.
_SECONDS_ALONE = 3.0
_SECONDS_BETWEEN_SIGNALS = 0.2  # On Windows, Ctrl-C does not end a wait.


class Cores(Workers):
    def __init__(self, jobs: int | None) -> None:
        jobs = _usable_cores() if jobs is None else jobs
        self.size = checked_count("the number of jobs", jobs, MOST_PROCESSES)
        self._pool: ProcessPool | None = None
        self._loading: list[Future[None]] = []

    def close(self) -> None:
        if self._pool is not None:
            self._pool.close()

    @property
    def _is_alone(self) -> bool:
        is_ready = any(future.done() for future in self._loading)
        return self.size == 1 or (self.seconds_worked < _SECONDS_ALONE and not is_ready)

    def _window(self) -> int:
        return 1 if self._is_alone else 4 * self.size

    def _sender(
        self, function: Callable[[Task], Answer], seatings: Sequence[Seating]
    ) -> Sender[Task, Answer]:
        packed = cache(partial(pack, function))

        def collect(future: Future[Answer], task: Task) -> Answer:
            while not wait([future], _SECONDS_BETWEEN_SIGNALS).done:
                pass
            with self._handling_faults():
                return future.result()
            return function(task)

        def send(task: Task) -> Callable[[], Answer]:
            with self._handling_faults():
                if not self._pool and self.size > 1 and self.seconds_worked >= _SECONDS_ALONE / 10:
                    self._start(packed())
                if self._pool and not self._is_alone:
                    return partial(collect, self._pool.submit(_run, packed(), task), task)
            return partial(function, task)

        return send

    def _start(self, packed: bytes) -> None:
        if multiprocessing.current_process().daemon:
            raise PackingError("this process is itself a worker; ask for one job")
        try:
            self._pool = ProcessPool(self.size)
        except (OSError, NotImplementedError) as error:  # Some systems have no semaphores.
            raise PackingError(f"no worker can be started here: {error}") from error
        self._loading = [self._pool.submit(_load, packed) for _ in range(self.size)]

    @contextmanager
    def _handling_faults(self) -> Iterator[None]:
        """Work that no worker can take is left to this process."""
        try:
            yield
        except PackingError as error:
            if self.size > 1:
                warnings.warn(f"playing on one core, since {error}", RuntimeWarning, stacklevel=1)
            self.size = 1
        except BrokenExecutor as error:
            message = "a worker process died: it was killed, ran out of memory or could not start. "
            raise PlaymatError(message + "One job needs no workers.", code="worker-died") from error


def _usable_cores() -> int:
    import loky

    return min(int(loky.cpu_count()), MOST_PROCESSES)


def _load(packed: bytes) -> None:
    unpack(packed)


def _run(packed: bytes, task: object) -> Any:
    return unpack(packed)(task)
