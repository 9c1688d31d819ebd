"""Turning gradients into steps."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from playmat.bots import UNITS, Array, Network, Pass

_UNIT_PACE = 0.2  # The many weights of the units learn noise more readily than the direct ones.


class Soap:
    """Adam, along the axes of the recent gradients (SOAP, by Vyas and others, 2024).

    The moves of one decision differ little beside how much positions differ, and plain Adam is slow
    to learn such differences.
    """

    def __init__(self, shape: Sequence[int], dtype: Any = float, period: int = 10) -> None:
        """The axes are found again every ``period`` steps, and at first more often."""
        (rows, columns), self.steps, self.period = shape, 0, period
        self.mean, self.square = np.zeros((2, rows, columns), dtype)
        self.left, self.right = np.zeros((rows, rows), dtype), np.zeros((columns, columns), dtype)

    def direction(self, gradient: Array) -> Array:
        self.left += 0.02 * (gradient @ gradient.T - self.left)
        self.right += 0.02 * (gradient.T @ gradient - self.right)
        if self.steps < 100 // self.period or self.steps % self.period == 0:
            self.axes = np.linalg.eigh(self.left)[1], np.linalg.eigh(self.right)[1]
        left, right = self.axes
        self.steps += 1
        self.mean += 0.15 * (gradient - self.mean)
        self.square += 0.02 * ((left.T @ gradient @ right) ** 2 - self.square)
        spread = np.sqrt(self.square / (1 - 0.98**self.steps)) + 1e-7
        warmth = min(1, self.steps / 15)
        step: Array = warmth * left @ (left.T @ self.mean @ right / spread) @ right.T
        return step


def spread_of(mean: Array, deviation: Array) -> Array:
    """A feature's scale, with room for one that has hardly varied so far."""
    spread: Array = deviation + 0.1 * abs(mean) + 0.2
    return spread


class Optimiser:
    """Moves a network's weights as though each feature had a mean of 0 and a spread of 1.

    The network itself reads the features as they come, which keeps it quick and its file simple.
    """

    def __init__(self, network: Network) -> None:
        self._network = network
        self._soaps: dict[int, Soap] = {}

    def prepare(self, rows: Sequence[Array], rng: np.random.Generator) -> None:
        """Measure the features. Those that are new to the network get small random weights."""
        network = self._network
        self._means = [matrix.mean(axis=0)[:, None] for matrix in rows]
        self._spreads = [
            spread_of(mean, matrix.std(axis=0)[:, None])
            for matrix, mean in zip(rows, self._means, strict=True)
        ]
        size = (1 + sum(map(len, network.inputs))) ** -0.5
        for number, weights in enumerate(network.inputs):
            noise = rng.normal(0, size, weights.shape).astype(np.float32)
            noise[weights.any(axis=1)] = noise[:, UNITS:] = 0
            self._shift_inputs(number, noise)

    def step(
        self, rows: Sequence[Array], counts: Array | None, done: Pass, slopes: Array, size: float
    ) -> None:
        """One step against the gradient of a loss, given its ``slopes`` at the output."""
        network = self._network
        first, second = network.backward(done, slopes)
        shared = first if counts is None else np.add.reduceat(first, counts.cumsum() - counts)
        bias = shared.sum(axis=0, keepdims=True)
        gradients = [*(matrix.T @ shared for matrix in rows[:-1]), rows[-1].T @ first]
        for number, (mean, spread) in enumerate(zip(self._means, self._spreads, strict=True)):
            gradients[number] = (gradients[number] - mean * bias) / spread
        gradients += bias, done.first.T @ second, second.sum(axis=0)[None], done.second.T @ slopes
        for number, (weights, gradient) in enumerate(zip(network.weights, gradients, strict=True)):
            if number not in self._soaps or self._soaps[number].mean.shape != gradient.shape:
                self._soaps[number] = Soap(gradient.shape, np.float32, period=40)
            change = -size * self._soaps[number].direction(gradient)
            change[:, :UNITS] *= _UNIT_PACE
            if number < len(rows):
                self._shift_inputs(number, change)
            else:
                weights += change

    def _shift_inputs(self, number: int, change: Array) -> None:
        change = change / self._spreads[number]
        self._network.inputs[number] += change
        self._network.bias -= self._means[number].T @ change
