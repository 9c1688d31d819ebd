"""How long a person waits for a table of experts: ``python tests/benchmarks/waits.py [DEALS]``.

A wait runs from the person's move to their next decision, and so may hold several experts' turns.
It is CPU time, so that other work on the machine does not count.
"""

import sys
from random import Random
from statistics import median
from time import process_time

import playmat

TABLES = [
    ("the-game", None), ("the-game", "extreme"), ("the-game", "trade"),
    ("cursed", None), ("dnup", None),
]  # fmt: skip


def waits(name, variant, players, seed):
    game = playmat.new_game(name, players, seed=seed, variant=variant, record=True)
    person = playmat.make_bot(name, "skilled")
    while game.result is None:
        start = process_time()
        playmat.run(game, "human,expert")
        yield process_time() - start
        if game.result is None:
            game.play(person.choose(game.view(1), Random(game.moves)))


def main(deals=10):
    print("| game | variant | median, ms | longest, ms |\n|---|---|---:|---:|")
    for name, variant in TABLES:
        games = [(players, seed) for players in range(2, 6) for seed in range(deals)]
        taken = [1000 * wait for game in games for wait in waits(name, variant, *game)]
        print(f"| {name} | {variant or ''} | {median(taken):.1f} | {max(taken):.0f} |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
