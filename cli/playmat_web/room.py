"""A table with its clients and its bots. Each has a thread, so that none waits for another."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar
from uuid import uuid4

from playmat import PlaymatError
from playmat.bots import available_bots
from playmat.kernel import ONLOOKER, setup_of
from playmat.logs import Record, history_of
from playmat_web import limits, messages
from playmat_web.protocol import Claim, Message, NotSavedError, RefusedError, Request, error_json
from playmat_web.states import States
from playmat_web.store import TableRecord
from playmat_web.table import ServedTable
from playmat_web.workers import Workers

T = TypeVar("T")

_QUESTIONS = ("about", "position", "read", "seen", "check")
_ADVICE = ("hint", "why")
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def encoded(message: Message) -> str:
    return _ENCODER.encode(message)


def encoded_error(
    error: Exception, report: Callable[[Exception], None], request: int | None = None
) -> str:
    return encoded({"type": "error", "id": request, **error_json(error, report)})


class Guest:
    """One connection. Sending never waits: a client that falls far behind is dropped."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.outbox = asyncio.Queue[str](limits.MOST_UNREAD_MESSAGES)
        self.dropped = asyncio.Event()

    def send(self, text: str) -> None:
        if self.outbox.full():
            self.dropped.set()
        elif not self.dropped.is_set():
            self.outbox.put_nowait(text)


