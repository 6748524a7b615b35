"""The measures by which `auto` chooses. The evaluation reports them with the rest."""

import numpy as np

from readability.arrays import Array, Ints


def confusion_matrix(truth: Ints, predicted: Ints, labels: int) -> Ints:
    """A row a true label and a column a predicted one."""
    return np.bincount(truth * labels + predicted, minlength=labels**2).reshape(labels, labels)


def quadratic_kappa(truth: Array, predicted: Array) -> float:
    """Cohen's kappa with squared distances as weights; 1 if both sides give one and the same."""
    by_chance = truth.var() + predicted.var() + (truth.mean() - predicted.mean()) ** 2
    return float(1 - np.mean((truth - predicted) ** 2) / by_chance) if by_chance else 1.0


def root_mean_square(errors: Array) -> float:
    return float(np.sqrt(np.mean(errors**2)))
