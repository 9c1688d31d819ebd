"""Playing on a Dask cluster, which hands a lost worker's chunks to the others."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module

from playmat.errors import InputError, PlaymatError, located, quoted
from playmat.extensions import require_extra
from playmat.lab.executors.base import Chunk, Executor
from playmat.lab.executors.matching import checked_task
from playmat.lab.runs import Run

SECONDS_TO_CONNECT = 5.0
SECONDS_TO_JOIN = 5.0
SECONDS_WITHOUT_WORKERS = 30.0
_SECONDS_BETWEEN_COUNTS = 1.0
_TRIES_OF_ONE_GAME = 3  # In each, Dask lets four workers die before it gives up.


class Cluster(Executor):
    def __init__(self, address: str) -> None:
        require_extra("cluster", "distributed", "playing on a cluster")
        if not address.strip():
            raise InputError("a cluster's address is its scheduler's, as in tcp://HOST:8786")
        self._address = quoted(address)
        dask = import_module("distributed")
        self._killed_worker = dask.KilledWorker
        with ExitStack() as opened:
            # Dask logs a traceback for each chunk that a lost scheduler had. One error is enough.
            opened.enter_context(dask.utils.silence_logging_cmgr(logging.CRITICAL))
            try:
                client = dask.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
            except Exception as error:
                message = f"no Dask scheduler answers at {self._address}: {error}"
                raise InputError(message, code="bad-cluster") from error
            opened.callback(client.close)  # The scheduler drops the tasks of a client that left.
            self._client, self._executor = client, client.get_executor(pure=False)
            if not self._count_threads(SECONDS_TO_JOIN):
                message = f"the scheduler at {self._address} has no workers; start a dask worker"
                raise InputError(message, code="bad-cluster")
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def _prepare(self, runs: Sequence[Run]) -> None:
        self._runs, self._task = runs, checked_task(runs)

    def _window(self) -> int:
        return 4 * max(1, self._threads)

    def _send(self, numbers: range) -> Callable[[], Chunk]:
        return partial(self._collect, self._submit(numbers), numbers)

    def _submit(self, numbers: range) -> "Future[Chunk | str]":
        with self._translating_errors():
            future: Future[Chunk | str] = self._executor.submit(self._task, numbers)
        return future

    def _collect(self, future: "Future[Chunk | str]", numbers: range) -> Chunk:
        """Dask blames a chunk for any worker that died with it, so try its games alone."""
        if chunk := self._wait_for(future):
            return chunk
        singles = [self._play_alone(number) for number in numbers]
        return Chunk([each.deals[0] for each in singles], sum(each.seconds for each in singles))

    def _play_alone(self, number: int) -> Chunk:
        for _ in range(_TRIES_OF_ONE_GAME):
            if chunk := self._wait_for(self._submit(range(number, number + 1))):
                return chunk
        game = f"game {number}, with the seed {self._runs[0].seed_of(number)},"
        raise PlaymatError(f"{game} kills every worker that plays it", code="worker-died")

    def _wait_for(self, future: "Future[Chunk | str]") -> Chunk | None:
        """A chunk, or None if too many workers died with it.

        Workers come and go, and Dask would wait for ever if none came back.
        """
        while True:
            due = time.monotonic() - self._counted >= _SECONDS_BETWEEN_COUNTS
            if due and not self._count_threads(SECONDS_WITHOUT_WORKERS):
                message = f"the scheduler at {self._address} has lost all its workers"
                raise PlaymatError(message, code="cluster-failed")
            if wait([future], _SECONDS_BETWEEN_COUNTS).done:
                break
        with self._translating_errors():
            try:
                answer = future.result()
            except self._killed_worker:
                return None
        if isinstance(answer, str):
            remedy = "Install the same on every machine, and start the workers again."
            raise InputError(f"{answer}. {remedy}", code="bad-cluster")
        return answer

    def _count_threads(self, timeout: float) -> int:
        deadline = time.monotonic() + timeout
        while True:
            with self._translating_errors():
                self._threads: int = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
            if self._threads or self._counted > deadline:
                return self._threads
            time.sleep(0.1)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except PlaymatError as error:
            raise located(error, "on a worker") from None
        except Exception as error:
            message = (
                f"the cluster at {self._address} failed ({type(error).__name__}: {error}). Its "
                "scheduler and workers must stay up, and have this Playmat and its plugins."
            )
            raise PlaymatError(message, code="cluster-failed") from error
