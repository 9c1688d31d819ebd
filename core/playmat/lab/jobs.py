"""A job of many numbered games, played in chunks whose size follows the speed of the games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from playmat.lab.runs import Outcome, Run
from playmat.workers import Workers

T = TypeVar("T")

# Long enough to hide the cost of sending a chunk, short enough for progress and Ctrl-C.
_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 1_000

Deal = tuple[Outcome, ...]
"""The games of one number: one for each run."""


class Job(ABC, Generic[T]):
    """It is checked as it is made, so that a mistake is found before any game is played."""

    runs: list[Run]
    precision: float | None = None
    played = 0
    expected: int
    """What ``played`` will probably come to."""

    @abstractmethod
    def run(self, workers: Workers, progress: Callable[[], object]) -> T: ...


class _Chunk(NamedTuple):
    numbers: range
    name: str

    def __str__(self) -> str:
        later = len(self.numbers) - 1
        return f"{self.name} or one of the next {later}," if later else self.name


def play_deals(
    workers: Workers, runs: Sequence[Run], games: int, skipped: int = 0
) -> Iterator[list[Deal]]:
    """So many games of each run, in order, after those that are ``skipped``.

    Runs that are the same are played once.
    """
    twins = [next(n for n, other in enumerate(runs) if run.plays_like(other)) for run in runs]
    played = {n: runs[n] for n in twins}

    def play(number: int) -> Deal:
        outcomes = {n: run.play(number) for n, run in played.items()}
        return tuple(outcomes[n] for n in twins)

    def name(number: int) -> str:
        return f"game {number}, with the seed {runs[0].seed_of(number)},"

    return play_in_chunks(workers, play, range(skipped + 1, skipped + games + 1), runs, name)


def play_in_chunks(
    workers: Workers,
    play: Callable[[int], T],
    numbers: range,
    runs: Sequence[Run],
    name: Callable[[int], str],
) -> Iterator[list[T]]:
    """``play`` for each number, in order. Timing affects only the sizes of the chunks."""
    size, began = 1, workers.seconds_worked

    def chunks(left: range) -> Iterator[_Chunk]:
        while left:
            # Chunks shrink towards the end, so that all workers finish together.
            count = min(size, ceil(len(left) / (4 * workers.size)))
            yield _Chunk(left[:count], name(left[0]))
            left = left[count:]

    def play_chunk(chunk: _Chunk) -> list[T]:
        return list(map(play, chunk.numbers))

    seatings = [(run.setup, run.seats) for run in runs]
    for played in workers.map(play_chunk, chunks(numbers), seatings):
        seconds, began = workers.seconds_worked - began, workers.seconds_worked
        fitting = ceil(len(played) * _CHUNK_SECONDS / max(seconds, 1e-6))
        size = min(fitting, 4 * len(played), _LARGEST_CHUNK)
        yield played
