"""How far a figure might move on other texts of the same kind."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from readability.arrays import Array, Ints
from readability.evaluation.metrics import measure
from readability.features.target import Target

BLOCKS = 40
ERRORS = ("mae", "rmse")
"""The figures of which less is better."""
_SHARES = ("accuracy", "adjacent_accuracy")
_UPPER_QUANTILE = 0.975

Interval = tuple[float, float]


def mean_figures(truth: Target, repeats: Sequence[Array]) -> dict[str, float]:
    """Each repeat has a prediction for every row of `truth`."""
    figures = [measure(truth, predicted) for predicted in repeats]
    return {name: sum(one[name] for one in figures) / len(figures) for name in figures[0]}


def intervals(truth: Target, repeats: Sequence[Array]) -> dict[str, Interval]:
    """95% intervals by a jackknife over blocks of whole groups; for shares, in Wilson's form.

    Repeats test the same texts again, so they steady the figure and do not narrow its interval.
    """
    blocks = _blocks(truth)
    count = int(blocks.max()) + 1
    if count < 2:
        return {}
    kept = [np.flatnonzero(blocks != block) for block in range(count)]
    parts = [mean_figures(truth.take(rows), [one[rows] for one in repeats]) for rows in kept]
    reach = float(special.stdtrit(count - 1, _UPPER_QUANTILE))
    is_grouped = truth.groups is not None and len(np.unique(truth.groups)) < len(truth)
    found = {}
    for name, value in mean_figures(truth, repeats).items():
        variance = (count - 1) * float(np.var([part[name] for part in parts]))
        if name not in _SHARES:
            low, high = -1 if name == "quadratic_kappa" else 0, np.inf if name in ERRORS else 1
            margin = reach * variance**0.5
            found[name] = (max(value - margin, low), min(value + margin, high))
        elif is_grouped:
            # Texts of a group tend to be right or wrong together, and so count as fewer.
            worth = value * (1 - value) / variance if variance > 1e-15 else len(truth)
            found[name] = wilson(value, min(worth, len(truth)), reach)
        else:
            found[name] = wilson(value, len(truth), float(special.ndtri(_UPPER_QUANTILE)))
    return found


def wilson(share: float, count: float, reach: float) -> Interval:
    pull = reach**2 / count
    centre = (share + pull / 2) / (1 + pull)
    margin = (pull * share * (1 - share) + pull**2 / 4) ** 0.5 / (1 + pull)
    return max(centre - margin, 0), min(centre + margin, 1)


def _blocks(truth: Target) -> Ints:
    groups = np.arange(len(truth)) if truth.groups is None else truth.groups
    distinct, units = np.unique(groups, return_inverse=True)
    blocks: Ints = np.random.default_rng(0).permutation(len(distinct))[units] % BLOCKS
    return blocks
