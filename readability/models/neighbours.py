"""Classifiers by cosine: to the nearest training texts, or to each label's centroid."""

from dataclasses import dataclass

import numpy as np

from readability.arrays import Array, Floats
from readability.features.block import Matrix, require
from readability.features.target import LABEL_KINDS, Target
from readability.models.linear import Estimate, HighestScore, Linear
from readability.models.matrices import Examples, class_sums, unit_rows
from readability.models.predictor import Predictions, Predictor, Scorer
from readability.models.settings import Settings

COSINE_SHARPNESS = 20.0
UNCHECKED_CONFIDENCE = 0.5


@dataclass(frozen=True, eq=False)
class NeighbourMeans:
    """The mean of the nearest examples' answers, each weighted by its cosine."""

    examples: Examples
    answers: Array
    """A row an example: its number, or a 1 in its label's column."""
    k: int

    def __post_init__(self) -> None:
        require(self.answers.ndim == 2, 0 < self.k <= len(self.answers) == len(self.examples))

    def scores(self, features: Matrix) -> Floats:
        parts = []
        # A text that shares nothing with any example gets the mean of them all.
        prior = 1e-6 * self.answers.mean(axis=0)
        for _, cosines in self.examples.products(unit_rows(features)):
            nearest = np.argpartition(cosines, -self.k, axis=1)[:, -self.k :]
            weights = np.maximum(np.take_along_axis(cosines, nearest, axis=1), 0).astype(float)
            sums = np.einsum("tk,tka->ta", weights, self.answers[nearest]) + prior
            parts.append(sums / (weights.sum(axis=1, keepdims=True) + 1e-6))
        return np.concatenate(parts)


@dataclass(frozen=True, eq=False)
class LargestShare:
    """Scores that are already each label's share."""

    scorer: Scorer

    def predict(self, features: Matrix) -> Predictions:
        return Predictions.of(self.scorer.scores(features))


def from_means(scorer: Scorer, target: Target) -> Predictor:
    if target.kind != "continuous":
        return LargestShare(scorer)
    return Estimate(scorer, target.values.min(), target.values.max(), UNCHECKED_CONFIDENCE)


@dataclass(frozen=True)
class Knn(Settings):
    name = "knn"
    kinds = LABEL_KINDS
    k: int = 10

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        answers = target.values[:, None]
        if target.labels:
            answers = (answers == np.arange(len(target.labels))).astype(np.int8)
        examples = Examples.of(unit_rows(features))
        return from_means(NeighbourMeans(examples, answers, min(self.k, len(target))), target)


@dataclass(frozen=True)
class Rocchio(Settings):
    """A label's prototype is its texts' centroid less a part of the other texts' centroid."""

    name = "rocchio"
    may_be_zero = ("negative",)
    negative: float = 0.25

    def _fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        sums = class_sums(unit_rows(features), target.values)
        sizes = np.bincount(target.values)[:, None].astype(np.float32)
        others = (sums.sum(axis=0) - sums) / (len(target) - sizes)
        prototypes = unit_rows(sums / sizes - np.float32(self.negative) * others)
        return HighestScore(Linear.of(prototypes, 0, cosine=True), COSINE_SHARPNESS)
