"""A server under load, on loopback: ``python tests/benchmarks/load.py [--tables 200] [--waves 3]``.

Each table is The Game for three clients, and makes a move a second. A wave opens the tables, plays
carefully for a while, then loses each game, and leaves. Round trips are timed only in the careful
part, when every table is playing. The idle figure is the same play at one table.
"""

import argparse
import asyncio
import json
import os
import random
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
SECONDS_A_WAVE = 400


class Player:
    def __init__(self, socket):
        self.socket, self.state, self.reply = socket, None, None
        self.heard = asyncio.Event()

    async def listen(self):
        async for text in self.socket:
            message = json.loads(text)
            if message["type"] == "state":
                self.state = message
            elif message["type"] != "welcome":
                self.reply = message, time.perf_counter()
            self.heard.set()

    async def until(self, condition):
        while not condition():
            self.heard.clear()
            await self.heard.wait()

    async def play(self, move):
        """The seconds until the move was acknowledged."""
        self.reply, start = None, time.perf_counter()
        request = {"type": "move", "id": 1, "text": move, "version": self.state["version"]}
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


async def play_table(links, start, seconds, trips):
    """Returns the moves that were acknowledged, once every client has heard the last."""
    async with AsyncExitStack() as stack:
        players = []
        for seat in (1, 2, 3):
            address, key = socket_and_key(links[seat])
            socket = await stack.enter_async_context(connect(address, proxy=None, open_timeout=60))
            await socket.send(json.dumps({"type": "hello", "protocol": 1, "key": key}))
            players.append(Player(socket))
            stack.callback(asyncio.create_task(players[-1].listen()).cancel)
        moves = []

        async def all_heard():
            for player in players:
                await player.until(lambda p=player: p.state and p.state["moves"] == len(moves))

        await all_heard()
        await start.wait()
        due = time.perf_counter() + random.random()
        while players[0].state["to_move"] and len(moves) < MOST_MOVES:
            await asyncio.sleep(due + len(moves) - time.perf_counter())
            mover, is_timed = players[players[0].state["to_move"][0] - 1], len(moves) < seconds
            moves.append(choose(mover.state, carefully=is_timed))
            trip = await mover.play(moves[-1])
            if is_timed:
                trips.append(1000 * trip)
            await all_heard()
        return moves


async def wave(server, count, seconds):
    """The round trips in milliseconds, how many moves were made, and how many the logs lack."""
    tables = [server.open("the-game", ["human"] * 3) for _ in range(count)]
    start, trips = asyncio.Barrier(count), []
    async with asyncio.timeout(SECONDS_A_WAVE):
        made = await asyncio.gather(*(play_table(t, start, seconds, trips) for t in tables))
    lost = 0
    for links, moves in zip(tables, made, strict=True):
        game = playmat.read_log(server.log(links[1]))
        assert game.result is not None
        logged = [record["move"] for record in game.records if "move" in record]
        lost += sum(logged[n : n + 1] != [move] for n, move in enumerate(moves))
    return trips, sum(map(len, made)), lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200, choices=range(1, 501), metavar="N")
    parser.add_argument("--waves", type=int, default=3, choices=range(1, 11), metavar="N")
    parser.add_argument("--seconds", type=int, default=30, choices=range(2, 61), metavar="N")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLAYMAT_DATA"] = folder
        with Server() as server:
            process, idle = psutil.Process(server.process.pid), None
            print("| tables | timed moves | median | 95th percentile | times idle | lost |", end="")
            print(" server CPU a move | memory afterwards |\n" + "|---" * 8 + "|")
            for count in (1, *[given.tables] * given.waves):
                before = sum(process.cpu_times()[:2])
                trips, made, lost = asyncio.run(wave(server, count, given.seconds))
                cpu = 1000 * (sum(process.cpu_times()[:2]) - before) / made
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
