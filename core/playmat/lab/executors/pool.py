"""A pool of processes that stops at once when told, and never outlives its parent."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import wait
from threading import Event, Lock, Thread
from types import ModuleType
from typing import Any

from playmat.errors import InputError, PlaymatError
from playmat.lab.executors.base import Chunk, play_chunk
from playmat.lab.executors.packing import pack, unpack
from playmat.lab.runs import Run

_SECONDS_BETWEEN_SIGNALS = 0.2  # On Windows, Ctrl-C does not end a wait.


class NoWorkersError(Exception):
    """These games cannot be played in other processes, but this one can play them."""


class Pool:
    def __init__(self, jobs: int) -> None:
        if multiprocessing.current_process().daemon:
            raise NoWorkersError("this process is itself a worker; ask for one job")
        # Asking for the default context would fix it, and the program may yet want to set it.
        chosen = multiprocessing.get_start_method(allow_none=True)
        method = chosen or multiprocessing.get_all_start_methods()[0]
        self._forks = method == "fork"
        self._stop_reader, self._stop_writer = multiprocessing.Pipe(duplex=False)
        try:
            with _blocking("SIGHUP"):  # So that multiprocessing's tracker outlives a hang-up.
                self._executor = ProcessPoolExecutor(
                    jobs, multiprocessing.get_context(method), _start, (self._stop_reader,)
                )
        except (OSError, NotImplementedError) as error:  # Some systems have no semaphores.
            raise NoWorkersError(f"no worker can be started here ({error})") from error

    def pack(self, runs: Sequence[Run]) -> bytes:
        """What a worker could not find by its name is sent whole.

        That is a lambda, and unless the worker is forked, all that the main script defines.
        """
        if self._forks:
            with suppress(InputError):
                return pack(runs)
        try:
            return pack(runs, import_module("cloudpickle").Pickler)
        except (InputError, ImportError) as error:
            raise NoWorkersError(str(error)) from error

    def send(self, packed: bytes, numbers: range) -> Callable[[], Chunk]:
        with _reporting_dead_workers(), _blocking("SIGINT"), self._hiding_main_script():
            return partial(_collect, self._executor.submit(_play, packed, numbers))

    def close(self) -> None:
        with self._stop_reader, self._stop_writer:
            self._stop_writer.send("stop")  # No worker takes it from the pipe, so all see it.
            self._executor.shutdown(cancel_futures=True)

    @contextmanager
    def _hiding_main_script(self) -> Iterator[None]:
        """A worker that is started meanwhile does not run the program's script again."""
        main = sys.modules["__main__"]
        if not self._forks:
            stand_in = ModuleType("__main__")
            vars(stand_in).update(vars(main), __spec__=None, __file__=None)
            sys.modules["__main__"] = stand_in
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _collect(future: "Future[Chunk]") -> Chunk:
    while not futures.wait([future], _SECONDS_BETWEEN_SIGNALS).done:
        pass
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
def _blocking(name: str) -> Iterator[None]:
    """A process that is started meanwhile does not get this signal until it asks for it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.Signals[name]])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


# The rest runs in a worker. It leaves a game by an exception, so that exec: seats are closed.
_stopped = Event()
_playing = Lock()


def _start(stop_reader: Any) -> None:
    sys.stdout = sys.stderr  # What a plugin prints, even from C, must not spoil a report.
    with suppress(OSError):
        os.dup2(2, 1)
    terminated, terminate = multiprocessing.Pipe(duplex=False)
    signal.signal(signal.SIGINT, _interrupt)
    signal.signal(signal.SIGTERM, lambda *_: terminate.send("end"))
    Thread(target=_watch, args=(stop_reader, terminated), daemon=True).start()
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, _ignore)  # The parent gets it too, and stops the pool.
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def _play(packed: bytes, numbers: range) -> Chunk:
    with _playing:
        return Chunk([], 0.0) if _stopped.is_set() else play_chunk(unpack(packed), numbers)


def _watch(stop_reader: Any, terminated: Any) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([stop_reader, terminated, parent.sentinel])
    _stopped.set()
    if sys.platform == "win32":  # There, os.kill ends a process with no clean-up.
        signal.raise_signal(signal.SIGINT)
    else:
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
