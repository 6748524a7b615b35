"""Predictors that weigh each feature. All linear classifiers end as one of these."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import ndtr

from readability.arrays import Array, Floats
from readability.features.block import Matrix, finite, require
from readability.models.matrices import unit_rows
from readability.models.predictor import Predictions, Scorer, softmax

MARGIN_SHARPNESS = 4.0
"""Turns an SVM's margins into rough chances, until held-out texts have set them right."""


@dataclass(frozen=True, eq=False)
class Linear:
    """Scores, and no more: one of the predictors below makes labels of them."""

    weights: Floats
    """A row a feature and a column a score."""
    offsets: Floats
    cosine: bool = False
    """Whether a text's features are first brought to length 1."""

    def __post_init__(self) -> None:
        require(self.weights.ndim == 2, self.offsets.shape == self.weights.shape[1:])
        require(finite(self.weights, self.offsets))

    @classmethod
    def of(cls, coefficients: Array, intercepts: Array | float, cosine: bool = False) -> "Linear":
        """From scikit-learn's layout, which has a row a score."""
        weights = np.ascontiguousarray(np.atleast_2d(coefficients).T, np.float32)
        return cls(weights, np.zeros(weights.shape[1]) + intercepts, cosine)

    def scores(self, features: Matrix) -> Floats:
        scores: Floats = (unit_rows(features) if self.cosine else features) @ self.weights
        return scores + self.offsets


@dataclass(frozen=True, eq=False)
class HighestScore:
    """A score for each label; or for two labels one, which is positive for the second."""

    scorer: Scorer
    sharpness: float = 1.0

    def predict(self, features: Matrix) -> Predictions:
        scores = self.scorer.scores(features)
        if scores.shape[1] == 1:
            scores = np.hstack([-scores, scores]) / 2
        return Predictions.of(softmax(self.sharpness * scores), scores.argmax(axis=1))


@dataclass(frozen=True, eq=False)
class MostVotes:
    """A score for each pair of labels, (0, 1), (0, 2) and so on, positive for the second."""

    scorer: Scorer

    def predict(self, features: Matrix) -> Predictions:
        margins = self.scorer.scores(features)
        count = round((1 + (1 + 8 * margins.shape[1]) ** 0.5) / 2)
        votes, sums = np.zeros((2, len(margins), count))
        worst = np.full(votes.shape, np.inf)
        for margin, pair in zip(margins.T, combinations(range(count), 2), strict=True):
            for label, lead in zip(pair, (-margin, margin), strict=True):
                votes[:, label] += lead > 0
                sums[:, label] += lead
                worst[:, label] = np.minimum(worst[:, label], lead)
        winners = (votes + sums / (3 * (np.abs(sums) + 1))).argmax(axis=1)
        # A label is as likely as its hardest duel allows.
        return Predictions.of(softmax(MARGIN_SHARPNESS / 2 * worst), winners)


@dataclass(frozen=True, eq=False)
class Thresholds:
    """One score, cut into ordered labels."""

    scorer: Scorer
    cuts: Floats
    spread: float
    """The standard deviation of a score's error."""

    def __post_init__(self) -> None:
        require(self.cuts.ndim == 1, (np.diff(self.cuts) >= 0).all(), self.spread > 0)

    def predict(self, features: Matrix) -> Predictions:
        return cut(self.scorer.scores(features)[:, 0], self.cuts, self.spread)


def cut(scores: Floats, cuts: Floats, spread: float) -> Predictions:
    below = ndtr((cuts - scores[:, None]) / spread)
    return Predictions.of(np.diff(below, prepend=0, append=1), cuts.searchsorted(scores))


@dataclass(frozen=True, eq=False)
class Estimate:
    """One score, which is the label, within the range seen in training."""

    scorer: Scorer
    low: float
    high: float
    confidence: float
    """The share of texts whose label it misses by less than half the labels' standard deviation."""

    def __post_init__(self) -> None:
        require(self.low <= self.high)

    def predict(self, features: Matrix) -> Predictions:
        values = self.scorer.scores(features)[:, 0].clip(self.low, self.high)
        return Predictions(values, np.full(len(values), float(self.confidence)))


def share_near(estimates: Array, truth: Array) -> float:
    return float((np.sum(np.abs(estimates - truth) <= truth.std() / 2) + 0.5) / (len(truth) + 1))
