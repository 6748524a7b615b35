"""Logistic regression in which the data set each group of weights' penalty (empirical Bayes)."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.linear_model import LogisticRegression

from readability.answers.questions.network import sigmoid
from readability.arrays import Bools, Floats
from readability.features.block import Matrix

ROUNDS = 8
PROBES = 16
GUESS_WEIGHT = 2
"""A guessed spread counts as much as this many weights that the data determine well."""
INTERCEPT_SPREAD = 5.0


def fit_groups(
    groups: Sequence[Matrix], guesses: Sequence[float], right: Bools, seed: int
) -> tuple[float, list[Floats], Floats]:
    """The intercept, each group's weights, and each group's variance.

    A group's weights have a normal prior. Its standard deviation starts at the guess and follows
    MacKay's evidence updates, so a group that explains nothing is shrunk towards zero.
    """
    parts = [np.ones((len(right), 1)), *groups]
    design = sparse.hstack([sparse.csr_array(part) for part in parts], "csr", float)
    group_of = np.arange(len(parts)).repeat([part.shape[1] for part in parts])
    guessed = np.array([INTERCEPT_SPREAD, *guesses]) ** 2
    variances = guessed
    probes = np.random.default_rng(seed).choice([-1.0, 1.0], (len(group_of), PROBES))
    # With the columns multiplied by their spread, the prior is scikit-learn's penalty at C = 1.
    learner = LogisticRegression(solver="newton-cg", fit_intercept=False, warm_start=True, tol=1e-5)
    for remaining in reversed(range(ROUNDS)):
        spreads = np.sqrt(variances)[group_of]
        scaled = design @ sparse.diags_array(spreads)
        weights = learner.fit(scaled, right).coef_[0] * spreads
        if remaining:
            determined = _determined(scaled, sigmoid(design @ weights), probes)
            squares = np.bincount(group_of, weights**2, len(parts))
            counts = np.bincount(group_of, determined, len(parts)).clip(0)
            variances = (squares + GUESS_WEIGHT * guessed) / (counts + GUESS_WEIGHT)
            variances[0] = guessed[0]
    by_group = [weights[group_of == group] for group in range(1, len(parts))]
    return float(weights[0]), by_group, variances[1:]


def _determined(design: Matrix, chances: Floats, probes: Floats) -> Floats:
    """How far the data, and not the prior, set each weight: 1 - the inverse Hessian's diagonal.

    Hutchinson's estimate takes time linear in the answers, where inverting would take cubic.
    """
    rooted = sparse.diags_array(np.sqrt(chances * (1 - chances))) @ design
    transposed, shape = rooted.T.tocsr(), (probes.size, probes.size)

    def times_hessian(flat: Floats) -> Floats:
        product: Floats = (transposed @ (rooted @ flat.reshape(probes.shape))).ravel() + flat
        return product

    diagonal = (1 + rooted.power(2).sum(axis=0)).repeat(PROBES)
    hessian = LinearOperator(shape, times_hessian, dtype=float)
    solved, _ = cg(hessian, probes.ravel(), M=sparse.diags_array(1 / diagonal), rtol=1e-2)
    shares: Floats = 1 - (solved.reshape(probes.shape) * probes).mean(axis=1)
    return shares
