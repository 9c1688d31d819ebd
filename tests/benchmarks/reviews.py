"""Whether a review can be believed, and what it costs: ``python tests/benchmarks/reviews.py PART``.

calibration   how often positions given about 20, 50 and 80% were won
blunders      how often a planted blunder is among the top three findings
growth        time and memory at ten times the usual deck, players or length
time          CPU time for seat 1 of a won game of The Game
"""

import argparse
import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random

import playmat
from playmat.lab import REVIEW_EFFORT
from playmat.lab.reviews.chances import Forecast
from playmat.lab.reviews.effort import Budget
from playmat.lab.reviews.stages import LEARNING_SHARE, steps_for
from playmat.lab.reviews.stand_ins import StandIns
from playmat.logs import history_of
from playmat.session import Lineup

BANDS = ((0.1, 0.3), (0.4, 0.6), (0.7, 0.9))
TIMED_LOG = Path(__file__).parent.parent / "lab" / "won-beside-an-expert.jsonl"


def played(name, seats, seed, players=2, **terms):
    game = playmat.new_game(name, players, seed=seed, record=True, **terms)
    playmat.run(game, seats)
    return game


def graph_of(game, effort):
    """Seat 1's chances, as a review finds them. Its findings would double the time."""
    budget = Budget(game, steps_for(game, effort), lambda done: None)
    forecast = Forecast(game, 1, StandIns(game, game.seats, budget))
    budget.begin(LEARNING_SHARE)
    forecast.learn()
    budget.begin(0)
    return [position[0] for position in forecast.course()[0][:-1]]


def calibration(flags):
    """The positions of one game share its outcome, so the games in a band are the real sample."""
    seen = {(level, band): [] for level in flags.levels for band in BANDS}
    for number in range(1, flags.games + 1):
        for level in flags.levels:
            game = played(flags.game, level, flags.seed + number)
            graph = graph_of(game, flags.effort)
            for low, high in BANDS:
                inside = [chance for chance in graph if low <= chance <= high]
                seen[level, (low, high)].append((inside, 1 in game.result.winners))
        if number % 25 == 0 or number == flags.games:
            print(f"\n{number} games | band | games in it | positions | given, % | won, %")
            for (level, band), games in seen.items():
                count = sum(len(inside) for inside, _ in games)
                given = sum(sum(inside) for inside, _ in games) / (count or 1)
                won = sum(len(inside) * won for inside, won in games) / (count or 1)
                figures = sum(bool(inside) for inside, _ in games), count, f"{given:.0%}"
                print(level, band, *figures, f"{won:.0%}", sep=" | ", flush=True)


def with_blunder(name, level, seed):
    """Seat 1 plays at that level, but once makes a move from the expert's worst third."""
    game, rng = playmat.new_game(name, 2, seed=seed, record=True), Random(seed)
    when = rng.randrange(int(0.7 * played(name, level, seed).moves))
    history_of(game).reseat(["human", level])
    expert, lineup, planted = playmat.make_bot(name, "expert"), Lineup(game, level), None
    while game.result is None:
        if planted is None and game.moves >= when and game.seat == 1:
            ranking = expert.rank(game.view(1), rng)
            if len(ranking) >= 3:
                planted = game.moves
                game.play(rng.choice(ranking[-(len(ranking) // 3) :]).move)
                continue
        lineup.step()
    return game, planted


def blunders(flags):
    found = tried = 0
    for number in range(flags.games):
        level = flags.levels[number % len(flags.levels)]
        game, planted = with_blunder(flags.game, level, flags.seed + number)
        if planted is not None:
            verdict = playmat.review(game, 1, effort=flags.effort)
            hit = planted in [finding.at for finding in verdict.findings]
            found, tried = found + hit, tried + 1
            judged = f"judged as {verdict.levels[0]}, in {verdict.measure}"
            print(f"{level}, {judged}, move {planted + 1}: {found} of {tried}", flush=True)


def growth(flags):
    with tempfile.TemporaryDirectory() as folder:
        crowd = Path(folder, "crowd.yaml")
        crowd.write_text("game: the-game\nplayers: 1-20\noptions: {hand_size: 4}\n")
        long = {"highest_card": 999, "backwards_steps": list(range(1, 21))}
        jobs = {
            "usual": {},
            "deck": {"options": {"highest_card": 999}},
            "players": {"players": 20, "variant": crowd},
            "deck and length": {"options": long | {"hand_size": 30}},
        }
        games = {job: played("the-game", "greedy", flags.seed, **jobs[job]) for job in jobs}
    print("ten times the | moves | CPU seconds | peak MB | moves not reached")
    for job, game in games.items():
        began = time.process_time()
        verdict = playmat.review(game, effort=flags.effort)
        seconds = time.process_time() - began
        tracemalloc.start()
        playmat.review(game, effort=flags.effort)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        figures = game.moves, f"{seconds:.1f}", f"{peak:.1f}", verdict.unexamined
        print(job, *figures, sep=" | ", flush=True)


def timed(flags):
    game, began = playmat.read_log(TIMED_LOG), time.process_time()
    playmat.review(game, 1, effort=flags.effort)
    print(f"{time.process_time() - began:.1f} CPU-seconds")


def main():
    parts = {part.__name__: part for part in (calibration, blunders, growth)}
    parts["time"] = timed
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=parts)
    parser.add_argument("--game", default="the-game")
    parser.add_argument("--levels", nargs="+", default=["casual", "skilled"])
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--effort", type=int, default=REVIEW_EFFORT)
    parser.add_argument("--seed", type=int, default=52_000)
    flags = parser.parse_args()
    parts[flags.part](flags)


if __name__ == "__main__":
    main()
