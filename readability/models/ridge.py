"""Ridge regression: on the labels themselves if they have an order, or else on each in turn."""

from dataclasses import dataclass

import numpy as np

from readability.arrays import Array, Floats
from readability.features.block import Matrix, is_dense
from readability.features.folds import inner_folds
from readability.features.target import LABEL_KINDS, Target
from readability.models.linear import (
    MARGIN_SHARPNESS,
    Estimate,
    HighestScore,
    Linear,
    Thresholds,
    share_near,
)
from readability.models.predictor import Predictor, Scorer
from readability.models.settings import Settings, solve

THRESHOLD_FOLDS = 5


@dataclass(frozen=True)
class Ridge(Settings):
    name = "ridge"
    kinds = LABEL_KINDS
    alpha: float = 1.0

    def regress(self, features: Matrix, values: Array) -> Linear:
        from sklearn import linear_model

        if is_dense(features):
            features, solver = features.astype(float), "cholesky"
        else:
            values, solver = values.astype(features.dtype), "sparse_cg"
        ridge = solve(linear_model.Ridge(self.alpha, solver=solver, tol=1e-3), features, values)
        return Linear.of(ridge.coef_, ridge.intercept_)

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        if target.kind == "nominal":
            signs = 2.0 * (target.values[:, None] == np.arange(len(target.labels))) - 1
            return HighestScore(self.regress(features, signs), MARGIN_SHARPNESS)
        values = target.values.astype(float)
        # Scores of texts that were trained on are spread wider than those of new ones.
        unseen = np.zeros(len(values))
        for train, test in inner_folds(target, THRESHOLD_FOLDS, seed):
            unseen[test] = self.regress(features[train], values[train]).scores(features[test])[:, 0]
        return on_scale(self.regress(features, values), unseen, values, target)


def on_scale(scorer: Scorer, unseen: Floats, truth: Array, target: Target) -> Predictor:
    """A regression as a predictor of ordered labels, given held-out texts' scores and labels."""
    values = target.values
    if target.kind == "continuous":
        return Estimate(scorer, values.min(), values.max(), share_near(unseen, truth))
    return Thresholds(scorer, *fit_cuts(unseen, truth, target))


def fit_cuts(unseen: Floats, truth: Array, target: Target) -> tuple[Floats, float]:
    """Cuts that give each label as often as the markers did, and the scores' error.

    Rounding would seldom give the highest and lowest labels. Searching for the cuts with the best
    kappa fits the noise of a small class.
    """
    shares = np.bincount(target.values).cumsum()[:-1] / len(target)
    error = float(np.sqrt(np.mean((unseen - truth) ** 2)))
    shrinkage = min(unseen.std() / target.values.std(), 1)
    return np.quantile(unseen, shares), max(error * shrinkage, 1e-3)
