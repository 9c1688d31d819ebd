"""How many deals that ``expert`` loses ``solve`` wins: ``python tests/benchmarks/solving.py``.

Each winning line is saved and read back, which checks every move of it.
"""

import argparse
import tempfile
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from time import process_time

import playmat
from playmat.lab import SOLVE_EFFORT

TABLES = {"the-game": 1, "cursed": 2}


def lost_games(name, players, first_seed):
    for seed in count(first_seed):
        game = playmat.new_game(name, players, seed=seed, record=True)
        if not playmat.run(game, "expert").winners:
            yield game


def is_a_win_when_read_back(line):
    with tempfile.TemporaryDirectory() as folder:
        playmat.save_log(line, Path(folder, "win.jsonl"))
        return bool(playmat.read_log(Path(folder, "win.jsonl")).result.winners)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--effort", type=int, default=SOLVE_EFFORT)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    for name in flags.games:
        answers, seconds = [], []
        for game in islice(lost_games(name, TABLES[name], flags.seed), flags.deals):
            began = process_time()
            solution = playmat.solve(game, effort=flags.effort)
            seconds.append(process_time() - began)
            answers.append(solution.winnable)
            assert not solution.winnable or is_a_win_when_read_back(solution.line)
            found = f"until {solution.until}, lost from {solution.lost_from} of {game.moves}"
            print(f"  seed {game.seed}: {answers[-1]}, {found}, {seconds[-1]:.1f} s", flush=True)
        print(
            f"{name} for {TABLES[name]}: {answers.count(True)} of {len(answers)} won, "
            f"{answers.count(False)} shown to be lost; "
            f"{fmean(seconds):.1f} CPU-seconds on average, {max(seconds):.1f} at most"
        )


if __name__ == "__main__":
    main()
