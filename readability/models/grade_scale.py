"""A linear score bent onto the school-grade scale, with its doubt."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readability.arrays import Array, Floats
from readability.features.block import finite, require
from readability.models.predictor import Predictions

LOWEST_GRADE = 1
HIGHEST_GRADE = 13
GRADES = np.arange(LOWEST_GRADE, HIGHEST_GRADE + 1, dtype=float)
Z_80 = 1.2816
"""Half the width of a normal distribution's middle 80%, in standard deviations."""


@dataclass(frozen=True, eq=False)
class GradeScale:
    weights: Floats
    knots: Floats
    """The score of a typical text of each grade from 1 to 13, rising."""
    difficulty_weights: Floats
    difficulty_offset: float
    errors: Floats
    """For each grade, the standard deviation of a long text's true grade around it."""
    word_noise: float
    """What sampling adds: a score is off by this over the root of the number of words."""
    typical: Floats
    """The features of a typical text, a row for each grade."""
    hard_levels: Floats
    """For each grade, the hardness from which a word is worth teaching beforehand."""
    checked: bool
    """Whether the scale was checked against school prose with known grades."""

    def __post_init__(self) -> None:
        by_grade = (self.knots, self.errors, self.hard_levels, self.typical)
        require(all(len(rows) == len(GRADES) for rows in by_grade), finite(self.weights))
        require(self.weights.shape == self.difficulty_weights.shape == self.typical.shape[1:])
        require((np.diff(self.knots) > 0).all(), (self.errors > 0).all())

    @cached_property
    def steps(self) -> Floats:
        """How much score makes one grade, at each grade."""
        steps: Floats = np.gradient(self.knots)
        return steps

    def unbounded(self, scores: Array) -> Floats:
        """Grades that go on below 1 and above 13, so that differences still show there."""
        slope = (HIGHEST_GRADE - LOWEST_GRADE) / (self.knots[-1] - self.knots[0])
        beyond = scores - np.clip(scores, self.knots[0], self.knots[-1])
        grades: Floats = np.interp(scores, self.knots, GRADES) + slope * beyond
        return grades

    def grades(self, features: Floats) -> Floats:
        return bounded(self.unbounded(features @ self.weights))

    def difficulties(self, features: Floats) -> Floats:
        return features @ self.difficulty_weights + self.difficulty_offset

    def ranges(self, grades: Floats, words: Array) -> tuple[Floats, Floats]:
        """The bounds of an 80% interval."""
        noise = self.word_noise / np.interp(grades, GRADES, self.steps)
        variance = np.interp(grades, GRADES, self.errors) ** 2 + noise**2 / np.maximum(words, 1)
        reach = Z_80 * np.sqrt(variance)
        return np.maximum(grades - reach, LOWEST_GRADE), np.minimum(grades + reach, HIGHEST_GRADE)

    def predict(self, features: Floats) -> Predictions:
        """The confidence is the chance that the true grade is within one of the predicted."""
        grades = self.grades(features)
        within_one = [math.erf(1 / (error * math.sqrt(2))) for error in self.errors]
        return Predictions(grades, np.interp(grades, GRADES, within_one))


def bounded(grades: Floats) -> Floats:
    """Ease into the scale's ends, where cutting off would make unlike texts tie."""
    inner = np.clip(grades, LOWEST_GRADE + 0.5, HIGHEST_GRADE - 1)
    room = np.where(grades > inner, 1, 0.5)
    excess = grades - inner
    eased: Floats = inner + room * excess / (abs(excess) + room)
    return eased
