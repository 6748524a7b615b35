"""Why a text has its grade: the model's own contributions, against a typical text of some grade."""

from dataclasses import dataclass

from readability.arrays import Floats
from readability.features.reading_load import NAMES
from readability.models.grade_scale import GradeScale

# For each kind of reason: the feature to show a teacher, and all those that it answers for.
KINDS = {
    "sentences": ("sentence_length", ("sentence_length", "log_sentence_length")),
    "vocabulary": ("hard_words", ("word_level", "hard_words")),
    "rare_words": ("rare_words", ("rarity", "rare_words")),
    "word_length": ("long_words", ("syllables", "long_words")),
}


@dataclass(frozen=True)
class Reason:
    kind: str
    value: float
    """Words a sentence, or a share of the words."""
    typical: float
    effect: float
    """In grades. The effects add up to the distance from the grade compared with."""


def at_grade(by_grade: Floats, grade: float) -> Floats:
    """The row for a grade from a table with one for each whole grade, between rows if need be."""
    below = min(int(grade), len(by_grade) - 1)
    row: Floats = by_grade[below - 1] + (grade - below) * (by_grade[below] - by_grade[below - 1])
    return row


def reasons(scale: GradeScale, features: Floats, grade: float, reference: float) -> list[Reason]:
    """The largest effect first."""
    typical = at_grade(scale.typical, reference)
    contributions = dict(zip(NAMES, scale.weights * (features - typical), strict=True))
    distance = sum(contributions.values())
    slope = (grade - reference) / distance if abs(grade - reference) > 0.25 else 0
    if slope <= 0:
        slope = 1 / float(at_grade(scale.steps, reference))
    found = [
        Reason(
            kind,
            round(float(features[NAMES.index(shown)]), 3),
            round(float(typical[NAMES.index(shown)]), 3),
            round(float(slope * sum(contributions[name] for name in parts)), 2),
        )
        for kind, (shown, parts) in KINDS.items()
        if any(scale.weights[NAMES.index(name)] for name in parts)
    ]
    return sorted(found, key=lambda reason: -abs(reason.effect))
