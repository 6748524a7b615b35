"""Kernel ridge regression, whose one fit also gives every text's score as if it were left out."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, lapack

from readability.arrays import Floats, ratio
from readability.errors import UsageError
from readability.features.block import Matrix
from readability.features.target import LABEL_KINDS, Target
from readability.models.linear import MARGIN_SHARPNESS, HighestScore, Linear, cut
from readability.models.matrices import Examples
from readability.models.predictor import Predictions, Predictor, softmax
from readability.models.ridge import fit_cuts, on_scale
from readability.models.settings import Settings
from readability.models.svm import RbfScores

FEWEST_LEFT_OUT = 5
MOST_ROWS = 4000
"""Time grows with the cube of the rows, and memory with their square."""


@dataclass(frozen=True)
class KernelRidge(Settings):
    name = "kernel-ridge"
    kinds = LABEL_KINDS
    alpha: float = 0.18
    gamma: float = 0.2

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        return decide(*self.regress(features, score_targets(target)), target, target)[0]

    def regress(self, features: Matrix, values: Floats) -> tuple[RbfScores, Floats]:
        """Also the exact leave-one-out scores. A row a text and a column a score in both."""
        if len(values) > MOST_ROWS:
            raise UsageError(f"{self.name} takes up to {MOST_ROWS:,} texts. Choose ridge or auto.")
        examples = Examples.of(features)
        kernel = examples.own_products()
        halves = kernel.diagonal() / 2
        kernel -= halves
        kernel -= halves[:, None]
        kernel *= 2 * self.gamma
        np.exp(kernel, out=kernel)
        kernel.flat[:: len(kernel) + 1] += self.alpha
        # The transpose is the same matrix in LAPACK's own layout, so nothing is copied.
        factor = cholesky(kernel.T, lower=True, overwrite_a=True, check_finite=False)
        root = lapack.strtri(factor, lower=True, overwrite_c=True)[0]
        solved = root.T @ (root @ np.column_stack([values, np.ones(len(root))]).astype(np.float32))
        # The intercept is not penalized: it is the one that makes the weights sum to 0.
        ones = solved[:, -1:]
        intercepts = solved[:, :-1].sum(axis=0) / ones.sum()
        weights = solved[:, :-1] - ones * intercepts
        leverage = np.einsum("ij,ij->j", root, root)[:, None] - ones**2 / ones.sum()
        scorer = RbfScores(examples, self.gamma, Linear.of(weights.T, intercepts))
        return scorer, values - ratio(weights, leverage)


def score_targets(target: Target) -> Floats:
    if target.kind != "nominal":
        return target.values[:, None].astype(float)
    signs: Floats = 2.0 * (target.values[:, None] == np.arange(len(target.labels))) - 1
    return signs


def decide(
    scorer: RbfScores, unseen: Floats, truth: Target, target: Target
) -> tuple[Predictor, Predictions]:
    """From scores to labels, and the labels that the held-out texts would get."""
    if target.kind == "nominal":
        found = Predictions.of(softmax(MARGIN_SHARPNESS * unseen))
        return HighestScore(scorer, MARGIN_SHARPNESS), found
    scores, found = unseen[:, 0], Predictions(unseen[:, 0], np.zeros(len(unseen)))
    if target.labels:
        found = cut(scores, *fit_cuts(scores, truth.values, target))
    return on_scale(scorer, scores, truth.values, target), found
