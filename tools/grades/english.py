"""The English grade model, which sets the scale for the others."""

from dataclasses import dataclass

import numpy as np

from readability.analysis.counts import TextCounts
from readability.arrays import Floats
from readability.features.reading_load import NAMES, ReadingLoad
from readability.grading.calibration import calibrate, fit_weights
from readability.models.grade_scale import GradeScale
from tools.corpora import Corpora, Row
from tools.grades.passages import without_test_books
from tools.grades.table import LEVEL, LOG_LENGTH, Freedom, Table, Texts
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

ERRORS = np.interp(np.arange(1, 14), [1, 3, 6, 13], [0.5, 1.0, 1.6, 1.6])
"""About the width of the Common Core's overlapping bands, which narrow in the first years."""


@dataclass(frozen=True)
class English:
    table: Table
    load: ReadingLoad
    scale: GradeScale
    ages: Floats
    structure: Floats
    """The part of the weights that stands for the length of words and sentences."""

    def scores(self, texts: list[str]) -> Floats:
        return self.features(texts) @ self.scale.weights

    def features(self, texts: list[str]) -> Floats:
        return self.load.transform(self.table.read(texts).analysis)


def fit_english(corpora: Corpora, vocabulary: Vocabulary, passages: list[Row]) -> English:
    rated = vocabulary.rated(ratings(corpora, "en-aoa"))
    guessed = carry_over(vocabulary, rated, vocabulary)
    ages = np.where(np.isfinite(rated), rated, guessed)
    table = Table(vocabulary, np.column_stack([age_traits(ages), age_traits(guessed)]), FREEDOM)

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
    slope, offset = np.polyfit(features @ difficulty, judged, 1)

    # A school grade is half what teachers judge and half what Flesch-Kincaid measures.
    kincaid = TextCounts(excerpts.analysis).formulas()[:, 0]
    usual = kincaid < 18
    structure, _ = fit_weights(
        features[usual], kincaid[usual], ["syllables", "log_sentence_length"]
    )
    to_structure = (features @ structure).std() / (features @ difficulty).std()
    weights = (structure + to_structure * difficulty) / 2

    knots = _knots(corpora, table, load, weights, clear, excerpts, kincaid)
    scale = calibrate(
        load,
        table.read([row["text"] for row in _modern(clear) + _modern_passages(passages)]).analysis,
        weights=weights,
        knots=knots,
        errors=ERRORS,
        difficulty=(slope * difficulty, float(offset)),
        checked=True,
    )
    return English(table, load, scale, ages, structure / 2)


def _modern(clear: list[Row]) -> list[Row]:
    return [row for row in clear if (row["year"] or 0) >= MODERN_SINCE]


def _modern_passages(passages: list[Row]) -> list[Row]:
    return [p for p in passages if p["corpus"] in ("en-picture-books", "en-openstax")][::3]


def _knots(
    corpora: Corpora,
    table: Table,
    load: ReadingLoad,
    weights: Floats,
    clear: list[Row],
    excerpts: Texts,
    kincaid: Floats,
) -> Floats:
    """The middle grades from the anchors of modern excerpts, the ends from real schoolbooks."""

    def median_score(name: str, label: int) -> float:
        rows = without_test_books(corpora.read_for_fitting(name), corpora)
        texts = table.read([row["text"] for row in rows if row["label"] == label])
        return float(np.median(load.transform(texts.analysis) @ weights))

    lexile = np.array([row["lexile_band"] for row in clear])
    anchors = np.interp(lexile, ANCHOR_LEXILE, ANCHOR_GRADES) / 2
    anchors += np.interp(kincaid, ANCHOR_FLESCH_KINCAID, ANCHOR_GRADES) / 2
    scores = load.transform(excerpts.analysis) @ weights
    first, college = median_score("en-readers", 1), median_score("en-openstax", 13)
    is_modern = np.array([(row["year"] or 0) >= MODERN_SINCE for row in clear])
    # The anchors are bounded, so their mean follows the score in a line only between the ends.
    low, high = np.interp([0.3, 0.8], [0, 1], [first, college])
    middle = is_modern & (scores > low) & (scores < high)
    slope, offset = np.polyfit(scores[middle], anchors[middle], 1)
    grades = [FIRST_READER, 3.5, 9, COLLEGE_TEXTBOOK]
    points = [first, (3.5 - offset) / slope, (9 - offset) / slope, college]
    knots: Floats = np.interp(np.arange(1, 14), grades, points)
    knots[0] = first - (FIRST_READER - 1) * (points[1] - first) / (3.5 - FIRST_READER)
    knots[-1] = college + (13 - COLLEGE_TEXTBOOK) * (college - points[2]) / (COLLEGE_TEXTBOOK - 9)
    return knots
