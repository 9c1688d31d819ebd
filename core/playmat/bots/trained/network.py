"""Named features as rows of numbers, and the small network that reads them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Features = dict[str, tuple[float, ...]]
Block = tuple[str, int]
"""The name of a feature, and how many numbers it has."""

UNITS = 64


class Columns:
    """Gives each known feature its columns in a row. Any other feature is left out."""

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.blocks, self.width = list(blocks), 0
        self._places: dict[Block, tuple[int, Struct]] = {}
        for name, size in self.blocks:
            self._places[name, size] = 4 * self.width, Struct(f"{size}f")
            self.width += size

    def __reduce__(self) -> tuple[Any, ...]:
        return Columns, (self.blocks,)

    def matrix(self, rows: Sequence[Features], unknown: list[Block]) -> Array:
        data, places = bytearray(4 * self.width * len(rows)), self._places
        for number, row in enumerate(rows):
            start = 4 * self.width * number
            for name, values in row.items():
                if place := places.get(block := (name, len(values))):
                    place[1].pack_into(data, start + place[0], *values)
                else:
                    unknown.append(block)
        return np.frombuffer(data, np.float32).reshape(len(rows), self.width)


class Pass(NamedTuple):
    """What a network has worked out, layer by layer."""

    first: Array
    second: Array
    output: Array


@dataclass
class Network:
    """Two layers of rectified units. Further columns of the first go straight to the output."""

    inputs: list[Array]
    """The first layer's weights, for each of several matrices of features."""
    bias: Array
    middle: Array
    middle_bias: Array
    last: Array

    @classmethod
    def new(cls, groups: int, outputs: int, rng: np.random.Generator) -> "Network":
        """One that reads nothing yet, and gives zeros."""
        return cls(
            [np.zeros((0, UNITS + outputs), np.float32)] * groups,
            np.zeros((1, UNITS + outputs), np.float32),
            rng.normal(0, UNITS**-0.5, (UNITS, UNITS)).astype(np.float32),
            np.zeros((1, UNITS), np.float32),
            np.zeros((UNITS, outputs), np.float32),
        )

    @property
    def weights(self) -> list[Array]:
        return [*self.inputs, self.bias, self.middle, self.middle_bias, self.last]

    def forward(self, rows: Sequence[Array], counts: Array | None = None) -> Pass:
        """With ``counts``, each row of the other matrices goes with so many rows of the last."""
        shared = self.bias
        for matrix, weights in zip(rows[:-1], self.inputs, strict=False):
            shared = shared + matrix @ weights
        sums = rows[-1] @ self.inputs[-1]
        sums += shared if counts is None else shared.repeat(counts, axis=0)
        first = np.maximum(sums[:, :UNITS], 0)
        second = np.maximum(first @ self.middle + self.middle_bias, 0)
        return Pass(first, second, second @ self.last + sums[:, UNITS:])

    def backward(self, done: Pass, slopes: Array) -> tuple[Array, Array]:
        """From the slopes of a loss at the output, its slopes at the first and the second layer."""
        second = np.dot(slopes, self.last.T) * (done.second > 0)
        return np.hstack([(second @ self.middle.T) * (done.first > 0), slopes]), second
