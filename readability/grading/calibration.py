"""Making a grade scale: weights that only add difficulty, and what is typical of each grade."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from scipy.optimize import nnls

from readability.analysis import Analysis
from readability.arrays import Floats, segment_sums
from readability.features.reading_load import NAMES, ReadingLoad, in_prose
from readability.models.grade_scale import GradeScale

HARD_SHARE = 0.04
"""The share of a typical text's words that are worth teaching beforehand."""
NEARBY_TEXTS = 12


def fit_weights(
    features: Floats,
    targets: Floats,
    used: Collection[str],
    importance: Floats | None = None,
    penalty: float = 0.01,
) -> tuple[Floats, float]:
    """Non-negative ridge weights for the features named in `used`, and the intercept.

    With a negative weight, a report could tell a teacher that longer sentences would help.
    """
    share = np.ones(len(targets)) if importance is None else importance
    share = share / share.sum()
    columns = [NAMES.index(name) for name in used]
    centred = features[:, columns] - share @ features[:, columns]
    spread = np.sqrt(share @ centred**2) + 1e-9
    root = np.sqrt(share)
    design = np.vstack([root[:, None] * centred / spread, penalty**0.5 * np.eye(len(columns))])
    wanted = np.append(root * (targets - share @ targets), np.zeros(len(columns)))
    weights = np.zeros(len(NAMES))
    weights[columns] = nnls(design, wanted)[0] / spread
    return weights, float(share @ (targets - features @ weights))


def calibrate(
    load: ReadingLoad,
    texts: Analysis,
    *,
    weights: Floats,
    knots: Floats,
    errors: Floats,
    difficulty: tuple[Floats, float],
    checked: bool,
) -> GradeScale:
    """Complete a scale from texts of all levels, whose true grades need not be known.

    `knots` are the values of `features @ weights` at grades 1 to 13.
    """
    features = load.transform(texts)
    scores = features @ weights
    levels = texts.values(load.hardness)
    by_level = np.argsort(levels)
    typical, hard_levels = [], []
    for knot in knots:
        closeness = _closeness(scores, knot, float(np.ptp(knots)) / 10)
        # A line through the nearby texts, so that a typical text scores exactly its knot.
        line = np.column_stack([np.ones(len(scores)), scores - knot]) * closeness[:, None] ** 0.5
        typical.append(np.linalg.lstsq(line, features * closeness[:, None] ** 0.5)[0][0])
        easier = np.cumsum(closeness[texts.token_texts][by_level])
        hard_levels.append(levels[by_level[easier.searchsorted((1 - HARD_SHARE) * easier[-1])]])
    rows = np.array(typical)
    unweighted = [column for column, name in enumerate(NAMES) if not weights[column]]
    rows[:, unweighted] = np.maximum.accumulate(rows[:, unweighted]).clip(0)
    return GradeScale(
        weights=weights,
        knots=knots,
        difficulty_weights=difficulty[0],
        difficulty_offset=difficulty[1],
        errors=errors,
        word_noise=_word_noise(load, texts, weights),
        typical=rows,
        hard_levels=np.maximum.accumulate(hard_levels),
        checked=checked,
    )


def _closeness(scores: Floats, knot: float, width: float) -> Floats:
    distances = np.abs(scores - knot)
    width = max(width, float(np.sort(distances)[:NEARBY_TEXTS][-1]))
    closeness: Floats = np.exp(-0.5 * (distances / width) ** 2)
    return closeness


def _word_noise(load: ReadingLoad, texts: Analysis, weights: Floats) -> float:
    """How much a text's sentences differ, as the standard deviation of a one-word sample."""
    texts = texts.keep_sentences(in_prose(texts))
    lengths = texts.sentence_lengths
    sentences = replace(texts, text_sentences=np.arange(len(lengths) + 1))
    scores = load.transform(sentences) @ weights
    means = segment_sums(lengths * scores, texts.text_sentences) / np.maximum(texts.word_counts, 1)
    squares = lengths * (scores - means.repeat(texts.sentence_counts)) ** 2
    return float(np.sqrt(squares.sum() / max(1, len(lengths) - len(texts))))
