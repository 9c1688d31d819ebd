"""Train a game's expert and write its weights.json, or check that the shipped file is reproduced.

    cd plugins && python -m training GAME [--check] [--jobs N]

Each game has a recipe in this package. Its ``train(jobs)`` returns what the file is to hold.
"""

import argparse
import difflib
import json
import os
import sys
from importlib import import_module
from pathlib import Path

GAMES = ("the-game", "cursed", "dnup")
ROOT = Path(__file__).resolve().parents[2]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count(), metavar="N", help="processes to play in"
    )
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        parser.error(f"--jobs is at least 1, not {arguments.jobs}")

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The cores are for playing.
    name = arguments.game.replace("-", "_")
    path = Path("plugins", f"playmat_{name}", "bots", "weights.json")
    recipe = import_module(f"training.{name}")
    if arguments.check and getattr(recipe, "GOES_ON_FROM_SHIPPED", False):
        parser.error(f"this recipe goes on from {path}, so there is nothing to reproduce")
    weights = recipe.train(jobs=arguments.jobs)
    tuned = json.dumps(weights, indent=2) + "\n"
    if not arguments.check:
        (ROOT / path).write_text(tuned, encoding="utf-8", newline="\n")
        print(f"Wrote {path}.")
        return 0

    shipped = json.dumps(json.loads((ROOT / path).read_bytes()), indent=2) + "\n"
    if shipped == tuned:
        print(f"Tuning reproduces {path}.")
        return 0
    print(f"Tuning does not reproduce {path}:")
    before, after = (text.splitlines(keepends=True) for text in (shipped, tuned))
    sys.stdout.writelines(difflib.unified_diff(before, after, "shipped", "tuned"))
    return 1


if __name__ == "__main__":
    sys.exit(main())
