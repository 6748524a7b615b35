"""How well predictions agree with the true labels."""

from typing import Any

import numpy as np

from readability.arrays import Array, Floats, Ints, ratio
from readability.features.target import Target
from readability.models.agreement import confusion_matrix, quadratic_kappa, root_mean_square


def measure(truth: Target, predicted: Array) -> dict[str, float]:
    """All the figures that suit the kind of label. `predicted` is coded like `truth.values`."""
    if truth.kind == "continuous":
        error = root_mean_square(truth.values - predicted)
        return {"rmse": error, **_distances(truth.values, predicted)}
    confusion = confusion_matrix(truth.values, predicted, len(truth.labels))
    f1, support = _by_class(confusion)[2], confusion.sum(axis=1)
    figures = {
        "accuracy": float(np.mean(truth.values == predicted)),
        "macro_f1": float(f1[support + confusion.sum(axis=0) > 0].mean()),
        "weighted_f1": float(f1 @ support / support.sum()),
    }
    if truth.kind == "ordinal":
        figures["adjacent_accuracy"] = float(np.mean(np.abs(truth.values - predicted) <= 1))
        figures |= _distances(truth.scale[truth.values], truth.scale[predicted])
        figures["quadratic_kappa"] = quadratic_kappa(truth.values, predicted)
    return figures


def per_class(labels: list[Any], confusion: Ints) -> list[dict[str, Any]]:
    precision, recall, f1 = (figures.tolist() for figures in _by_class(confusion))
    columns = zip(labels, precision, recall, f1, confusion.sum(axis=1).tolist(), strict=True)
    names = ("label", "precision", "recall", "f1", "texts")
    return [dict(zip(names, row, strict=True)) for row in columns]


def _by_class(confusion: Ints) -> tuple[Floats, Floats, Floats]:
    right, given, true = confusion.diagonal(), confusion.sum(axis=0), confusion.sum(axis=1)
    return ratio(right, given), ratio(right, true), ratio(2 * right, given + true)


def _distances(truth: Array, predicted: Array) -> dict[str, float]:
    varies = np.ptp(truth) > 0 and np.ptp(predicted) > 0
    correlation = float(np.corrcoef(truth, predicted)[0, 1]) if varies else 0.0
    return {"mae": float(np.abs(truth - predicted).mean()), "squared_correlation": correlation**2}
