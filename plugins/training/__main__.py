"""Make the experts' weights.json again, or check that the shipped files are reproduced.

    cd plugins && python -m training [GAME] [--check] [--effort SHARE] [--jobs N]

Each game has a recipe in this package. Its ``train`` returns what the file is to hold.
"""

import argparse
import json
import sys
from importlib import import_module
from pathlib import Path

from threadpoolctl import threadpool_limits

from playmat.workers import open_workers

GAMES = ("cursed", "dnup", "the-game")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", choices=GAMES, help="by default, all three")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    parser.add_argument(
        "--effort", type=float, default=1, metavar="SHARE", help="print a trial on fewer deals"
    )
    parser.add_argument("--jobs", type=int, metavar="N", help="processes to play in")
    arguments = parser.parse_args()
    if not 0 < arguments.effort <= 1 or (arguments.jobs is not None and arguments.jobs < 1):
        parser.error("--effort is above 0 and at most 1, and --jobs is at least 1")

    status = 0
    for game in [arguments.game] if arguments.game else GAMES:
        name = game.replace("-", "_")
        path = Path(__file__).parents[1] / f"playmat_{name}" / "bots" / "weights.json"
        recipe = import_module(f"training.{name}")
        with open_workers(arguments.jobs) as workers, threadpool_limits(1):
            weights = recipe.train(workers, arguments.effort)
        if arguments.check:
            differs = weights != json.loads(path.read_bytes())
            print(f"Training {'does not reproduce' if differs else 'reproduces'} {path}.")
            status |= differs
        elif arguments.effort < 1:
            print(json.dumps(weights))
        else:
            path.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8", newline="\n")
            print(f"Wrote {path}.")
    return status


if __name__ == "__main__":
    sys.exit(main())
