"""Handing out numbered games in chunks, and taking them back in order."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple, Self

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

    def play(self, runs: Sequence[Run], games: int, skipped: int = 0) -> Iterator[list[Deal]]:
        """So many games of each run, in order, after those that are ``skipped``.

        Runs that are the same are played once. Timing affects only chunk sizes.
        """
        twins = [next(n for n, other in enumerate(runs) if run.plays_like(other)) for run in runs]
        played = sorted(set(twins))
        self._prepare([runs[n] for n in played])
        columns = [played.index(n) for n in twins]
        for deals in self._chunks(skipped, skipped + games):
            yield [tuple(deal[column] for column in columns) for deal in deals]

    def _chunks(self, sent: int, last: int) -> Iterator[list[Deal]]:
        waiting: deque[Callable[[], Chunk]] = deque()
        size = 1
        while waiting or sent < last:
            while sent < last and len(waiting) < self._window():
                # Chunks shrink towards the end, so that all workers finish together.
                count = min(size, ceil((last - sent) / self._window()))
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
