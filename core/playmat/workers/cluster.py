"""Working on a Dask cluster, which hands a lost worker's tasks to the others."""

import logging
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from playmat.bots import trained_files, with_trained_files
from playmat.errors import InputError, PlaymatError, located, quoted
from playmat.extensions import require_extra
from playmat.workers.base import Answer, Seating, Sender, Task, Workers
from playmat.workers.matching import difference_from, facts_of
from playmat.workers.packing import pack, unpack

SECONDS_TO_CONNECT = 5.0
SECONDS_BEFORE_WARNING = 5.0
SECONDS_WITHOUT_WORKERS = 300.0  # An adaptive cluster asks for machines only once it has tasks.
_SECONDS_BETWEEN_COUNTS = 1.0
_TRIES = 3  # In each, Dask lets four workers die before it gives up.
_TASKS_A_THREAD = 32  # An adaptive cluster grows while each thread has five seconds of work.


class Cluster(Workers):
    def __init__(self, address: str) -> None:
        require_extra("cluster", "distributed", "playing on a cluster")
        if not address.strip():
            raise InputError("a cluster's address is its scheduler's, as in tcp://HOST:8786")
        self._address = quoted(address)
        dask = import_module("distributed")
        self._killed_worker = dask.KilledWorker
        with ExitStack() as opened:
            # Dask logs a traceback for each task that a lost scheduler had. One error is enough.
            opened.enter_context(dask.utils.silence_logging_cmgr(logging.CRITICAL))
            try:
                client = dask.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
            except Exception as error:
                message = f"no Dask scheduler answers at {self._address}: {error}"
                raise InputError(message, code="bad-cluster") from error
            opened.callback(client.close)  # The scheduler drops the tasks of a client that left.
            self._client, self._executor = client, client.get_executor(pure=False)
            self._has_had_workers = self._has_warned = False
            self._count_threads()
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def _window(self) -> int:
        return _TASKS_A_THREAD * self.size

    def _sender(
        self, function: Callable[[Task], Answer], seatings: Sequence[Seating]
    ) -> Sender[Task, Answer]:
        checked = partial(_run_if_same, facts_of(seatings), pack(seatings), pack(function))
        checked = partial(with_trained_files, trained_files(seatings), checked)

        def submit(task: Task) -> Any:
            with self._translating_errors():
                return self._executor.submit(checked, task)

        def collect(future: Future[Answer], task: Task) -> Answer:
            """Dask blames a task for any worker that died with it, so it gets further tries."""
            for tries in range(_TRIES):
                future = submit(task) if tries else future
                self._wait_for(future)
                if future.cancelled() or not isinstance(future.exception(), self._killed_worker):
                    with self._translating_errors():
                        return future.result()
            raise PlaymatError(f"{task!s:.200} kills every worker that gets it", code="worker-died")

        return lambda task: partial(collect, submit(task), task)

    def _wait_for(self, future: Future[Any]) -> None:
        """Workers come and go, and Dask would wait for ever if none came."""
        last_seen = time.monotonic()
        while True:
            now = time.monotonic()
            if now - self._counted >= _SECONDS_BETWEEN_COUNTS:
                if self._count_threads():
                    last_seen = now
                else:
                    self._go_without_workers(now - last_seen)
            if wait([future], _SECONDS_BETWEEN_COUNTS).done:
                return

    def _go_without_workers(self, seconds: float) -> None:
        scheduler = f"the scheduler at {self._address}"
        if seconds >= SECONDS_WITHOUT_WORKERS:
            if self._has_had_workers:
                raise PlaymatError(f"{scheduler} has lost all its workers", code="cluster-failed")
            raise InputError(f"{scheduler} has no workers; start a dask worker", code="bad-cluster")
        if seconds >= SECONDS_BEFORE_WARNING and not self._has_warned:
            self._has_warned = True
            message = f"{scheduler} has no workers; waiting {SECONDS_WITHOUT_WORKERS:g} s for one"
            warnings.warn(message, RuntimeWarning, stacklevel=1)

    def _count_threads(self) -> int:
        with self._translating_errors():
            threads: int = sum(self._client.nthreads().values())
        self.size, self._counted = max(1, threads), time.monotonic()
        self._has_had_workers |= threads > 0
        return threads

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except PlaymatError as error:
            if error.code == "bad-cluster":
                raise
            raise located(error, "on a worker") from None
        except Exception as error:
            message = (
                f"the cluster at {self._address} failed ({type(error).__name__}: {error}). Its "
                "scheduler and workers must stay up, and have this Playmat and its plugins."
            )
            raise PlaymatError(message, code="cluster-failed") from error


def _run_if_same(facts: Mapping[str, str], seatings: bytes, function: bytes, task: object) -> Any:
    """Every task is checked, since a worker may join at any time."""
    if difference := difference_from(facts, seatings):
        worker = f"the worker at {import_module('distributed').get_worker().address}"
        remedy = "Install the same on every machine, and start the workers again."
        raise InputError(f"{worker} {difference}. {remedy}", code="bad-cluster")
    return unpack(function)(task)
