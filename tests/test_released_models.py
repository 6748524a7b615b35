"""The files in format-1/ stand for models that users have saved, so never make them again."""

from pathlib import Path

import pytest

import readability

FOLDER = Path(__file__).parent / "format-1"
ANSWERS = [
    "The meadows are gone, so bees find no flowers, and pesticides poison them.",
    "I do not know.",
]


def test_a_grade_model():
    # It adds syllables a word (1), the mean level of the words (1) and the sentence's length (3).
    score = readability.score("The cat sat.", model=readability.load(FOLDER / "grade.model"))
    assert (score.grade, score.difficulty) == (5.0, 1.5)


def test_a_marker_for_each_item():
    found = readability.load(FOLDER / "marker.model").predict(ANSWERS, {"item": ["bees", "bees"]})
    assert [mark.label for mark in found] == ["2", "0"]


def test_a_marker_that_parses():
    model = readability.load(FOLDER / "parsed.model")
    pytest.importorskip("en_core_web_sm")
    found = model.predict(ANSWERS, {"item": ["bees", "bees"]})
    assert [mark.label for mark in found] == ["2", "0"]
