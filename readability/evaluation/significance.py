"""Whether a difference between classifiers is more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from readability.arrays import Bools, Floats, Ints


def mcnemar(first_right: Bools, second_right: Bools) -> float:
    """The exact two-sided p-value. Each text must count once, so never pool repeated folds."""
    only_first = int(np.sum(first_right & ~second_right))
    only_second = int(np.sum(second_right & ~first_right))
    if only_first == only_second:
        return 1.0
    tail = special.bdtr(min(only_first, only_second), only_first + only_second, 0.5)
    return min(1.0, 2 * float(tail))


def grouped_mcnemar(first_right: Bools, second_right: Bools, groups: Ints) -> float:
    """For texts that are alike within their groups: each group's net lead is one observation."""
    leads = np.bincount(groups, first_right.astype(int) - second_right)
    spread = float(np.sum(leads**2))
    return float(special.chdtrc(1, leads.sum() ** 2 / spread)) if spread else 1.0


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values of one family of tests, corrected for their number, in the order given."""
    order = np.argsort(p_values, kind="stable")
    stepped = np.asarray(p_values, float)[order] * np.arange(len(order), 0, -1)
    corrected = np.empty(len(order))
    corrected[order] = np.minimum(np.maximum.accumulate(stepped), 1)
    return [float(value) for value in corrected]


@dataclass(frozen=True)
class Friedman:
    mean_ranks: list[float]
    """1 is the best. Equal scores share their ranks."""
    statistic: float
    p_value: float


def friedman(scores: Floats) -> Friedman:
    """From a row a corpus and a column a classifier, higher being better; corrected for ties.

    SciPy's friedmanchisquare refuses two classifiers, and divides by zero if all are equal.
    """
    corpora, classifiers = scores.shape
    others, own = scores[:, None, :], scores[:, :, None]
    ranks = (others > own).sum(axis=2) + ((others == own).sum(axis=2) + 1) / 2
    centred = ranks - (classifiers + 1) / 2
    spread = float(np.sum(centred**2))
    if not spread:
        return Friedman(ranks.mean(axis=0).tolist(), 0.0, 1.0)
    statistic = (classifiers - 1) * float(np.sum(centred.sum(axis=0) ** 2)) / spread
    p_value = float(special.chdtrc(classifiers - 1, statistic))
    return Friedman((ranks.sum(axis=0) / corpora).tolist(), statistic, p_value)
