"""Speed beside an earlier release: ``python tests/benchmarks/beside_release.py PYTHON``.

PYTHON is the interpreter of an environment with that release installed. The two take turns of about
a tenth of a second, so that a machine whose speed wanders slows both alike. A time is CPU time.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

TESTS = Path(__file__).resolve().parent.parent
PLAYER = """
import itertools, random, sys, time, playmat
name, players, seats, variant, hearts = sys.argv[1:]
if name == "hearts":
    sys.path.insert(0, hearts)
    name = __import__("playmat_hearts").playmat_games()[0]
rng, seeds = random.Random(1), itertools.count()
for line in sys.stdin:
    done = seconds = 0
    for seed in itertools.islice(seeds, int(line)):
        began = time.process_time()
        game = playmat.new_game(name, int(players), seed=seed, variant=variant or None)
        if variant:  # Reading the file is no part of a move.
            began = time.process_time()
        if seats:
            playmat.run(game, seats)
        while game.result is None:
            game.play(rng.choice(game.legal_moves()))
        seconds += time.process_time() - began
        done += 1 if seats else game.moves
    print(done, seconds, flush=True)
"""
JOBS = [  # The game, its variant, the seats, and the games of one turn.
    ("hearts", "", "", 400),
    ("the-game", "", "", 600),
    ("cursed", "", "", 200),
    ("dnup", "", "", 10),
    ("the-game", "", "greedy", 20),
    ("cursed", "", "greedy", 20),
    ("dnup", "", "greedy", 20),
    ("the-game", "", "expert", 2),
    ("cursed", "", "expert", 3),
    ("dnup", "", "expert", 2),
    ("the-game", "extreme", "", 100),
    ("the-game", "extreme", "expert", 2),
]
NO_SUCH_TABLE = [("dnup", "1"), *(("hearts", players) for players in "1235")]


def rates(contenders, games, rounds):
    """Games a second, or moves if they are random, after a turn to warm up."""
    hearts, pipe = TESTS.parent / "docs" / "examples" / "playmat-hearts", subprocess.PIPE
    terms = {"stdin": pipe, "stdout": pipe, "text": True, "cwd": tempfile.gettempdir()}
    with ExitStack() as running:
        players = [
            running.enter_context(subprocess.Popen([python, "-c", PLAYER, *job, hearts], **terms))
            for python, *job in contenders
        ]
        turns = [[turn(player, games) for player in players] for _ in range(1 + rounds)][1:]
    return [
        sum(done for done, _ in own) / sum(seconds for _, seconds in own)
        for own in zip(*turns, strict=True)
    ]


def turn(player, games):
    print(games, file=player.stdin, flush=True)
    return [float(figure) for figure in player.stdout.readline().split()]


def starts(python):
    """Scripted games a second."""
    script = TESTS / "scripts" / "the-game-4-won.txt"
    words = [python, "-m", "playmat_cli", "play", "--no-log", "--script", script]
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    usage = os.wait4(subprocess.Popen(words, env=environment, stdout=subprocess.DEVNULL).pid, 0)[2]
    return 1 / (usage.ru_utime + usage.ru_stime)


def show(label, before, now):
    print(f"| {label} | {before:,.3f} | {now:,.3f} | {now / before:.2f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--players", nargs="+", default=["4"])
    parser.add_argument("--only", default="", help="just the jobs with this in their label")
    flags = parser.parse_args()
    both = flags.python, sys.executable
    print("| a second | before | now | ratio |\n|---|---:|---:|---:|")
    if flags.only in "start-up":
        turns = [[starts(python) for python in both] for _ in range(1 + flags.rounds)][1:]
        show("start-up", *map(median, zip(*turns, strict=True)))
    for name, variant, seats, games in JOBS:
        for players in flags.players:
            table = f"{name} for {players}" + (f" under {variant}" if variant else "")
            label = f"{table}, {f'{seats} games' if seats else 'random moves'}"
            if flags.only in label and (name, players) not in NO_SUCH_TABLE:
                contenders = [(python, name, players, seats, variant) for python in both]
                show(label, *rates(contenders, games, flags.rounds))


if __name__ == "__main__":
    main()
