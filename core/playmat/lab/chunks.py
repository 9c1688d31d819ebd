"""Playing numbered games in chunks, whose size follows the speed of the games."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from playmat.lab.runs import Outcome, Run
from playmat.workers import Workers

# Long enough to hide the cost of sending a chunk, short enough for progress and Ctrl-C.
_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 1_000

Deal = tuple[Outcome, ...]
"""The games of one number: one for each run."""


class _Chunk(NamedTuple):
    numbers: range
    first_seed: int

    def __str__(self) -> str:
        if len(self.numbers) == 1:
            return f"game {self.numbers[0]}, with the seed {self.first_seed},"
        return f"one of the games from {self.numbers[0]} to {self.numbers[-1]}"


def play_deals(
    workers: Workers, runs: Sequence[Run], games: int, skipped: int = 0
) -> Iterator[list[Deal]]:
    """So many games of each run, in order, after those that are ``skipped``.

    Runs that are the same are played once. Timing affects only the sizes of the chunks.
    """
    twins = [next(n for n, other in enumerate(runs) if run.plays_like(other)) for run in runs]
    played = {n: runs[n] for n in twins}
    columns = [list(played).index(n) for n in twins]
    size = 1

    def chunks() -> Iterator[_Chunk]:
        first, end = skipped + 1, skipped + games + 1
        while first < end:
            # Chunks shrink towards the end, so that all workers finish together.
            count = min(size, ceil((end - first) / (4 * workers.size)))
            yield _Chunk(range(first, first + count), runs[0].seed_of(first))
            first += count

    seatings = [(run.setup, run.seats) for run in played.values()]
    for deals, seconds in workers.map(partial(_play, [*played.values()]), chunks(), seatings):
        fitting = ceil(len(deals) * _CHUNK_SECONDS / max(seconds, 1e-6))
        size = min(fitting, 4 * len(deals), _LARGEST_CHUNK)
        yield [tuple(deal[column] for column in columns) for deal in deals]


def _play(runs: Sequence[Run], chunk: _Chunk) -> tuple[list[Deal], float]:
    began = time.perf_counter()
    deals = [tuple(run.play(number) for run in runs) for number in chunk.numbers]
    return deals, time.perf_counter() - began
