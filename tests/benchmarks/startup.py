"""A scripted game against a process that only imports: ``python tests/benchmarks/startup.py``.

The commands take turns, so that a busy machine slows them alike. A time is the median wall-clock
time of a whole process, and a ratio is the median of the rounds' own ratios.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

SCRIPTS = Path(__file__).parent.parent / "scripts"
GAMES = ("the-game-4-won", "cursed-3-won", "dnup-4")
IMPORTS = "import typer, rich.console, yaml, pluggy, pydantic"


def seconds(words, environment):
    start = perf_counter()
    subprocess.run(words, env=environment, stdout=subprocess.DEVNULL, check=True)
    return perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=30)
    rounds = parser.parse_args().rounds
    playmat = shutil.which("playmat", path=Path(sys.executable).parent)
    commands = {"imports only": [sys.executable, "-c", IMPORTS]}
    commands |= {name: [playmat, "play", "--script", SCRIPTS / f"{name}.txt"] for name in GAMES}
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_DATA_HOME": folder}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
        runs = [
            [seconds(words, environment) for words in commands.values()] for _ in range(rounds + 1)
        ]
    del runs[0]  # It wrote the bytecode.
    print("| process | milliseconds | times the imports |\n|---|---:|---:|")
    for column, name in enumerate(commands):
        taken, ratio = median(r[column] for r in runs), median(r[column] / r[0] for r in runs)
        print(f"| {name} | {1000 * taken:.0f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
