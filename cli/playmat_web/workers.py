"""Processes that do the slow work, so that a thinking bot takes no time from the server."""

import asyncio
from concurrent.futures import BrokenExecutor
from contextlib import AsyncExitStack
from typing import Any

from playmat import PlaymatError
from playmat.logs import Record
from playmat.workers import ProcessPool
from playmat_web import limits
from playmat_web.protocol import Message
from playmat_web.worker import Missing, do

_SECONDS_IDLE = 120.0
_RECORDS_SENT = 20


class Workers:
    """Jobs take turns in a few processes. One that goes on for long lets the next start another."""

    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(limits.QUICK_JOBS_AT_ONCE)
        self._processes = asyncio.Semaphore(limits.MOST_WORKERS)
        self._idle: list[ProcessPool] = []

    async def ask(self, job: Message, records: list[Record], count: int | None = None) -> Any:
        """What ``worker.do`` answers for the game in the first ``count`` records.

        Cancelling this stops the process.
        """
        async with AsyncExitStack() as turn:
            if job["type"] != "review":  # That is always long.
                await turn.enter_async_context(self._turns)
            async with self._processes:
                process = self._idle.pop() if self._idle else ProcessPool(1, _SECONDS_IDLE)
                work = asyncio.create_task(_work(process, job, records, count or len(records)))
                try:
                    if not (await asyncio.wait([work], timeout=limits.SECONDS_OF_A_TURN))[0]:
                        await turn.aclose()
                        await asyncio.wait([work], timeout=limits.SECONDS_TO_THINK)
                finally:
                    if work.done() and isinstance(work.exception(), PlaymatError | None):
                        self._idle.append(process)
                    else:
                        process.close()
                        work.cancel()
        if not work.done():
            message = f"no answer came within {limits.SECONDS_TO_THINK:g} seconds"
            raise PlaymatError(message, code="seat-failed")
        if isinstance(work.exception(), BrokenExecutor):
            raise PlaymatError("a worker process died", code="worker-died")
        return work.result()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()


async def _work(process: ProcessPool, job: Message, records: list[Record], count: int) -> Any:
    """A job that names its ``game`` is sent the end of the log, and more only if it asks."""
    answer: Any = Missing(max(count - _RECORDS_SENT, 0) if "game" in job else 0)
    while isinstance(answer, Missing):
        future = process.submit(do, job, answer.start, records[answer.start : count])
        answer = await asyncio.wrap_future(future)
    return answer
