"""A room by itself, where the order of things can be chosen."""

import asyncio
from unittest.mock import AsyncMock

from playmat_web.room import Room
from playmat_web.store import Store, TableRecord
from playmat_web.table import ServedTable
from serving import dealt


def test_a_move_made_while_the_bots_are_looking_still_wakes_a_program():
    table = ServedTable(TableRecord(table="0" * 10), Store(0), print)
    table.begin(game := dealt("the-game", "human,greedy"), None)
    move = str(table.session.legal_moves(1)[0])
    table.waits_for_program = lambda: game.moves > 0

    async def play():
        loop, asked, moved = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

        async def no_bot_moves(*job):
            await moved.wait()
            return []

        table.step_here = lambda: loop.call_soon_threadsafe(asked.set)
        room = Room(table, AsyncMock(ask=no_bot_moves), pace=0)
        room.wake_bots()
        await asyncio.sleep(0)
        await room.change(lambda: table.play(1, move, 0))
        moved.set()
        try:
            return await asyncio.wait_for(asked.wait(), 5)
        finally:
            await room.close()

    assert asyncio.run(play())
