"""The English grade model, which sets the scale for the others."""

from dataclasses import dataclass

import numpy as np

from readability.analysis.counts import TextCounts
from readability.arrays import Floats
from readability.features.reading_load import NAMES, ReadingLoad
from readability.grading.calibration import calibrate, fit_weights
from readability.models.grade_scale import GRADES, GradeScale
from tools.corpora import Corpora, Row
from tools.grades.passages import without_test_books
from tools.grades.table import LEVEL, LOG_LENGTH, NAME, Freedom, Table
from tools.grades.word_traits import Vocabulary, age_traits, carry_over, ratings

# Chosen on the CLEAR training rows that the teacher did not see.
FREEDOM = Freedom(shape=10, vector=10, word=7, lemma=7)
PASSAGE_WEIGHT = 1.0

# The middles of the Common Core's bands, continued by a step at each end.
ANCHOR_GRADES = (1, 2.5, 4.5, 7, 9.5, 11.5, 13)
ANCHOR_LEXILE = (300, 620, 875, 1055, 1192, 1285, 1400)
ANCHOR_FLESCH_KINCAID = (1, 3.66, 6.12, 8.42, 10.22, 12.27, 14)
MODERN_SINCE = 1980
FIRST_READER, COLLEGE_TEXTBOOK = 1.5, 12.6
WITHIN_BAND = 0.65
"""The standard deviation of true grades within the anchors' bands of two or three grades."""


@dataclass(frozen=True)
class English:
    table: Table
    load: ReadingLoad
    scale: GradeScale
    ages: Floats
    structure: Floats
    """The part of the weights that stands for the length of words and sentences."""

    def features(self, texts: list[str]) -> Floats:
        return self.load.transform(self.table.read(texts).analysis)


def fit_english(corpora: Corpora, vocabulary: Vocabulary, passages: list[Row]) -> English:
    rated = vocabulary.rated(ratings(corpora, "en-aoa"))
    guessed = carry_over(vocabulary, rated, vocabulary)
    ages = np.where(np.isfinite(rated), rated, guessed)
    traits = np.column_stack([age_traits(ages), age_traits(guessed)])
    table = Table(vocabulary, traits, (ages + guessed) / 2, FREEDOM, names_apart=False)

    clear = [row for row in corpora.read_for_fitting("en-clear") if row["split"] == "train"]
    judged = np.array([-row["label"] for row in clear])
    texts = table.read([row["text"] for row in clear + passages])
    targets = np.append(judged, [passage["teacher"] for passage in passages])
    importance = np.append(np.ones(len(clear)), np.full(len(passages), PASSAGE_WEIGHT))
    levels, per_length = table.fit(texts, targets, importance)
    load = table.block(levels, texts)

    excerpts = table.read([row["text"] for row in clear])
    features = load.transform(excerpts.analysis)
    difficulty = np.zeros(len(NAMES))
    difficulty[[LEVEL, LOG_LENGTH]] = 1, per_length
    # Teachers found strange names hard. `difficulty` follows them in that; the grade does not.
    with_names = difficulty.copy()
    with_names[NAME] = 1
    slope, offset = np.polyfit(features @ with_names, judged, 1)

    # A school grade is half what teachers judge and half what Flesch-Kincaid measures.
    kincaid = TextCounts(excerpts.analysis).formulas()[:, 0]
    usual = kincaid < 18
    structure, _ = fit_weights(
        features[usual], kincaid[usual], ["syllables", "log_sentence_length"]
    )
    to_structure = (features @ structure).std() / (features @ difficulty).std()
    weights = (structure + to_structure * difficulty) / 2

    is_modern = np.array([(row["year"] or 0) >= MODERN_SINCE for row in clear])
    lexile = [row["lexile_band"] for row in clear]
    anchors = np.interp(lexile, ANCHOR_LEXILE, ANCHOR_GRADES) / 2
    anchors += np.interp(kincaid, ANCHOR_FLESCH_KINCAID, ANCHOR_GRADES) / 2
    scores, anchors = (features @ weights)[is_modern], anchors[is_modern]

    def median_score(name: str, label: int) -> float:
        rows = without_test_books(corpora.read_for_fitting(name), corpora)
        books = table.read([row["text"] for row in rows if row["label"] == label])
        return float(np.median(load.transform(books.analysis) @ weights))

    knots = _knots(scores, anchors, median_score("en-readers", 1), median_score("en-openstax", 13))
    examples = [row for row, modern in zip(clear, is_modern, strict=True) if modern]
    examples += [p for p in passages if p["corpus"] in ("en-picture-books", "en-openstax")][::3]
    scale = calibrate(
        load,
        table.read([row["text"] for row in examples]).analysis,
        weights=weights,
        knots=knots,
        errors=_errors(np.interp(scores, knots, GRADES), anchors),
        difficulty=(slope * with_names, float(offset)),
        checked=True,
    )
    return English(table, load, scale, ages, structure / 2)


def _errors(grades: Floats, anchors: Floats) -> Floats:
    """How far the anchors lie from the model's grade, around each grade."""
    nearness = np.exp(-0.5 * (grades - GRADES[:, None]) ** 2)
    spread = np.sqrt(nearness @ (grades - anchors) ** 2 / nearness.sum(axis=1))
    return np.array(np.hypot(spread, WITHIN_BAND))


def _knots(scores: Floats, anchors: Floats, first: float, college: float) -> Floats:
    """The middle grades from the anchors of modern excerpts, the ends from real schoolbooks."""
    # The anchors are bounded, so their mean follows the score in a line only between the ends.
    low, high = np.interp([0.3, 0.8], [0, 1], [first, college])
    middle = (scores > low) & (scores < high)
    slope, offset = np.polyfit(scores[middle], anchors[middle], 1)
    grades = [FIRST_READER, 3.5, 9, COLLEGE_TEXTBOOK]
    points = [first, (3.5 - offset) / slope, (9 - offset) / slope, college]
    knots: Floats = np.interp(GRADES, grades, points)
    knots[0] = first - (FIRST_READER - 1) * (points[1] - first) / (3.5 - FIRST_READER)
    knots[-1] = college + (13 - COLLEGE_TEXTBOOK) * (college - points[2]) / (COLLEGE_TEXTBOOK - 9)
    return knots
