"""How ``playmat simulate`` scales: speed with jobs, and memory with games.

    python tests/benchmarks/scaling.py [--only speed|memory]

Each run is a process of its own, timed from start to exit. It needs Linux or macOS.
"""

import argparse
import json
import subprocess
import sys
import time
from statistics import median

# The command. On standard error follow the peak memory of its process and of its largest worker.
MEASURED = """
import atexit, json, resource, sys
from playmat_cli import main

unit = 2**20 if sys.platform == "darwin" else 2**10
whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
peaks = lambda: [resource.getrusage(each).ru_maxrss / unit for each in whose]
atexit.register(lambda: print(json.dumps(peaks()), file=sys.stderr))
main()
"""


def run(bot, games, jobs):
    """The seconds, the figures, and the peaks in MiB."""
    words = ["the-game", "--seats", bot, "--games", games, "--jobs", jobs, "--seed", 1, "--json"]
    began = time.perf_counter()
    command = [sys.executable, "-c", MEASURED, "simulate", *map(str, words)]
    done = subprocess.run(command, capture_output=True, check=True)
    seconds = time.perf_counter() - began
    figures, peaks = json.loads(done.stdout), json.loads(done.stderr.splitlines()[-1])
    del figures["seconds"]
    return seconds, figures, peaks


def speed(games, rounds):
    print(f"{games:,} games of The Game between two `greedy`, alternately.\n")
    print("| round | one job, s | two jobs, s | speed-up |\n|---|---|---|---|")
    ratios = []
    for number in range(1, rounds + 1):
        (one, alone, _), (two, shared, _) = (run("greedy", games, jobs) for jobs in (1, 2))
        if alone != shared:
            sys.exit("The figures differ between one job and two.")
        ratios.append(one / two)
        print(f"| {number} | {one:.1f} | {two:.1f} | {one / two:.2f} |", flush=True)
    print(f"\nMedian speed-up: {median(ratios):.2f} (target: at least 1.7)\n")


def memory(sizes):
    print("The Game between two `random`, with two jobs.\n")
    print("| games | seconds | parent, MiB | largest worker, MiB |\n|---|---|---|---|")
    peaks = []
    for games in sizes:
        seconds, _, (parent, worker) = run("random", games, 2)
        peaks.append((parent, worker))
        print(f"| {games:,} | {seconds:.0f} | {parent:.1f} | {worker:.1f} |", flush=True)
    growth = max(large / small - 1 for small, large in zip(*peaks, strict=True))
    print(f"\nLargest growth: {growth:+.1%} (target: at most 10%)")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=["speed", "memory"])
    parser.add_argument("--games", type=int, default=10_000, help="for each timed run")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sizes", type=int, nargs=2, default=[100_000, 1_000_000], metavar="N")
    flags = parser.parse_args()
    if flags.only != "memory":
        speed(flags.games, flags.rounds)
    if flags.only != "speed":
        memory(flags.sizes)


if __name__ == "__main__":
    main()
