"""Learning what positions are worth, and so how much better than expected each move did.

A game's end says little about one move, under all the luck that followed it. The change in the
critic's estimate says more. This is known as generalised advantage estimation.
"""

from collections.abc import Sequence

import numpy as np

from playmat.bots import UNITS, Array, Network
from playmat.learning.optimiser import Optimiser, spread_of
from playmat.learning.self_play import EACH_MOVE, Record

# How much of the credit for a decision goes to the one before it.
_MOVE_TRACE, _VALUE_TRACE = 0.65, 0.75
_PASSES = 7
_CAUTION = 3  # In decisions: how strongly the fit holds its weights at 0.
_MEASURED = 2_000


class Critic:
    def __init__(self, network: Network, rng: np.random.Generator) -> None:
        self._network, self._optimiser, self._rng = network, Optimiser(network), rng

    def learn(self, records: Sequence[Record], ends: Array) -> Array:
        """Learn from games and their ``outcomes``. Returns the advantage of each decision."""
        rows = [np.concatenate([r.rows[group] for r in records]) for group in range(EACH_MOVE)]
        self._optimiser.prepare([each[:: 1 + len(each) // _MEASURED] for each in rows], self._rng)
        values = self._fit_outputs(rows, records, ends)
        advantages: Array = (_returns(records, values, ends, _MOVE_TRACE) - values)[:, 0]
        return advantages

    def _fit_outputs(self, rows: list[Array], records: Sequence[Record], ends: Array) -> Array:
        """Fit the weights that lead straight to the output, by least squares. Returns the values.

        Gradient steps would need many times as many games. The units stay as they were drawn.
        """
        network = self._network
        _, units, values = network.forward(rows)
        inputs = np.hstack([*rows, units])
        mean = inputs.mean(axis=0)
        inputs -= mean
        products = (inputs.T @ inputs).astype(float)
        ridge = _CAUTION * spread_of(mean, (products.diagonal() / len(inputs)) ** 0.5) ** 2
        inverse = np.linalg.inv(products + np.diag(ridge))
        parts = [*(matrix[:, UNITS:] for matrix in network.inputs), network.last]
        weights = np.vstack(parts)
        for _ in range(_PASSES):  # Each carries the results a few decisions further back.
            misses = _returns(records, values, ends, _VALUE_TRACE) - values
            change = (inverse @ (inputs.T @ misses - ridge[:, None] * weights)).astype(np.float32)
            weights += change
            values += inputs @ change + misses.mean(axis=0)
            network.bias[:, UNITS:] += misses.mean(axis=0) - mean @ change
        for part in parts:
            part[:], weights = np.split(weights, [len(part)])
        return values


def _returns(records: Sequence[Record], values: Array, ends: Array, trace: float) -> Array:
    """What each position was worth, going by the critic's later ``values`` and the game's end.

    Values and returns count seats from the mover, and ``ends`` from seat 1.
    """
    players, lengths = ends.shape[1] // 2, np.array([len(record.seats) for record in records])
    seats = np.concatenate([record.seats for record in records])
    order = (seats[:, None] - 1 + np.arange(players)) % players
    order = np.hstack([order, order + players])
    by_seat, returns = np.empty_like(values), np.empty_like(values)
    np.put_along_axis(by_seat, order, values, axis=1)
    later, stops = ends.copy(), lengths.cumsum()
    for back in range(1, lengths.max() + 1):  # All the games go backwards together.
        games = np.flatnonzero(lengths >= back)
        lines = stops[games] - back
        returns[lines] = later[games]
        later[games] = trace * later[games] + (1 - trace) * by_seat[lines]
    return np.take_along_axis(returns, order, axis=1)
