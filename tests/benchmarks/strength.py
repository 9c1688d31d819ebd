"""How often the bots win, and the CPU time of a game.

    python tests/benchmarks/strength.py [--rows the-game extreme] [--players 2 3] [--games 2000]

A floor is the least that a row should win. The time includes the workers', which Windows does not
report: there, give --jobs 1.
"""

import argparse
import os
from itertools import pairwise
from typing import NamedTuple

from playmat import simulate


class Row(NamedTuple):
    game: str
    seats: str
    floors: dict[int, int]
    """By player count."""
    variant: str | list[str] | None = None


SEED = 220635
ANY, TEAMS = dict.fromkeys(range(1, 6), 0), dict.fromkeys(range(2, 6), 0)
LEVELS = "beginner", "casual", "skilled"
ROWS = {
    "the-game": Row("the-game", "expert", {1: 40, 2: 89, 3: 86, 4: 93, 5: 93}),
    "silent": Row("the-game", "expert", {2: 78, 3: 66, 4: 86, 5: 89}, "silent"),
    "extreme": Row("the-game", "expert", {1: 12, 2: 25, 3: 15, 4: 20, 5: 18}, "extreme"),
    **{
        "+".join(names): Row("the-game", "expert", {2: 0, 4: 0}, names)
        for name in ("market", "fresh-start")
        for names in ([name], ["expert", name])
    },
    **{
        "+".join(names): Row("the-game", "expert", {2: 0, 3: 0, 4: 0}, names)
        for names in (["expert"], ["expert", "trade"], ["expert", "breathers"])
    },
    "the-game-mixed": Row("the-game", "greedy,expert", {2: 45}),
    **{f"the-game-{level}": Row("the-game", level, ANY) for level in LEVELS},
    "cursed": Row("cursed", "expert", dict.fromkeys(ANY, 35)),
    "small-pockets": Row("cursed", "expert", {2: 0}, "small-pockets"),
    "cursed-mixed": Row("cursed", "greedy,expert", {2: 27}),
    **{f"cursed-{level}": Row("cursed", level, ANY) for level in LEVELS},
    "dnup": Row("dnup", "expert,greedy", {2: 89, 3: 80, 4: 72, 5: 63}),
    **{
        f"dnup-{level}": Row("dnup", f"{level},{below}", TEAMS)
        for below, level in pairwise(("random", *LEVELS, "expert"))
    },
}


def timed(row, players, flags):
    """A simulation, and the milliseconds of CPU time that one of its games took."""
    simulate(row.game, players, seats=row.seats, variant=row.variant, games=2, jobs=1)  # Warm up.
    before = sum(os.times()[:4])
    terms = {"variant": row.variant, "games": flags.games, "seed": flags.seed, "jobs": flags.jobs}
    run = simulate(row.game, players, seats=row.seats, **terms)
    if run.failed:
        raise SystemExit(f"{row}: {run.failures[0]}")
    return run, 1000 * (sum(os.times()[:4]) - before) / flags.games


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--players", type=int, nargs="+", default=range(1, 6))
    parser.add_argument("--games", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=SEED, help="one that tuning has not used")
    parser.add_argument("--jobs", type=int)
    flags = parser.parse_args()

    print(f"{flags.games:,} games a row, seed {flags.seed}, with 95% intervals.\n")
    print("| row | players | wins, % | floor | met | mean score | ms a game |")
    print("|---" * 7 + "|")
    for name in flags.rows:
        row = ROWS[name]
        for players in sorted(row.floors.keys() & flags.players):
            run, cost = timed(row, players, flags)
            wins, low, high = (100 * rate for rate in run.win_rate)
            floor = row.floors[players]
            verdict = f"{floor} | {'yes' if wins >= floor else 'no'}" if floor else " | "
            print(
                f"| {name} | {players} | {wins:.1f} ({low:.1f} to {high:.1f}) | {verdict} "
                f"| {run.mean_score.value:.2f} | {cost:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