class Room:
    def __init__(self, table: ServedTable, workers: Workers, pace: float) -> None:
        self.table = table
        self.guests: list[Guest] = []
        self.visitors = 0  # The requests and connections that are using the room.
        self._workers, self._pace = workers, pace
        self._states = States(table)
        self._thread = ThreadPoolExecutor(1, "table")
        self._rates = defaultdict[int, limits.Rate](
            lambda: limits.Rate(limits.MESSAGES_PER_SECOND, limits.MESSAGES_AT_ONCE)
        )
        self._advised: set[int] = set()
        self._bots: asyncio.Task[None] | None = None
        self._hurried = asyncio.Event()  # Set until the bots next have nothing to do.
        self._closed = False
        self._name = uuid4().hex  # The workers keep a game under this.

    def summary(self) -> Message:
        """The table as the lobby lists it."""
        table = self.table
        return table.record.about() | {
            "moves": table.game.moves,
            "to_move": list(table.game.seats_to_move),
            "problem": table.problem,
            "bots": list(available_bots(setup_of(table.game))),
            "seats": table.seats_json({guest.seat for guest in self.guests}),
        }

    async def call(self, work: Callable[[], T]) -> T:
        """Run something in the table's thread, after all that was asked for before."""

        def guarded() -> T:
            try:
                return work()
            except SystemExit as error:
                raise PlaymatError(f"a plugin called sys.exit({error})", code="internal") from None

        return await asyncio.get_running_loop().run_in_executor(self._thread, guarded)

    async def change(
        self, work: Callable[[], object], asker: Guest | None = None, *, is_new: bool = False
    ) -> None:
        """Change the table, and then tell every client how it stands, the ``asker`` first.

        They are also told if the change could not be saved, before that is raised.
        """
        guests = sorted(self.guests, key=lambda guest: guest is not asker)
        newcomer = asker if is_new else None

        def change_and_describe() -> tuple[NotSavedError | None, dict[int, str], list[str]]:
            failure = None
            try:
                self.table.attempt(work)
            except NotSavedError as error:
                failure = error
            self._states.catch_up({guest.seat for guest in guests})
            viewers = {guest.seat for guest in guests if guest is not newcomer}
            states = {viewer: self._state(viewer) for viewer in viewers}
            if newcomer is None or failure:
                return failure, states, []
            welcome = encoded(messages.welcome(self.table, newcomer.seat))
            return failure, states, [welcome, self._state(newcomer.seat, is_new=True)]

        failure, states, greeting = await self.call(change_and_describe)
        for guest in guests:
            for text in greeting if guest is newcomer else [states[guest.seat]]:
                guest.send(text)
        self.wake_bots()
        if failure:
            raise failure

    async def greet(self, guest: Guest) -> None:
        """Show a newcomer the table. A seat whose cards have been seen is no longer free."""
        take = partial(self.table.amend, lambda record: record.taken(guest.seat))
        await self.change(take, guest, is_new=True)

    async def claim(self, claim: Claim) -> int:
        """Take a free seat. Anyone who is just arriving by that seat's own link is too late."""
        seat = await self.call(partial(self.table.attempt, partial(self.table.claim, claim)))
        await self.shut_out(seat, lambda record: record)
        return seat

    async def shut_out(self, seat: int, change: Callable[[TableRecord], TableRecord]) -> None:
        """Change who may sit at a seat, and drop those who are there."""
        await self.call(partial(self.table.attempt, partial(self.table.amend, change)))
        for guest in self.guests:
            if guest.seat == max(seat, ONLOOKER):
                guest.dropped.set()
        await self.change(lambda: None)

    def admit(self, seat: int) -> Guest:
        self.spend(seat)
        most = limits.MOST_ONLOOKERS if seat == ONLOOKER else limits.CONNECTIONS_PER_SEAT
        if sum(guest.seat == seat for guest in self.guests) >= most:
            raise RefusedError(f"this link is open {most} times, its limit", code="too-many")
        self.guests.append(guest := Guest(seat))
        return guest

    async def leave(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if guest.seat != ONLOOKER and not self._closed:
            present = {other.seat for other in self.guests}
            await self.change(partial(self.table.withdraw_undo_unless_from, present))

    def spend(self, seat: int) -> None:
        self._rates[seat].spend()

    async def handle(self, guest: Guest, request: Request) -> Message:
        """Carry out a request. Whatever it changed is in the log when this returns."""
        if guest.seat == ONLOOKER and request.type not in ("about", "position"):
            raise RefusedError("an onlooker only watches")
        if request.type in (*_ADVICE, "seen") and not self.table.record.hints:
            raise RefusedError("the host has not allowed hints at this table")
        if request.type in _QUESTIONS:
            return await self.call(partial(messages.answer, self.table, guest.seat, request))
        if request.type in _ADVICE:
            return await self._advise(guest.seat, request)
        if request.type == "hurry":
            self._hurried.set()
        else:
            await self.change(partial(messages.act, self.table, guest.seat, request), guest)
        return {}

    async def reseat(self, seat: int, player: str) -> None:
        await self._stop_bots()
        try:
            await self.change(partial(self.table.reseat, seat, player))
        finally:
            self.wake_bots()

    def wake_bots(self) -> None:
        is_idle = self._bots is None or self._bots.done()
        if is_idle and not self._closed and self.table.bots_may_act():
            self._bots = asyncio.create_task(self._play_bots())

    async def close(self) -> None:
        self._closed = True
        for guest in self.guests:
            guest.dropped.set()
        await self._stop_bots()
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self.table.close)
        finally:
            self._thread.shutdown(wait=False)

    def _state(self, viewer: int, *, is_new: bool = False) -> str:
        """The change is made and logged, so a plugin that cannot describe it must not undo that."""
        try:
            return encoded(self._states.of(viewer, is_new=is_new))
        except Exception as error:
            return encoded_error(error, self.table.report)

    async def _advise(self, seat: int, request: Request) -> Message:
        if seat in self._advised:
            raise RefusedError("your last hint is still being worked out", code="too-fast")
        self._advised.add(seat)
        try:
            job, records, count = await self.call(partial(self._job, request.type))
            job |= {"seat": seat, "text": request.text}
            advice = await self._workers.ask(job, records, count)
            return {**advice, **messages.advice(self.table, advice["lines"])}
        finally:
            self._advised.discard(seat)

    def _job(self, kind: str) -> tuple[Message, list[Record], int]:
        """A job for a worker, the game's log, and how long that is now."""
        table, records = self.table, history_of(self.table.game).records
        job = {"type": kind, "game": f"{self._name}/{table.number}", "seats": table.session.seats}
        return job | {"at": table.version}, records, len(records)

    async def _play_bots(self) -> None:
        self._hurried.clear()
        try:
            while self.table.bots_may_act() and await self._step():
                pass
        except Exception as error:
            with suppress(PlaymatError):
                await self.change(partial(self.table.stop_bots, error))

    async def _step(self) -> bool:
        """Let the bots talk, and one of them move. False once they have nothing left to do."""
        table, due = self.table, time.monotonic() + self._pace
        # This comes first, so that any later move shows.
        job, log, count = await self.call(partial(self._job, "step"))
        if await self.call(table.waits_for_program):
            await self._pause(self._pace)
            await self._change_until_saved(table.step_here)
            return True
        records = await self._workers.ask(job, log, count)
        if has_move := any("move" in record for record in records):
            await self._pause(due - time.monotonic())
        if records:
            await self._change_until_saved(partial(table.apply, records, job["at"]))
        return table.version != job["at"] or has_move

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurried.wait(), seconds)

    async def _change_until_saved(self, work: Callable[[], None]) -> None:
        while True:
            try:
                return await self.change(work)
            except NotSavedError:
                await asyncio.sleep(limits.SECONDS_TO_SAVE_AGAIN)

    async def _stop_bots(self) -> None:
        if self._bots is not None:
            self._bots.cancel()
            await asyncio.wait([self._bots])
