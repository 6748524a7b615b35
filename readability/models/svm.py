"""Support vector machines: linear, with an RBF kernel, and for ordered labels."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from scipy import sparse

from readability.arrays import Floats, bounds_of, ratio
from readability.features.block import Matrix, dense, is_dense, require
from readability.features.selection import presence
from readability.features.target import LABEL_KINDS, Target
from readability.models.linear import (
    MARGIN_SHARPNESS,
    Estimate,
    HighestScore,
    Linear,
    MostVotes,
    Thresholds,
    share_near,
)
from readability.models.matrices import Examples, squared_lengths
from readability.models.predictor import Predictor
from readability.models.settings import Settings, solve

TOLERANCE = 0.1
"""LIBLINEAR's own default for its dual solvers. scikit-learn's 1e-4 takes longer for no gain."""
TERMS_TOLERANCE = 0.7
"""Rows of terms overlap so little that further passes hardly change held-out accuracy."""
MOST_KERNEL_ROWS = 12_000


def linear_svc(cost: float, seed: int, tolerance: float = TOLERANCE, **more: Any) -> Any:
    from sklearn.svm import LinearSVC

    return LinearSVC(C=cost, dual=True, tol=tolerance, random_state=seed, **more)


def tolerance_for(features: Matrix) -> float:
    """Loose only for a large matrix of TF-IDF alone, all of whose rows have one length."""
    lengths = squared_lengths(features[:100])
    is_tfidf = lengths.max() <= 1.01 * np.median(lengths)
    return TERMS_TOLERANCE if is_tfidf and min(features.shape) >= 2000 else TOLERANCE


@dataclass(frozen=True)
class Svm(Settings):
    """Linear, each label against the rest. For continuous labels, support vector regression."""

    name = "svm"
    kinds = LABEL_KINDS
    c: float = 1.0

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        if target.kind != "continuous":
            svm = solve(linear_svc(self.c, seed, tolerance_for(features)), features, target.values)
            return HighestScore(Linear.of(svm.coef_, svm.intercept_), MARGIN_SHARPNESS)
        from sklearn.svm import LinearSVR

        values = target.values
        mean, spread = values.mean(), values.std()
        svr = LinearSVR(C=self.c, epsilon=0.1, tol=TOLERANCE / 10, random_state=seed)
        solve(svr, features, (values - mean) / spread)
        scorer = Linear.of(svr.coef_ * spread, svr.intercept_ * spread + mean)
        near = share_near(scorer.scores(features)[:, 0], values)
        return Estimate(scorer, values.min(), values.max(), near)


@dataclass(frozen=True)
class BayesSvm(Settings):
    """Each label's SVM sees terms weighted by their Naive Bayes log ratio for that label.

    After Wang and Manning's NBSVM. The result is the mean of that and the plain SVM.
    """

    name = "svm-nb"
    c: float = 1.0

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        features, classes = sparse.csr_array(features, dtype=float), target.values
        svm = linear_svc(self.c, seed, tolerance_for(features))
        plain = solve(svm, features, classes)
        weights, offsets = plain.coef_ / 2, plain.intercept_ / 2
        table = presence(features, classes)
        totals = table.sum(axis=0)
        squares = np.bincount(features.indices, features.data**2, features.shape[1])
        is_measure = totals >= 0.99 * len(classes)  # Every text has it, so presence says nothing.
        for row in range(len(weights)):
            label = row if len(weights) > 1 else 1
            inside, outside = table[label] + 1, totals - table[label] + 1
            ratios = np.abs(np.log(inside / inside.sum() * outside.sum() / outside))
            ratios /= np.sqrt(ratio(ratios**2 @ squares, squares.sum())) or 1
            ratios[is_measure] = 1
            parts = (
                features.data * ratios.take(features.indices),
                features.indices,
                features.indptr,
            )
            solve(svm, sparse.csr_array(parts, features.shape), classes == label)
            weights[row] += svm.coef_[0] * ratios / 2
            offsets[row] += svm.intercept_[0] / 2
        return HighestScore(Linear.of(weights, offsets), MARGIN_SHARPNESS)


@dataclass(frozen=True)
class PairwiseSvm(Settings):
    """Linear, one against one, with the hinge loss of LIBSVM."""

    name = "svm-ovo"
    c: float = 1.0

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        pairs = list(combinations(range(len(target.labels)), 2))
        weights = np.zeros((features.shape[1], len(pairs)), np.float32)
        offsets = np.zeros(len(pairs))
        for column, pair in enumerate(pairs):
            rows = np.flatnonzero(np.isin(target.values, pair))
            svm = solve(linear_svc(self.c, seed, loss="hinge"), features[rows], target.values[rows])
            weights[:, column], offsets[column] = svm.coef_[0], svm.intercept_[0]
        return MostVotes(Linear(weights, offsets))


@dataclass(frozen=True)
class OrdinalSvm(Settings):
    """Lin and Li's reduction: one SVM answers "is it above level k?" for every k."""

    name = "ordinal"
    kinds = ("ordinal",)
    c: float = 1.0

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        steps, (height, width) = len(target.labels) - 1, features.shape
        step = np.arange(steps, dtype=np.int32).repeat(height)
        # LIBLINEAR penalizes thresholds like weights; a large input makes that matter little.
        reach = 3 * float(np.sqrt(squared_lengths(features).mean())) or 1.0
        which = sparse.csr_array(
            (np.full(len(step), -reach), step, np.arange(len(step) + 1, dtype=np.int32))
        )
        copies = sparse.vstack([sparse.csr_array(features)] * steps, "csr")
        is_above = np.tile(target.values, steps) > step
        svm = linear_svc(self.c, seed, loss="hinge", fit_intercept=False)
        found = solve(svm, sparse.hstack([copies, which], "csr"), is_above).coef_[0]
        return Thresholds(Linear.of(found[:width], 0), np.sort(reach * found[width:]), 1.0)


