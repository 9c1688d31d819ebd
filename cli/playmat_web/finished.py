"""What a table gives out once a game is over: its replay, page, review and log."""

import asyncio
import json
from functools import lru_cache

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from playmat.logs import Record, split_log
from playmat_web import limits
from playmat_web.guard import key_of
from playmat_web.protocol import Message, RefusedError
from playmat_web.tables import Tables

_MOST_REVIEWS_KEPT = 100


class Finished:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._reviewing = asyncio.Semaphore(limits.MOST_REVIEWS_RUNNING)
        self._reviews: dict[tuple[str, int], asyncio.Task[Message]] = {}
        self._rate_of = lru_cache(limits.MOST_TABLES)(
            lambda table: limits.Rate(limits.REPLAYS_PER_SECOND, limits.REPLAYS_AT_ONCE)
        )

    async def get(self, request: Request) -> Response:
        table, number, what = (request.path_params[name] for name in ("table", "number", "what"))
        self._tables.seat_of(table, key_of(request))
        self._rate_of(table).spend()
        (data, records), workers = await self._log(table, number), self._tables.workers
        if what == "review":
            await asyncio.wait([task := self._review((table, number), records)])
            if task.cancelled():
                raise RefusedError("the server is stopping")
            return JSONResponse(task.result())
        if what == "replay":
            replay = await workers.ask({"type": what}, records)
            return Response(replay, media_type="application/json")
        if what == "page":
            review = self._reviews.get((table, number))
            done = review.result() if review and _succeeded(review) else None
            return _download(await workers.ask({"type": what, "review": done}, records), "html")
        if what == "log":
            return _download(data, "jsonl")
        raise RefusedError("a game has a replay, a page, a review and a log", code="bad-message")

    async def close(self) -> None:
        for review in self._reviews.values():
            review.cancel()
        await asyncio.gather(*self._reviews.values(), return_exceptions=True)

    async def _log(self, table: str, number: int) -> tuple[bytes, list[Record]]:
        """A game's log, as bytes and as records. This is the one check that it is over."""
        tables = self._tables
        if (room := tables.rooms.get(table)) and room.table.log is None:
            game = room.table.game
            if number == room.table.number and game.result is not None:
                records = game.records
                return "".join(json.dumps(line) + "\n" for line in records).encode(), records
        elif number and (record := tables.store.record(table, number)) and record.outcome:
            path = tables.store.logs(table)[number - 1]
            data = await asyncio.to_thread(path.read_bytes)
            text = await asyncio.to_thread(split_log, data, str(path))
            if record.fits(records := [line.record or {} for line in text.lines]):
                return data, records
            raise RefusedError("this game's log has been replaced by another game")
        raise RefusedError(f"this table has no finished game {number}")

    def _review(self, game: tuple[str, int], records: list[Record]) -> asyncio.Task[Message]:
        """Everyone at a table shares one review."""
        task = self._reviews.get(game)
        if task is None or (task.done() and not _succeeded(task)):
            done = [name for name, review in self._reviews.items() if review.done()]
            for name in done[:-_MOST_REVIEWS_KEPT]:
                del self._reviews[name]
            task = self._reviews[game] = asyncio.create_task(self._make_review(records))
        return task

    async def _make_review(self, records: list[Record]) -> Message:
        async with self._reviewing:
            return dict(await self._tables.workers.ask({"type": "review"}, records))


def _succeeded(task: asyncio.Task[Message]) -> bool:
    return task.done() and not task.cancelled() and task.exception() is None


def _download(content: str | bytes, suffix: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="game.{suffix}"'}
    return Response(content, headers=headers, media_type="application/octet-stream")
