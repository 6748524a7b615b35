"""The tests and intervals of an analysis of answers. A value that is NaN is left out."""

from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc, ndtri, stdtrit

from readability.arrays import Bools, Floats, Ints

COVERAGE = 0.95


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    z = float(ndtri((1 + COVERAGE) / 2))
    centre = (count + z**2 / 2) / (total + z**2)
    half = z * (count * (total - count) / total + z**2 / 4) ** 0.5 / (total + z**2)
    return max(centre - half, 0), min(centre + half, 1)


@dataclass(frozen=True)
class Anova:
    measure: str
    means: list[float | None]
    """For each level."""
    f: float | None
    """None if the measure is the same within every level."""
    p: float
    eta_squared: float


def anova(measure: str, values: Floats, levels: Ints, count: int) -> Anova | None:
    """One-way, over `count` levels. None if nothing varies or the answers are too few."""
    values, levels = values[~np.isnan(values)], levels[~np.isnan(values)]
    sizes = np.bincount(levels, minlength=count)
    between, within = np.count_nonzero(sizes) - 1, len(values) - np.count_nonzero(sizes)
    if between < 1 or within < 1 or np.ptp(values) < 1e-9:
        return None
    means = np.bincount(levels, values, count) / np.maximum(sizes, 1)
    left = float(np.sum((values - means[levels]) ** 2) / np.sum((values - values.mean()) ** 2))
    f = float((1 - left) / between / (left / within)) if left > 1e-12 else None
    p = 0.0 if f is None else float(fdtrc(between, within, max(f, 0)))
    listed = [mean if size else None for mean, size in zip(means.tolist(), sizes, strict=True)]
    return Anova(measure, listed, f, p, 1 - left)


@dataclass(frozen=True)
class Difference:
    measure: str
    answers: int
    mean: float
    mean_of_others: float
    difference: float
    """Between answers of the same stratum, so it need not be that of the two means."""
    low: float
    high: float
    spread: float
    """The standard deviation within strata and groups."""


def difference(measure: str, values: Floats, inside: Bools, strata: Ints) -> Difference | None:
    """The group's coefficient in a regression with an intercept for each stratum."""
    known = ~np.isnan(values)
    values, inside = values[known], inside[known]
    names, strata, sizes = np.unique(strata[known], return_inverse=True, return_counts=True)
    if (freedom := len(values) - len(names) - 1) < 1:
        return None
    x, y = (one - (np.bincount(strata, one) / sizes)[strata] for one in (1.0 * inside, values))
    if x @ x < 1e-9 or y @ y < 1e-12:
        return None
    slope = float(x @ y / (x @ x))
    spread = float(np.sum((y - slope * x) ** 2) / freedom) ** 0.5
    half = float(stdtrit(freedom, (1 + COVERAGE) / 2) * spread / (x @ x) ** 0.5)
    means = float(values[inside].mean()), float(values[~inside].mean())
    return Difference(measure, len(values), *means, slope, slope - half, slope + half, spread)
