"""Does ``tune`` answer in about two minutes on two cores, and does its answer hold?

    python tests/benchmarks/tuning.py [--checks 1000] [--jobs N] [--seed N]

It runs the command with no other flags, and plays its answer again under another seed. Time is
processor time, so that a busy machine does not count. The exit status is 1 if either fails.
"""

import argparse
import json
import os
import subprocess
import sys

import playmat

WORDS = "tune the-game --target 50% --vary hand_size=4..8 --vary min_play=1..3 --json"
CORES, SECONDS_ALLOWED = 2, 150


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--checks", type=int, default=1_000, help="games to check the answer with")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--jobs", type=int)
    flags = parser.parse_args()
    command = [sys.executable, "-m", "playmat_cli", *WORDS.split()]
    command += [f"--{name}={n}" for name in ("seed", "jobs") if (n := getattr(flags, name))]

    *candidates, answer = map(json.loads, subprocess.check_output(command).splitlines())
    times = os.times()
    seconds = (times.children_user + times.children_system) / CORES
    for each in candidates:
        print(f"{each['candidate']}: {each['win_rate']:.0%} of {each['games']} games")
    print(f"Seed {answer['seed']}: {answer['options']}, in {seconds:.0f} s on each of two cores.")
    print(f"It claims {answer['win_rate']:.1%} from {answer['games']} games.", flush=True)

    terms = {"games": flags.checks, "seed": answer["seed"] + 1, "jobs": flags.jobs}
    rate, low, high = playmat.simulate("the-game", options=answer["options"], **terms).win_rate
    print(f"Another seed gives {rate:.1%} ({low:.1%} to {high:.1%}) in {flags.checks} games.")
    claimed_low, claimed_high = answer["win_interval"]
    holds = low <= claimed_high and claimed_low <= high
    print("The answer is", "near" if answer["near"] else "not near", "the target, and", end=" ")
    print("it holds." if holds else "it does not hold.")
    return 0 if holds and seconds <= SECONDS_ALLOWED else 1


if __name__ == "__main__":
    sys.exit(main())
