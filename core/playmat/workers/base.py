"""Handing out tasks, and taking their results back in order."""

import time
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, TypeVar

from playmat.kernel import Bot, Setup

Task = TypeVar("Task")
Answer = TypeVar("Answer")

Seating = tuple[Setup, Sequence[str | Bot[Any]]]
"""Some rules, and the bots that play under them."""

Sender = Callable[[Task], Callable[[], Answer]]
"""It hands out one task, and returns the function that waits for the answer."""


class Workers(AbstractContextManager["Workers"]):
    """Somewhere to run tasks. Leaving the context stops whatever is still running."""

    size: int
    """How many tasks can run at once."""
    seconds_worked = 0.0
    """The time that the tasks answered so far have taken, added up."""

    def __exit__(self, *error: object) -> None:
        self.close()

    def map(
        self,
        function: Callable[[Task], Answer],
        tasks: Iterable[Task],
        seatings: Sequence[Seating] = (),
    ) -> Iterator[Answer]:
        """``function(task)`` for each task, in order. Tasks are drawn only as there is room.

        What all the tasks share belongs in ``function``, which a worker unpickles only once.
        A worker on another machine must have this machine's code for the ``seatings``.
        """
        send = self._sender(partial(_timed, function), seatings)
        waiting: deque[Callable[[], tuple[Answer, float]]] = deque()

        def collect() -> Answer:
            answer, seconds = waiting.popleft()()
            self.seconds_worked += seconds
            return answer

        for task in tasks:
            waiting.append(send(task))
            while len(waiting) >= self._window():
                yield collect()
        while waiting:
            yield collect()

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _window(self) -> int:
        """How many tasks may be pending at once."""

    @abstractmethod
    def _sender(
        self, function: Callable[[Task], Answer], seatings: Sequence[Seating]
    ) -> Sender[Task, Answer]: ...


def _timed(function: Callable[[Task], Answer], task: Task) -> tuple[Answer, float]:
    began = time.perf_counter()
    return function(task), time.perf_counter() - began
