"""A measure of each sentence, summed up for its text."""

import numpy as np

from readability.arrays import Array, Floats, Ints, segment_sums, sizes_of


def spread_names(measure: str) -> list[str]:
    return [f"{measure}_{figure}" for figure in ("mean", "sd", "max")]


def spread(values: Array, bounds: Ints) -> Floats:
    """Each segment's mean, population standard deviation and maximum; NaN if it is empty."""
    sizes = sizes_of(bounds)
    counts = np.where(sizes, sizes, np.nan)
    means = segment_sums(values, bounds) / counts
    variances = segment_sums((values - means.repeat(sizes)) ** 2, bounds) / counts
    highest = np.full(len(sizes), np.nan)
    highest[sizes > 0] = np.maximum.reduceat(values, bounds[:-1][sizes > 0])
    return np.column_stack([means, np.sqrt(variances), highest])
