"""A pool of processes that stops at once when told, and never outlives its parent."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Any, TypeVar

Answer = TypeVar("Answer")

MOST_PROCESSES = 60 if sys.platform == "win32" else 512  # Windows can wait for no more.
_SECONDS_BETWEEN_CHECKS = 0.2
_SAFE_PATH = "PYTHONSAFEPATH"
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class ProcessPool:
    """Loky's pool. It never runs the main script again, and it starts alike on every system.

    Its processes start with the first task. One that is idle for ``idle_seconds`` ends, and is
    replaced when it is needed. If one dies, every future raises ``BrokenExecutor``.
    """

    def __init__(self, size: int, idle_seconds: float | None = None) -> None:
        import loky

        initargs = os.getpid(), os.environ.get(_SAFE_PATH, "")
        with _starting_processes():
            self._executor = loky.ProcessPoolExecutor(
                size,
                timeout=idle_seconds,
                initializer=_start_worker,
                initargs=initargs,
                env=_ONE_THREAD | {_SAFE_PATH: "1"},
            )

    def submit(self, function: Callable[..., Answer], *arguments: Any) -> Future[Answer]:
        with _starting_processes():
            future: Future[Answer] = self._executor.submit(function, *arguments)
        return future

    def close(self) -> None:
        """Kill the workers, and the programs that they have started."""
        import psutil

        # Loky kills a worker's programs first, and the worker could start another meanwhile.
        for pid in list(self._executor._processes):  # noqa: SLF001
            with suppress(psutil.Error):
                (worker := psutil.Process(pid)).suspend()
                if not worker.children():  # It may be sending an answer, which loky waits for.
                    worker.resume()
        self._executor.shutdown(kill_workers=True)


@contextmanager
def _starting_processes() -> Iterator[None]:
    """A process started meanwhile ignores the terminal, and any module in the current folder."""
    was_safe = os.environ.get(_SAFE_PATH, "")
    os.environ[_SAFE_PATH] = "1"
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
        resource_tracker.ensure_running()  # Starting this unblocks SIGINT, so it comes first.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        _restore_safe_path(was_safe)
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _restore_safe_path(value: str) -> None:
    os.environ[_SAFE_PATH] = value
    if not value:
        del os.environ[_SAFE_PATH]


def _start_worker(parent: int, was_safe: str) -> None:
    _restore_safe_path(was_safe)  # An exec: program may import from beside its script.
    sys.stdout = sys.stderr  # What a plugin prints, even from C, must not spoil a report.
    with suppress(OSError):
        os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets Ctrl-C too, and stops the pool.
    Thread(target=_end_with_parent, args=(parent,), daemon=True).start()


def _end_with_parent(pid: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_SECONDS_BETWEEN_CHECKS)
    for program in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            program.kill()
    os._exit(1)
