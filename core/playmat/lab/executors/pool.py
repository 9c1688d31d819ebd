"""A pool of processes that stops at once when told, and never outlives its parent."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import wait
from threading import Event, Lock, Thread
from typing import Any

from playmat.errors import PlaymatError
from playmat.lab.executors.base import Chunk, play_packed


class Pool:
    def __init__(self, jobs: int) -> None:
        self._stop_reader, self._stop_writer = multiprocessing.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(
            jobs, initializer=_start, initargs=(self._stop_reader,)
        )

    def send(self, packed: bytes, numbers: range) -> Callable[[], Chunk]:
        with _reporting_dead_workers(), _blocking_sigint():
            return partial(_collect, self._executor.submit(_play, packed, numbers))

    def close(self) -> None:
        with self._stop_reader, self._stop_writer:
            self._stop_writer.send(
                "stop"
            )  # No worker takes it from the pipe, so all of them see it.
            self._executor.shutdown(cancel_futures=True)


def _collect(future: "Future[Chunk]") -> Chunk:
    with _reporting_dead_workers():
        return future.result()


@contextmanager
def _reporting_dead_workers() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        message = "a worker process died: it was killed, ran out of memory or could not start. "
        raise PlaymatError(message + "One job needs no workers.", code="worker-died") from error


@contextmanager
def _blocking_sigint() -> Iterator[None]:
    """A worker that is started meanwhile does not get Ctrl-C until its handler is installed."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


# The rest runs in a worker. It leaves a game by an exception, so that exec: seats are closed.
_stopped = Event()
_playing = Lock()


def _start(stop_reader: Any) -> None:
    terminated, terminate = multiprocessing.Pipe(duplex=False)
    signal.signal(signal.SIGINT, _interrupt)
    signal.signal(signal.SIGTERM, lambda *_: terminate.send("end"))
    Thread(target=_watch, args=(stop_reader, terminated), daemon=True).start()
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, _ignore)  # The parent gets it too, and stops the pool.
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def _play(packed: bytes, numbers: range) -> Chunk:
    with _playing:
        return Chunk([], 0.0) if _stopped.is_set() else play_packed(packed, numbers)


def _watch(stop_reader: Any, terminated: Any) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([stop_reader, terminated, parent.sentinel])
    _stopped.set()
    os.kill(os.getpid(), signal.SIGINT)
    wait([terminated, parent.sentinel])
    with _playing:
        os._exit(1)


def _interrupt(*_: object) -> None:
    """A terminal's Ctrl-C reaches the workers too, but it is for the parent to stop them."""
    if _stopped.is_set() and _playing.locked():
        signal.signal(signal.SIGINT, _ignore)
        raise KeyboardInterrupt


def _ignore(*_: object) -> None:
    """With ``SIG_IGN``, Python would complain of a signal that was already on its way."""
