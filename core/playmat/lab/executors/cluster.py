"""Playing on a Dask cluster, which hands a lost worker's chunks to the others."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module

from playmat.errors import InputError, PlaymatError, located, quoted
from playmat.extras import require_extra
from playmat.lab.executors.base import Chunk, Executor, pack, play_packed
from playmat.lab.runs import Run

SECONDS_TO_CONNECT = 5.0
SECONDS_TO_JOIN = 5.0
SECONDS_WITHOUT_WORKERS = 30.0
_SECONDS_BETWEEN_COUNTS = 1.0


class Cluster(Executor):
    def __init__(self, address: str) -> None:
        require_extra("cluster", "distributed", "playing on a cluster")
        if not address.strip():
            raise InputError("a cluster's address is its scheduler's, as in tcp://HOST:8786")
        self._address = quoted(address)
        dask = import_module("distributed")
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
        # Unlike pickle, this can send a bot that a script or a notebook defines.
        self._packed = pack(runs, import_module("cloudpickle").Pickler)

    def _window(self) -> int:
        return 4 * max(1, self._threads)

    def _send(self, numbers: range) -> Callable[[], Chunk]:
        with self._translating_errors():
            return partial(self._collect, self._executor.submit(play_packed, self._packed, numbers))

    def _collect(self, future: "Future[Chunk]") -> Chunk:
        """Workers come and go, and Dask would wait for ever if none came back."""
        while True:
            due = time.monotonic() - self._counted >= _SECONDS_BETWEEN_COUNTS
            if due and not self._count_threads(SECONDS_WITHOUT_WORKERS):
                message = f"the scheduler at {self._address} has lost all its workers"
                raise PlaymatError(message, code="cluster-failed")
            if wait([future], _SECONDS_BETWEEN_COUNTS).done:
                with self._translating_errors():
                    return future.result()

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
