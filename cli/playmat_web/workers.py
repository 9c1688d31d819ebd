"""Processes that do the slow work, so that a thinking bot takes no time from the server."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from playmat import MoveError, PlaymatError
from playmat_web import limits
from playmat_web.protocol import Message

_SECONDS_IDLE = 120.0
_LONGEST_ANSWER = 2**30


class Workers:
    """Starts a process when none is free, up to ``most``, and stops those that stand idle."""

    def __init__(self, most: int) -> None:
        self._room = asyncio.Semaphore(most)
        self._idle: dict[Process, asyncio.TimerHandle] = {}

    async def ask(self, job: Message) -> Any:
        """What ``worker.py`` answers. Cancelling this stops the process."""
        async with self._room:
            process = await self._take()
            try:
                async with asyncio.timeout(limits.SECONDS_TO_THINK):
                    reply = await _exchange(process, job)
            except BaseException as error:
                await _stop(process)
                if isinstance(error, TimeoutError):
                    message = f"no answer came within {limits.SECONDS_TO_THINK:g} seconds"
                    raise PlaymatError(message, code="seat-failed") from None
                raise
            loop = asyncio.get_running_loop()
            self._idle[process] = loop.call_later(_SECONDS_IDLE, self._retire, process)
        if "answer" not in reply:
            kind = MoveError if reply["public"] else PlaymatError
            raise kind(reply["message"], code=reply["code"])
        return reply["answer"]

    async def close(self) -> None:
        while self._idle:
            process, timer = self._idle.popitem()
            timer.cancel()
            await _stop(process)

    async def _take(self) -> Process:
        while self._idle:
            process, timer = self._idle.popitem()
            timer.cancel()
            if process.returncode is None:
                return process
        # With -P, no file in the current folder can stand in for a module.
        command = (sys.executable, "-P", "-m", "playmat_web.worker")
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_ANSWER
        )

    def _retire(self, process: Process) -> None:
        del self._idle[process]
        with suppress(ProcessLookupError):
            process.kill()


async def _exchange(process: Process, job: Message) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(json.dumps(job).encode() + b"\n")
    if line := await process.stdout.readline():
        return json.loads(line)
    message = f"a worker process ended with status {await process.wait()}"
    raise PlaymatError(message, code="worker-died")


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()
