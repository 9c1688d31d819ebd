"""Speed beside an earlier release: ``python tests/benchmarks/beside_release.py PYTHON``.

PYTHON is the interpreter of an environment with that release installed. The two take turns, each
job in a new process. A time is CPU time, and a ratio is the median of the rounds' own ratios.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

TESTS = Path(__file__).resolve().parent.parent
PLAY = """
import random, sys, time, playmat
name, seats, games, variant, hearts = sys.argv[1:]
if name == "hearts":
    sys.path.insert(0, hearts)
    name = __import__("playmat_hearts").playmat_games()[0]
rng, moves = random.Random(1), 0
dealt = lambda seed: playmat.new_game(name, 4, seed=seed, variant=variant or None)
playmat.run(dealt(0), "random")
seconds = 0
for seed in range(int(games)):
    began = time.process_time()
    game = dealt(seed)
    if variant:  # Reading the file is no part of a move.
        began = time.process_time()
    if seats:
        playmat.run(game, seats)
    while game.result is None:
        game.play(rng.choice(game.legal_moves()))
    seconds += time.process_time() - began
    moves += game.moves
print(moves / seconds if variant or not seats else int(games) / seconds)
"""
JOBS = [
    ("hearts", "", 3000), ("the-game", "", 8000), ("cursed", "", 3000), ("dnup", "", 200),
    ("the-game", "greedy", 200), ("cursed", "greedy", 200), ("dnup", "greedy", 200),
    ("the-game", "expert", 30), ("cursed", "expert", 30), ("dnup", "expert", 30),
]  # fmt: skip


def rate(python, name, seats, games, variant=""):
    hearts = TESTS.parent / "docs" / "examples" / "playmat-hearts"
    words = [python, "-c", PLAY, name, seats, str(games), variant, hearts]
    return float(subprocess.check_output(words, cwd=tempfile.gettempdir()))


def starts(python):
    """Scripted games a second."""
    script = TESTS / "scripts" / "the-game-4-won.txt"
    words = [python, "-m", "playmat_cli", "play", "--no-log", "--script", script]
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    usage = os.wait4(subprocess.Popen(words, env=environment, stdout=subprocess.DEVNULL).pid, 0)[2]
    return 1 / (usage.ru_utime + usage.ru_stime)


def show(label, pairs):
    before, now = (median(pair[side] for pair in pairs) for side in (0, 1))
    print(
        f"| {label} | {before:,.1f} | {now:,.1f} | {median(b / a for a, b in pairs):.2f} |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--only", default="", help="just the jobs with this in their label")
    arguments = parser.parse_args()
    both, rounds = (arguments.python, sys.executable), range(arguments.rounds)
    print("| a second | before | now | ratio |\n|---|---:|---:|---:|")
    if arguments.only in "start-up":
        show("start-up", [[starts(python) for python in both] for _ in range(31)][1:])
    for name, seats, games in JOBS:
        if arguments.only in (label := f"{name}, {f'{seats} games' if seats else 'random moves'}"):
            show(label, [[rate(python, name, seats, games) for python in both] for _ in rounds])
    if arguments.only in (label := "the-game now, random moves: standard, then extreme"):
        variants = ("standard", "extreme")
        show(label, [[rate(both[1], "the-game", "", 500, v) for v in variants] for _ in rounds])


if __name__ == "__main__":
    main()
