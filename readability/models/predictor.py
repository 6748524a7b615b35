"""The two sides of a classifier: what to fit, and what a model keeps of it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from readability.arrays import Array, Floats
from readability.features.block import Matrix
from readability.features.target import Target


@dataclass(frozen=True)
class Predictions:
    values: Array
    """For each text an index into the model's labels, or a number if they are continuous."""
    confidences: Floats
    chances: Floats | None = None
    """A row a text and a column a label; None for continuous labels."""

    @classmethod
    def of(cls, chances: Floats, values: Array | None = None) -> "Predictions":
        """The likeliest labels, unless `values` names others."""
        values = chances.argmax(axis=1) if values is None else values
        return cls(values, chances[np.arange(len(chances)), values], chances)


class Predictor(Protocol):
    """A frozen dataclass of plain data, applied with NumPy and listed in `file.KINDS`."""

    def predict(self, features: Matrix) -> Predictions: ...


class Scorer(Protocol):
    """The part of a predictor that comes before its rule for choosing a label."""

    def scores(self, features: Matrix) -> Floats:
        """A row a text and a column a score."""


class Classifier(Protocol):
    """A predictor's settings: a frozen dataclass whose `str` describes it to a user."""

    def fit(self, features: Matrix, target: Target, seed: int) -> Predictor:
        """Every one of `target.labels` has a row."""


def softmax(scores: Array) -> Floats:
    raised = np.exp((scores - scores.max(axis=1, keepdims=True)).astype(float))
    chances: Floats = raised / raised.sum(axis=1, keepdims=True)
    return chances