@dataclass(frozen=True, eq=False)
class RbfScores:
    examples: Examples
    gamma: float
    linear: Linear
    """Weighs a text's likeness to each example."""

    def __post_init__(self) -> None:
        require(len(self.linear.weights) == len(self.examples), self.gamma > 0)

    def scores(self, features: Matrix) -> Floats:
        parts = rbf_kernel(self.examples, features, self.gamma)
        return np.concatenate([self.linear.scores(part) for part in parts])


def rbf_kernel(examples: Examples, features: Matrix, gamma: float) -> Any:
    """Some rows at a time."""
    lengths = squared_lengths(examples.matrix).astype(np.float32)
    for rows, products in examples.products(features):
        distances = squared_lengths(rows).astype(np.float32)[:, None] + lengths - 2 * products
        yield np.exp(-np.float32(gamma) * np.maximum(distances, 0))


@dataclass(frozen=True)
class RbfSvm(Settings):
    name = "svm-rbf"
    may_be_zero = ("gamma",)
    c: float = 10.0
    gamma: float = 0.0
    """0 stands for one over the features' total variance."""

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        from sklearn.svm import SVC

        gamma = self.gamma or 1 / (total_variance(features) or 1)
        if is_dense(features) or len(target) > MOST_KERNEL_ROWS:
            svm = solve(SVC(C=self.c, gamma=gamma), features.astype(float), target.values)
        else:  # LIBSVM's own sparse products are many times slower.
            kernel = np.concatenate(list(rbf_kernel(Examples.of(features), features, gamma)))
            svm = solve(SVC(C=self.c, kernel="precomputed"), kernel, target.values)
        duals, bounds = dense(svm.dual_coef_), bounds_of(svm.n_support_)
        pairs = list(combinations(range(len(target.labels)), 2))
        weights = np.zeros((len(pairs), len(svm.support_)))
        for row, (first, second) in enumerate(pairs):
            for own, other in ((first, second - 1), (second, first)):
                span = slice(bounds[own], bounds[own + 1])
                weights[row, span] = duals[other, span]
        # scikit-learn's margin favours a pair's first label, except when there are just two.
        sign = 1 if len(pairs) == 1 else -1
        linear = Linear.of(sign * weights, sign * svm.intercept_)
        return MostVotes(RbfScores(Examples.of(features[svm.support_]), gamma, linear))


def total_variance(features: Matrix) -> float:
    centre = np.asarray(features.mean(axis=0), float)
    return max(float(squared_lengths(features).mean() - (centre**2).sum()), 0)
