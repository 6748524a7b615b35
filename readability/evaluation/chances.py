"""How good predicted chances of a yes-or-no outcome are."""

import numpy as np

from readability.arrays import Bools, Floats

CALIBRATION_BINS = 10


def log_loss(truth: Bools, chances: Floats) -> float:
    return float(-np.log(np.where(truth, chances, 1 - chances).clip(1e-15)).mean())


def auc(truth: Bools, chances: Floats) -> float | None:
    """How often a yes has a higher chance than a no, a tie being half. None without both."""
    if truth.all() or not truth.any():
        return None
    noes, yeses = np.sort(chances[~truth]), chances[truth]
    below = noes.searchsorted(yeses, "left") + noes.searchsorted(yeses, "right")
    return float(below.mean() / (2 * len(noes)))


def calibration_error(truth: Bools, chances: Floats) -> float:
    """The mean gap between the chance and the real rate, within each tenth of the scale."""
    bins = (chances * CALIBRATION_BINS).astype(int).clip(max=CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, truth - chances)).sum() / len(truth))


def measure_chances(truth: Bools, chances: Floats) -> dict[str, float | None]:
    """A chance of a half or more predicts yes."""
    said = chances >= 0.5
    return {
        "accuracy": float(np.mean(said == truth)),
        "precision": float(truth[said].mean()) if said.any() else None,
        "recall": float(said[truth].mean()) if truth.any() else None,
        "auc": auc(truth, chances),
        "log_loss": log_loss(truth, chances),
        "calibration_error": calibration_error(truth, chances),
    }
