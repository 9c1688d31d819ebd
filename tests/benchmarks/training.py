"""How strong ``playmat train`` makes a bot. In full it takes some hours of CPU time.

python tests/benchmarks/training.py [ROW...] [--decisions N] [--seeds 3] [--games N] [--jobs N]
"""

import argparse
import os
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from scipy.stats import spearmanr

import playmat
from playmat.lab import Comparer, RunSpec
from playmat.learning import Trainer
from playmat.workers import open_workers

sys.path.append(str(Path(__file__).parents[2] / "docs" / "examples" / "playmat-hearts"))

# From nothing: the game, its players, a variant, the other seats, the measure and its floor.
FLOORS = {
    "the-game": ("the-game", 2, None, None, "score", 9),
    "extreme": ("the-game", 2, "extreme", None, "score", 45),
    "face-to-face": ("face-to-face", 2, None, "greedy", "wins", 60),
    "dnup": ("dnup", 3, None, "greedy", "wins", 55),
    "cursed": ("cursed", 2, None, None, "wins", 8),
    "hearts": ("hearts", 4, None, "random", "score", 3.5),
}
FROM_EXPERT = {
    "small-pockets": ("cursed", 5),
    "push-your-luck": ("cursed", 5),
    "scout": ("cursed", 5),
    "traitor": ("cursed", 3),
    "pass-left": ("dnup", 3),
}
ORDERED = ("standard", "family", "on-fire", "expert", "master", "extreme")


def trained(flags, seed, game, players, variant, *, from_nothing=True):
    """A new bot, which is then the seat ``trained``."""
    run_spec = RunSpec.of(game, players, None, variant, seed=seed)
    trainer = Trainer(run_spec, "", flags.decisions, from_nothing=from_nothing, force=True)
    began = time.process_time()
    with open_workers(flags.jobs) as workers:
        for _ in trainer.learn(workers):
            pass
    trainer.save()
    spent = time.process_time() - began
    print(f"  seed {seed}: {trainer.done:,} decisions, {spent:.0f} CPU-seconds in this process")
    return trainer


def play(flags, game, players, variant, seats, games=None, jobs=None):
    terms = {"games": games or flags.games, "seed": flags.seed, "jobs": jobs or flags.jobs}
    run = playmat.simulate(game, players, variant=variant, seats=seats, **terms)
    if run.failed:
        raise SystemExit(run.failures[0].fault)
    return run


def shown(estimate, scale=1):
    return "{:.1f} ({:.1f} to {:.1f})".format(*(scale * x for x in estimate)) if estimate else "-"


def figures(run):
    return f"wins {shown(run.win_rate, 100)}, score {shown(run.mean_score)}"


def floor(flags, row):
    game, players, variant, rival, measure, limit = FLOORS[row]
    if game == "hearts":
        [game] = __import__("playmat_hearts").playmat_games()
    found = []
    for seed in flags.training_seeds:
        trained(flags, seed, game, players, variant)
        run = play(flags, game, players, variant, ["trained", rival or "trained"])
        found.append(100 * run.win_rate.value if measure == "wins" else run.mean_score.value)
        print(f"    {figures(run)}")
    is_met = median(found) >= limit if measure == "wins" else median(found) <= limit
    print(f"  median {measure} {median(found):.1f}; {'meets' if is_met else 'MISSES'} {limit}")


def new_game(flags, row):
    from briscola import BRISCOLA

    for seed in flags.training_seeds:
        trained(flags, seed, BRISCOLA, 2, None)
        print(
            "    against the rule of thumb:",
            figures(play(flags, BRISCOLA, 2, None, "trained,thumb")),
        )
    seconds = {}
    for bot, games in ("trained", 100), ("search", 2):
        began = time.process_time()
        play(flags, BRISCOLA, 2, None, bot, games, jobs=1)
        seconds[bot] = (time.process_time() - began) / games
    times = seconds["search"] / seconds["trained"]
    print(f"  CPU-seconds a game: {seconds}; {times:.0f} times as quick")


def from_expert(flags, row):
    """Bots with the same habits play alike, so they are measured once."""
    plans, found = {}, []
    for seed in flags.training_seeds:
        trainer = trained(flags, seed, *FROM_EXPERT[row], row, from_nothing=False)
        expert, *_, new = trainer.plans()
        found.append(habits := trainer.newest.habits)
        plans.setdefault((), expert)
        plans.setdefault(habits, new._replace(run=replace(new.run, seed=plans[()].run.seed)))
        print("   ", " ".join(map(str, habits)) or "It plays as the expert does.")
    gains = {(): 0}
    if len(plans) > 1:
        with open_workers(flags.jobs) as workers:
            arms = Comparer(list(plans.values()), flags.games, None).run(workers, lambda: None).arms
        print(f"    expert: {figures(arms[0].simulation)}")
        for habits, arm in list(zip(plans, arms, strict=True))[1:]:
            gain = arm.difference.win_rate.estimate
            gains[habits] = 100 * gain.value
            print(f"    {habits}: {figures(arm.simulation)}; gain {shown(gain, 100)}")
    print(f"  median gain on paired deals: {median(map(gains.get, found)):.1f} points")


def order(flags, row):
    def cards_left(variant, bot):
        run = play(flags, "the-game", 2, variant, bot)
        print(f"    {variant}, {bot}: {figures(run)}")
        return run.mean_score.value

    by_expert = [cards_left(variant, "expert") for variant in ORDERED]
    for seed in flags.training_seeds:
        by_trained = []
        for variant in ORDERED:
            trained(flags, seed, "the-game", 2, variant)
            by_trained.append(cards_left(variant, "trained"))
        print(f"  Spearman's correlation: {spearmanr(by_expert, by_trained).statistic:.2f}")


ROWS = {
    **dict.fromkeys(FLOORS, floor),
    "new-game": new_game,
    **dict.fromkeys(FROM_EXPERT, from_expert),
    "order": order,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--decisions", type=int, help="by default, as many as playmat train takes")
    parser.add_argument("--seeds", type=int, default=3, help="how many bots to train for a row")
    parser.add_argument("--games", type=int, default=1_000, help="fresh deals for each")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    flags = parser.parse_args()
    flags.training_seeds = range(flags.seed, flags.seed + flags.seeds)
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as os.environ["PLAYMAT_DATA"]:
        for row in flags.rows or ROWS:
            print(row)
            ROWS[row](flags, row)


if __name__ == "__main__":
    main()
