"""What ``moves`` at the prompt costs as the list grows: ``python tests/benchmarks/listing.py``.

One seat of Cursed! hoards items and then meets creatures, so that its ways to fight multiply.
"""

import io
import os
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

import playmat
from playmat_cli.prompt import run_prompt

CREATURES = (3, 10, 20, 30, 40, 50, 60)


def hoard(items, creatures):
    deck = [f"i{n}" for n in range(1, items + 1)] + [f"c{n}" for n in creatures]
    options = "highest_value=60", "display_limit=20", "group_size=99"
    lines = ["game: cursed", "players: 1", "seed: 1", *(f"set: {o}" for o in options)]
    with TemporaryDirectory() as folder:
        script = Path(folder, "hoard.txt")
        script.write_text(
            "\n".join([*lines, f"deck: {' '.join(deck)}", *["end"] * (len(deck) - 1)])
        )
        return playmat.run_script(script)


def type_moves(game):
    keys = io.TextIOWrapper(io.BytesIO(b"moves\n"))
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), patch("sys.stdin", keys):
        run_prompt(playmat.Session(game), quiet=False)


def main():
    print("| legal moves | CPU, ms | peak memory, MB |\n|---:|---:|---:|")
    type_moves(hoard(5, CREATURES))
    for items in (5, 12, 16, 22, 50):
        game = hoard(items, CREATURES)
        count, start = len(game.legal_moves()), process_time()
        type_moves(game)
        seconds = process_time() - start
        tracemalloc.start()
        type_moves(game)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| {count:,} | {1000 * seconds:.0f} | {peak / 1e6:.1f} |")


if __name__ == "__main__":
    main()
