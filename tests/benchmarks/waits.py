"""How long a person waits for a table of experts: ``python tests/benchmarks/waits.py``.

A wait runs from the person's move to their next decision, and so may hold several experts' turns.
"""

from random import Random
from statistics import median
from time import perf_counter

import playmat

DEALS = 20


def waits(name, players, seed):
    game = playmat.new_game(name, players, seed=seed, record=True)
    person = playmat.make_bot(name, "expert")
    while game.result is None:
        start = perf_counter()
        playmat.run(game, "human,expert")
        yield perf_counter() - start
        if game.result is None:
            game.play(person.choose(game.view(1), Random(0)))


def main():
    print("| game | median, ms | longest, ms |\n|---|---:|---:|")
    for name in ("the-game", "cursed", "dnup"):
        taken = [w for n in range(2, 6) for seed in range(DEALS) for w in waits(name, n, seed)]
        print(f"| {name} | {1000 * median(taken):.1f} | {1000 * max(taken):.0f} |")


if __name__ == "__main__":
    main()
