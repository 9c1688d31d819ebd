"""What bots cost a server: ``python tests/benchmarks/bot_tables.py``.

The first table gives the CPU time of the server and all its workers for one move of ``greedy`` in
dnup for five, early and late in a game. The second gives the most resident memory that they held
together, while twenty tables of ``expert`` bots played The Game, Cursed! and dnup in turn.
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import psutil

import playmat

sys.path.insert(0, str(Path(__file__).parent.parent))
from serving import Server, dealt

WARMING_UP, TIMED = 10, 300
GAMES = (["the-game", "cursed", "dnup"] * 7)[:20]


def family(server):
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_of_a_move(moves):
    """In milliseconds, once so many moves have been made. An onlooker hears every one."""
    rules = {"points_to_win": 100, "max_round_actions": 1_000}
    game = dealt("dnup", ",".join(["greedy"] * 5), options=rules, move_cap=20_000)
    with playmat.Session(game, "random") as session:
        while game.moves < moves - WARMING_UP:
            assert session.step(), f"the game ended after {game.moves} moves"
    playmat.logs.history_of(game).reseat(["greedy"] * 5)
    with Server() as server:
        onlooker, readings = server.sit(server.lay(game)[0]), []
        for reached in (moves, moves + TIMED):
            state = onlooker.until(lambda state: state["moves"] >= reached)  # noqa: B023
            readings.append((sum(sum(p.cpu_times()[:2]) for p in family(server)), state["moves"]))
    (cpu, made), (cpu_after, made_after) = readings
    return 1000 * (cpu_after - cpu) / (made_after - made)


def memory_of_twenty(pace, seconds):
    """The peak in MB, the processes then, and the moves made."""
    with Server(pace=pace) as server:
        tables = [server.open(game, ["expert", "expert"]) for game in GAMES]
        peak, end = (0, 0), time.monotonic() + seconds
        while time.monotonic() < end and server.api("GET", "tables").json()["open"]:
            sizes = [process.memory_info().rss for process in family(server)]
            peak = max(peak, (sum(sizes) / 1e6, len(sizes)))
            time.sleep(0.2)
        logs = [server.log(links[0]).read_text() for links in tables]
    return *peak, sum(log.count('"move":') for log in logs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="how long the twenty tables play")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLAYMAT_DATA"] = folder
        print("| moves made | CPU for a bot's move |\n|---|---|")
        for moves in (10, 10_000):
            print(f"| {moves:,} | {cpu_of_a_move(moves):.1f} ms |", flush=True)
        print("\n| pace | most memory | processes | moves |\n|---|---|---|---|")
        for pace in (0.9, 0):
            memory, processes, moves = memory_of_twenty(pace, given.seconds)
            print(f"| {pace} s | {memory:.0f} MB | {processes} | {moves:,} |", flush=True)


if __name__ == "__main__":
    main()
