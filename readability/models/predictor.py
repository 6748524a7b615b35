"""What a model needs of a fitted classifier or regressor."""

from dataclasses import dataclass
from typing import Protocol

from readability.arrays import Array, Floats
from readability.features.block import Matrix


@dataclass(frozen=True)
class Predictions:
    values: Array
    """For each text an index into the model's labels, or a number if they are continuous."""
    confidences: Floats


class Predictor(Protocol):
    """A frozen dataclass of plain data, applied with NumPy and listed in `file.KINDS`."""

    def predict(self, features: Matrix) -> Predictions: ...
