"""Array types, and the few operations on ragged data that every layer uses."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]


def bounds_of(sizes: Array | list[int]) -> Ints:
    """Where consecutive segments start, and the last one ends: [2, 3] gives [0, 2, 5]."""
    bounds = np.zeros(len(sizes) + 1, np.intp)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def sizes_of(bounds: Ints) -> Ints:
    return bounds[1:] - bounds[:-1]


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`arange(start, start + size)` for each pair, end to end."""
    bounds = bounds_of(sizes)
    places: Ints = np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(sizes)
    return places


def segment_sums(values: Array, bounds: Ints) -> Floats:
    """The sum of the rows in each segment; an empty segment sums to 0."""
    filled = bounds[1:] > bounds[:-1]
    sums = np.zeros((len(filled), *values.shape[1:]))
    # reduceat would give an empty segment the next one's first row.
    sums[filled] = np.add.reduceat(values, bounds[:-1][filled], dtype=np.float64)
    return sums


def ratio(numerator: Array, denominator: Array) -> Floats:
    """Element-wise division in which anything over 0 is 0."""
    quotient: Floats = numerator / np.where(denominator == 0, np.inf, denominator)
    return quotient


class GrowingArray:
    """An array that is appended to in amortized constant time."""

    def __init__(self, first: Array) -> None:
        self._store = self.values = first

    def extend(self, more: Array) -> None:
        used, needed = len(self.values), len(self.values) + len(more)
        if needed > len(self._store):
            self._store = np.empty((2 * needed, *more.shape[1:]), self.values.dtype)
            self._store[:used] = self.values
        self._store[used:needed] = more
        self.values = self._store[:needed]
