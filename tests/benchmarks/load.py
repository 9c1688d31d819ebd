"""A server under load, on loopback: ``python tests/benchmarks/load.py [--tables 200] [--waves 3]``.

Each table is The Game for three clients. A wave opens the tables, plays carefully at a move a
second, then loses each game at full speed, and leaves. Round trips and CPU are measured in the
careful part. The tables move at evenly spaced moments, or with ``--uneven`` at random ones. The
idle figure is the same play at one table.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import re
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

import playmat
from playmat_web.client import socket_and_key

sys.path.insert(0, str(Path(__file__).parent.parent))
from serving import Server

MOST_MOVES = 200
SECONDS_PER_WAVE = 400
STATE = re.compile(r'{"type":"state".*?"moves":(\d+).*?"to_move":\[(\d*)')


class Player:
    """It shares the machine with the server, so it decodes a state only when it has to move."""

    def __init__(self, socket):
        self.socket, self.state, self.moves, self.reply = socket, None, None, None
        self.mover, self.heard = 0, asyncio.Event()

    async def listen(self):
        async for text in self.socket:
            if found := STATE.match(text):
                self.state, self.moves = text, int(found[1])
                self.mover = int(found[2] or 0)
            elif (message := json.loads(text))["type"] != "welcome":
                self.reply = message, time.perf_counter()
            self.heard.set()

    async def until(self, condition):
        while not condition():
            self.heard.clear()
            await self.heard.wait()

    async def play(self, move, version):
        """The seconds until the move was acknowledged."""
        self.reply, start = None, time.perf_counter()
        request = {"type": "move", "id": 1, "text": move, "version": version}
        await self.socket.send(json.dumps(request))
        await self.until(lambda: self.reply)
        reply, end = self.reply
        assert reply["type"] == "ok", reply
        return end - start


def choose(state, *, carefully):
    groups = [group for band in state["scene"]["bands"] for group in band]
    tops = {group["name"]: int(group["faces"][0]["text"]) for group in groups if "name" in group}

    def jump(move):
        card, _, row = move.partition(" ")
        return abs(int(card) - tops[row]) if row else -1

    return (min if carefully else max)(state["legal"], key=jump)


async def play_table(links, together, delay, seconds, trips):
    """Returns the moves that were acknowledged, once every client has heard the last."""
    async with AsyncExitStack() as stack:
        players = []
        for seat in (1, 2, 3):
            address, key = socket_and_key(links[seat])
            opening = connect(address, proxy=None, open_timeout=60, ping_interval=None)
            socket = await stack.enter_async_context(opening)
            await socket.send(json.dumps({"type": "hello", "protocol": 1, "key": key}))
            players.append(Player(socket))
            stack.callback(asyncio.create_task(players[-1].listen()).cancel)
        moves = []

        async def all_heard():
            for player in players:
                await player.until(lambda p=player: p.moves == len(moves))

        async def move(*, carefully):
            mover = players[players[0].mover - 1]
            state = json.loads(mover.state)
            moves.append(choose(state, carefully=carefully))
            trip = await mover.play(moves[-1], state["version"])
            await all_heard()
            return 1000 * trip

        await all_heard()
        await together.wait()
        due = time.perf_counter() + delay
        while players[0].mover and len(moves) < seconds:
            await asyncio.sleep(due + len(moves) - time.perf_counter())
            trips.append(await move(carefully=True))
        await together.wait()
        while players[0].mover and len(moves) < MOST_MOVES:
            await move(carefully=False)
        return moves


async def cpu_between_meetings(process, together):
    await together.wait()
    before = sum(process.cpu_times()[:2])
    await together.wait()
    return sum(process.cpu_times()[:2]) - before


async def wave(server, process, count, given):
    """The round trips and the CPU a move in milliseconds, the moves made, and those not logged."""
    tables = [server.open("the-game", ["human"] * 3) for _ in range(count)]
    delays = [random.random() if given.uneven else n / count for n in range(count)]
    together, trips = asyncio.Barrier(count + 1), []
    plays = [
        play_table(links, together, delay, given.seconds, trips)
        for links, delay in zip(tables, delays, strict=True)
    ]
    async with asyncio.timeout(SECONDS_PER_WAVE):
        cpu, *made = await asyncio.gather(cpu_between_meetings(process, together), *plays)
    lost = 0
    for links, moves in zip(tables, made, strict=True):
        game = playmat.read_log(server.log(links[1]))
        assert game.result is not None
        logged = [record["move"] for record in game.records if "move" in record]
        lost += sum(logged[n : n + 1] != [move] for n, move in enumerate(moves))
    return trips, 1000 * cpu / len(trips), sum(map(len, made)), lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200, choices=range(1, 501), metavar="N")
    parser.add_argument("--waves", type=int, default=3, choices=range(1, 11), metavar="N")
    parser.add_argument("--seconds", type=int, default=25, choices=range(2, 61), metavar="N")
    parser.add_argument("--uneven", action="store_true", help="tables move at random moments")
    given = parser.parse_args()
    gc.disable()  # A pause of the clients' own would be timed as the server's.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLAYMAT_DATA"] = folder
        with Server() as server:
            process, idle = psutil.Process(server.process.pid), None
            print("| tables | timed moves | median | 95th percentile | times idle | lost |", end="")
            print(" server CPU a move | memory afterwards |\n" + "|---" * 8 + "|")
            for count in (1, *[given.tables] * given.waves):
                trips, cpu, made, lost = asyncio.run(wave(server, process, count, given))
                gc.collect()
                slow = statistics.quantiles(trips, n=20, method="inclusive")[-1]
                idle = idle or slow
                print(
                    f"| {count} | {len(trips):,} | {statistics.median(trips):.1f} ms "
                    f"| {slow:.1f} ms | {slow / idle:.1f} | {lost} of {made:,} | {cpu:.1f} ms "
                    f"| {process.memory_info().rss / 1e6:.0f} MB |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
