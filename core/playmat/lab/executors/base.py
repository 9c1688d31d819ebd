"""Handing out numbered games in chunks, and taking them back in order."""

import io
import pickle
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple, Self

from playmat.errors import InputError
from playmat.extensions import find_game, games
from playmat.kernel import GameSpec
from playmat.lab.runs import Outcome, Run

# Long enough to hide the cost of sending a chunk, short enough for progress and Ctrl-C.
_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 1_000

Deal = tuple[Outcome, ...]
"""The games of one number: one for each run."""


class Chunk(NamedTuple):
    deals: list[Deal]
    seconds: float


class Executor(ABC):
    """Somewhere to play games. Leaving the context stops whatever is still being played."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def play(self, runs: Sequence[Run], games: int) -> Iterator[list[Deal]]:
        """Games 1 to ``games`` of each run, in order. Timing affects only chunk sizes."""
        self._prepare(runs)
        waiting: deque[Callable[[], Chunk]] = deque()
        sent, size = 0, 1
        while waiting or sent < games:
            while sent < games and len(waiting) < self._window():
                # Chunks shrink towards the end, so that all workers finish together.
                count = min(size, ceil((games - sent) / self._window()))
                waiting.append(self._send(range(sent + 1, sent + count + 1)))
                sent += count
            deals, seconds = waiting.popleft()()
            fitting = ceil(len(deals) * _CHUNK_SECONDS / max(seconds, 1e-6))
            size = min(fitting, 4 * len(deals), _LARGEST_CHUNK)
            yield deals

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _prepare(self, runs: Sequence[Run]) -> None:
        """Get ready to play these runs."""

    @abstractmethod
    def _window(self) -> int:
        """How many chunks may be pending at once."""

    @abstractmethod
    def _send(self, numbers: range) -> Callable[[], Chunk]:
        """Hand out a chunk, and return the function that waits for it."""


def play_chunk(runs: Sequence[Run], numbers: range) -> Chunk:
    began = time.perf_counter()
    deals = [tuple(run.play(number) for run in runs) for number in numbers]
    return Chunk(deals, time.perf_counter() - began)


def play_packed(packed: bytes, numbers: range) -> Chunk:
    """Play a chunk of pickled runs, in a worker process."""
    return play_chunk(_unpack(packed), numbers)


def pack(runs: Sequence[Run], pickler: Any = pickle.Pickler) -> bytes:
    """Pickle runs for another process, which finds an installed game by its name."""

    class Packer(pickler):  # type: ignore[misc]
        def persistent_id(self, thing: object) -> str | None:
            if isinstance(thing, GameSpec) and games().get(thing.name) is thing:
                return thing.name
            return None

    packed = io.BytesIO()
    try:
        Packer(packed).dump(runs)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        message = f"the game and its bots cannot be sent to other processes ({error}); "
        raise InputError(message + "define them at the top of a module, or use one job") from error
    return packed.getvalue()


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, name: str) -> GameSpec:
        return find_game(name)


@lru_cache(maxsize=4)
def _unpack(packed: bytes) -> Sequence[Run]:
    runs: Sequence[Run] = _Unpacker(io.BytesIO(packed)).load()
    return runs
