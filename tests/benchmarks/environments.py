"""Random games through the learning environment: its sizes, its speed, and that no move is missed.

python tests/benchmarks/environments.py [--games 1000] [--only GAME]
"""

import argparse
import sys
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

import playmat
from rl_tables import TABLES, make, spec_of

TIMED_GAMES = 20


def play(env, seed, observing):
    """Play random moves. Returns the number of steps, and the legal moves met."""
    env.reset(seed=seed)
    rng, steps, met = Random(seed), 0, set()
    while env.game.result is None:
        legal = env.game.legal_moves()
        if sum(map(len, env._spelling._next.values())) != len(legal):
            raise SystemExit(f"seed {seed}, move {env.game.moves}: a legal move has no spelling")
        met.update(legal)
        steps += len(make(env, rng.choice(legal), observing=observing))
    return steps, met


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=31_000)
    parser.add_argument("--only")
    flags = parser.parse_args()

    columns = "game", "players", "actions", "observation", "moves met", "spelled out", "steps/s"
    print(f"| {' | '.join(columns)} |\n" + "|---" * len(columns) + "|")
    for name, players, variant in TABLES:
        if flags.only not in (None, variant or name):
            continue
        env = playmat.rl.env(spec_of(name), players, variant=variant)
        start = time.process_time()
        steps = sum(play(env, seed, observing=True)[0] for seed in range(TIMED_GAMES))
        speed = round(steps / (time.process_time() - start), -2)
        met, words = set(), set(env.words)
        for seed in range(flags.seed, flags.seed + flags.games):
            met |= play(env, seed, observing=False)[1]
        spelled_out = sum(not words.issuperset(str(move).split()) for move in met)
        size = env.observation_space("seat_1")["observation"].shape[0]
        figures = env.max_num_agents, len(env.words), size, len(met), spelled_out, int(speed)
        print(f"| {variant or name} | {' | '.join(f'{n:,}' for n in figures)} |", flush=True)


if __name__ == "__main__":
    main()
