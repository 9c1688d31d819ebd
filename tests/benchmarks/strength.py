"""How often ``expert`` wins, and what it costs beside ``greedy``.

    python tests/benchmarks/strength.py [--rows the-game dnup] [--players 2 3] [--games 2000]

Costs are CPU time, the workers' included, which Windows does not report: there, give --jobs 1.
"""

import argparse
import os
from typing import NamedTuple

from playmat.lab.simulation import simulate


class Row(NamedTuple):
    title: str
    game: str
    seats: str
    floors: dict[int, int]
    variant: str | None = None


ROWS = {
    "the-game": Row("The Game", "the-game", "expert", {1: 27, 2: 68, 3: 50, 4: 65, 5: 68}),
    "silent": Row("The Game, silent", "the-game", "expert", {2: 62, 3: 45, 4: 57, 5: 64}, "silent"),
    "cursed": Row("Cursed!", "cursed", "expert", dict.fromkeys(range(1, 6), 35)),
    "dnup": Row("dnup, against greedy", "dnup", "expert,greedy", {2: 89, 3: 80, 4: 72, 5: 63}),
}


def timed(row, players, seats, games, flags):
    """A simulation, and the milliseconds of CPU time that one of its games took."""
    before = sum(os.times()[:4])
    terms = {"variant": row.variant, "seed": flags.seed, "jobs": flags.jobs}
    run = simulate(row.game, players, seats=seats, games=games, **terms)
    if run.failed:
        raise SystemExit(f"{row.title}: {run.failures[0]}")
    return run, 1000 * (sum(os.times()[:4]) - before) / games


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--players", type=int, nargs="+", default=range(1, 6))
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--greedy-games", type=int, default=1_000, help="for the cost of greedy")
    parser.add_argument("--seed", type=int, default=2718, help="one that tuning has not used")
    parser.add_argument("--jobs", type=int)
    flags = parser.parse_args()

    print(f"{flags.games:,} games a row, seed {flags.seed}, with 95% intervals.\n")
    print("| game | players | wins, % | floor | met | ms a game | greedy, ms | times greedy |")
    print("|---" * 8 + "|")
    for row in map(ROWS.get, flags.rows):
        for players in sorted(row.floors.keys() & flags.players):
            run, cost = timed(row, players, row.seats, flags.games, flags)
            _, baseline = timed(row, players, "greedy", flags.greedy_games, flags)
            wins, low, high = (100 * rate for rate in run.win_rate)
            floor = row.floors[players]
            print(
                f"| {row.title} | {players} | {wins:.1f} ({low:.1f} to {high:.1f}) | {floor} "
                f"| {'yes' if wins >= floor else 'no'} | {cost:.0f} | {baseline:.1f} "
                f"| {cost / baseline:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
