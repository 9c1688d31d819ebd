"""What a simulation, a comparison, a tuning and a tournament have in common."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from playmat.lab.runs import Run
from playmat.workers import Workers

Found = TypeVar("Found", covariant=True)


class Job(Protocol[Found]):
    """It is checked as it is made, so that a mistake is found before any game is played."""

    runs: list[Run]
    precision: float | None
    expected: int
    """What ``played`` will probably come to."""

    @property
    def played(self) -> int: ...

    def run(self, workers: Workers, progress: Callable[[], object]) -> Found: ...
