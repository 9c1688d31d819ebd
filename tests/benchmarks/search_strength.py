"""How ``search`` does beside the simple bots, on the same deals.

python tests/benchmarks/search_strength.py [--effort 50] [--games 60]
"""

import argparse

import playmat

# A game, its players, and the bot in the other seats; None for a team of one kind.
TABLES = (("the-game", 2, None), ("cursed", 2, None), ("dnup", 3, "greedy"))


def shown(estimate, scale=1):
    return (
        "-"
        if estimate is None
        else "{:.1f} ({:.1f} to {:.1f})".format(*(scale * x for x in estimate))
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--effort", type=int, default=50)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=2718)
    flags = parser.parse_args()

    print(f"{flags.games:,} games a row, seed {flags.seed}, with 95% intervals.\n")
    print("| game | players | bot | wins, % | mean score | seconds |\n" + "|---" * 6 + "|")
    for game, players, rivals in TABLES:
        for bot in ("random", "greedy", f"search:{flags.effort}"):
            seats = [bot, rivals or bot]
            run = playmat.simulate(game, players, seats=seats, games=flags.games, seed=flags.seed)
            if run.failed:
                raise SystemExit(f"{game}: {run.failures[0]}")
            figures = shown(run.win_rate, 100), shown(run.mean_score), f"{run.seconds:.0f}"
            print(f"| {run.spec.title} | {players} | {bot} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
