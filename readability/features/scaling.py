"""Bringing blocks to one scale, with figures from the training rows alone."""

from dataclasses import dataclass

import numpy as np

from readability.arrays import Array, Floats, ratio
from readability.features.block import Block, Matrix, finite, is_dense, require, width_of
from readability.features.rows import Rows

SCALINGS = ("standard", "positive", "range")
"""Dense blocks as standard scores, each about as long as a row of TF-IDF; dense blocks from 0 to 1;
and terms from 0 to 1 as well."""
FARTHEST_SCORE = 4.0
NO_LIMIT = 1e30


@dataclass(frozen=True, eq=False)
class Scaled:
    block: Block
    offsets: Floats
    factors: Floats
    low: float
    high: float
    """Scaled values are held between these, so that one odd text can't outweigh all else."""

    def __post_init__(self) -> None:
        require(self.offsets.shape == self.factors.shape == (width_of(self.block),))
        require(finite(self.offsets, self.factors), self.low <= self.high)

    @property
    def width(self) -> int:
        return len(self.factors)

    @property
    def names(self) -> list[str]:
        return self.block.names

    def transform(self, rows: Rows) -> Matrix:
        return self.apply(self.block.transform(rows))

    def apply(self, matrix: Matrix) -> Matrix:
        """A value that is missing (NaN) becomes 0."""
        if is_dense(matrix):
            scaled = np.nan_to_num((matrix - self.offsets) * self.factors)
            return scaled.clip(self.low, self.high).astype(np.float32)
        matrix = matrix.copy()
        matrix.data *= self.factors[matrix.indices]
        matrix.data.clip(self.low, self.high, out=matrix.data)
        return matrix


def scale(block: Block, matrix: Matrix, scaling: str, weight: float = 1) -> tuple[Block, Matrix]:
    """Sparse blocks keep their zeros, and except under `range` the weights they came with."""
    width = matrix.shape[1]
    offsets: Array = np.zeros(width, np.float32)
    if not is_dense(matrix):
        if scaling != "range":
            if weight == 1:
                return block, matrix
            scaled = Scaled(block, offsets, np.full(width, weight, np.float32), 0, NO_LIMIT)
            return scaled, scaled.apply(matrix)
        highest = np.zeros(width, np.float32)
        np.maximum.at(highest, matrix.indices, matrix.data)
        scaled = Scaled(block, offsets, ratio(np.full(1, weight, np.float32), highest), 0, weight)
        return scaled, scaled.apply(matrix)
    known = np.ma.masked_invalid(matrix)
    if scaling != "standard":
        offsets, spread = known.min(axis=0).filled(0), known.ptp(axis=0).filled(0)
        reach, low, high = weight, 0.0, weight
    else:
        offsets, spread = known.mean(axis=0).filled(0), known.std(axis=0).filled(0)
        reach = weight / width**0.5
        low, high = -FARTHEST_SCORE * reach, FARTHEST_SCORE * reach
    spread[spread <= 1e-6 * np.abs(offsets)] = 0  # A constant column has only rounding errors.
    scaled = Scaled(block, offsets, ratio(np.array(reach), spread), low, high)
    return scaled, scaled.apply(matrix)


def unscaled(block: Block) -> Block:
    return block.block if isinstance(block, Scaled) else block
