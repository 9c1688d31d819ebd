"""Does ``greedy`` in The Game score what other engines measured for the same policy?

    python tests/benchmarks/greedy_table.py [--games 100000]

The exit status is 1 if a figure is further off than chance allows.
"""

import argparse
import math
import sys

from playmat.lab.simulation import simulate

# Wins in %, as published by luisrslz/TGEngine, whose policy this is. It gives none for two.
PUBLISHED = {1: 3.69, 3: 4.41, 4: 7.11, 5: 8.26}
# Wins in % and mean cards left, from a second engine over 400,000 games.
SECOND = {1: (3.73, 17.75), 2: (10.19, 9.98), 3: (4.43, 14.17), 4: (7.16, 9.98), 5: (8.23, 8.38)}
FULL_SIZE, POINTS_ALLOWED, CARDS_ALLOWED = 100_000, 0.3, 0.15


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=FULL_SIZE, help="for each player count")
    parser.add_argument("--players", type=int, nargs="+", choices=SECOND, default=list(SECOND))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    flags = parser.parse_args()
    slack = math.sqrt(max(1, FULL_SIZE / flags.games))
    points, cards = POINTS_ALLOWED * slack, CARDS_ALLOWED * slack

    print(f"{flags.games:,} games a row, seed {flags.seed}.", end=" ")
    print(f"To agree is to lie within {points:.2f} points and {cards:.2f} cards.\n")
    print("| players | wins, % | published | second engine | cards left | second engine | agrees |")
    print("|---" * 7 + "|")
    verdicts = []
    for players in flags.players:
        run = simulate(
            "the-game", players, seats="greedy", games=flags.games, seed=flags.seed, jobs=flags.jobs
        )
        wins, low, high = (100 * rate for rate in run.win_rate)
        left = run.mean_score.value
        their_wins, their_left = SECOND[players]
        furthest = max(abs(wins - their_wins), abs(wins - PUBLISHED.get(players, their_wins)))
        verdicts.append(furthest <= points and abs(left - their_left) <= cards and not run.failed)
        print(
            f"| {players} | {wins:.2f} ({low:.2f} to {high:.2f}) | {PUBLISHED.get(players, '')} "
            f"| {their_wins} | {left:.2f} | {their_left} | {'yes' if verdicts[-1] else 'no'} |",
            flush=True,
        )
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
