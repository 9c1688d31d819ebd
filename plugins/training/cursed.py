"""How the Cursed! expert's network is trained. playmat_cursed/bots/features.py has its terms.

The deals are played by cursed_engine/, so this needs a C compiler. The network learns two things at
once from them: to predict who wins (temporal differences), and to prefer the plans that turned out
better than it predicted (the policy gradient). The first alone plays several points worse.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from playmat.learning import Soap
from playmat.workers import Workers
from playmat_cursed.bots.features import TERMS
from training.learning import FIRST_SEED, Stage
from training.student import Array, Weights

STAGES = [Stage(150, 150, 0.02), Stage(2_000, 600, 0.012), Stage(1_500, 2_000, 0.005)]
"""The step falls to a tenth within each. The first only learns to predict."""

UNITS = 20
_POLICY = 40  # How much the policy gradient counts beside the predictions.
_TEMPERATURE = 0.045  # In log-odds, when the students choose.
_TRACE = 0.92  # For each turn.
_DIGITS = 3

_SEATS = 5
_NUMBERS = (
    "players", "seals", "highest", "highest_item", "limit", "group", "voluntary", "partial", "talk",
    "plain", "phase", "seat", "active", "passes", "to_come", "display", "items", "attackers",
    "covered",
)  # fmt: skip
GAME = np.dtype(
    [*((name, "i8") for name in _NUMBERS), ("hands", "i8", _SEATS), ("aside", "i8", _SEATS)]
)
_RESULTS = ("share", "chance", "worth", "push", "stop", "seat", "outcome")
ROW = np.dtype([("terms", "f4", len(TERMS)), *((name, "f4") for name in _RESULTS)])
NETWORK = np.dtype(
    [("inner", "f4", (len(TERMS), UNITS)), ("direct", "f4", len(TERMS)), ("outer", "f4", UNITS)]
)


@cache
def engine() -> ctypes.CDLL:
    """cursed_engine/, compiled for this machine."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        library = Path(folder, "cursed.so")
        source = Path(__file__).with_name("cursed_engine") / "play.c"
        flags = ["-O3", "-march=native", "-ffast-math", "-fPIC", "-c"]
        compiler, compiled = os.environ.get("CC", "cc"), library.with_suffix(".o")
        subprocess.run([compiler, *flags, source, "-o", compiled], check=True)
        # Linked apart, since -ffast-math here would change the arithmetic of the whole process.
        subprocess.run([compiler, "-shared", compiled, "-o", library, "-lm"], check=True)
        loaded = ctypes.CDLL(str(library))
    pointer, whole, real = ctypes.c_void_p, ctypes.c_int64, ctypes.c_float
    loaded.play.argtypes = [pointer, pointer, whole, whole, real, real, pointer, whole, pointer]
    loaded.best_worth.argtypes, loaded.best_worth.restype = [pointer, pointer, whole], real
    return loaded


def play(network: Array, games: Array, seed: int, rows: Array) -> tuple[Array, Array]:
    """The rows that the games fill, and which games were won."""
    won = np.zeros(len(games), "f4")
    count = engine().play(
        network.ctypes.data, games.ctypes.data, len(games), seed, _TEMPERATURE, _TRACE,
        rows.ctypes.data, len(rows), won.ctypes.data,
    )  # fmt: skip
    return rows[:count], won


def tables(count: int, rng: np.random.Generator) -> Array:
    """Mostly the standard game among experts, with some other options and some plain partners."""
    games, players = np.zeros(count, GAME), rng.integers(1, _SEATS + 1, count)
    games["players"], games["seals"] = players, np.array([0, 3, 4, 4, 5, 5])[players]
    games["highest"], games["limit"], games["group"], games["talk"] = 40, 6, 2, 1

    def vary(name: str, share: float, values: Array | int) -> None:
        games[name] = np.where(rng.random(count) < share, values, games[name])

    vary("seals", 0.2, rng.integers(0, 9, count))
    vary("highest", 0.07, rng.integers(15, 57, count))
    games["highest_item"] = games["highest"]
    vary("highest_item", 0.05, games["highest"] + rng.integers(-3, 5, count))
    vary("limit", 0.07, rng.integers(3, 10, count))
    vary("group", 0.03, rng.integers(3, 5, count))
    vary("voluntary", 0.05, 1)
    vary("partial", 0.05, 1)
    vary("talk", 0.05, 0)
    vary("plain", 0.2, rng.integers(0, 1 << _SEATS, count))
    return games


def _gradient(network: Array, rows: Array, policy: float) -> Array:
    """Of the loss: a row for each term and then for ``outer``, and a last column for ``direct``."""
    misses = (rows["stop"] > 0) * rows["share"] * (rows["worth"] - rows["outcome"])
    slopes = misses - np.float32(policy) * rows["push"]
    gradient = np.zeros((len(TERMS) + 1, UNITS + 1))
    for start in range(0, len(rows), 2048):  # Small parts stay in the processor's cache.
        terms, slope = rows["terms"][start : start + 2048], slopes[start : start + 2048]
        units = np.maximum(terms @ network["inner"], 0)
        gradient[:-1, :-1] += terms.T @ ((units > 0) * slope[:, None]) * network["outer"]
        gradient[:-1, -1] += slope @ terms
        gradient[-1, :-1] += slope @ units
    return gradient


def train(workers: Workers, effort: float) -> Weights:
    """One process is enough, so the workers stay idle."""
    rng, seed = np.random.default_rng(FIRST_SEED), FIRST_SEED
    network: Array = np.zeros((), NETWORK)
    network["inner"] = rng.normal(0, 0.2, network["inner"].shape)
    network["outer"] = rng.normal(0, 0.1, UNITS)
    values = network.reshape(1).view("f4")
    inner, outer = Soap((len(TERMS), UNITS + 1)), Soap((1, UNITS))
    for number, (rounds, deals, step) in enumerate(stage.scaled(effort) for stage in STAGES):
        space, mean, wins = np.zeros(deals * 1_000, ROW), values.copy(), 0.0
        for done in range(rounds):
            rows, won = play(network, tables(deals, rng), seed, space)
            gradient = _gradient(network, rows, _POLICY if number else 0) / deals
            size = step * (1 - 0.9 * done / rounds)
            change = size * inner.direction(gradient[:-1])
            network["inner"] -= change[:, :-1]
            network["direct"] -= 0.3 * change[:, -1]
            network["outer"] -= 0.3 * size * outer.direction(gradient[-1:, :-1])[0]
            mean += (values - mean) * min(1, 6 / rounds)  # The recent mean evens out the noise.
            seed, wins = seed + deals, wins + won.mean()
        values[:] = mean
        print(f"{seed - FIRST_SEED:,} deals: mean reward {wins / rounds:.3f}", file=sys.stderr)
    return by_name(network)


def by_name(network: Array) -> Weights:
    """The network as weights.json holds it."""
    units = [str(number) for number in range(1, UNITS + 1)]

    def named(names: list[str], values: Iterable[float]) -> dict[str, float]:
        return {name: round(float(v), _DIGITS) for name, v in zip(names, values, strict=True)}

    weights = {
        term: named(["always", *units], [direct, *inner])
        for term, direct, inner in zip(TERMS, network["direct"], network["inner"], strict=True)
    }
    return weights | {"units": named(units, network["outer"])}
