"""Fitting a difficulty to each word, such that a text's is the mean of its words'."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lsqr

from readability.analysis import Analysis, WordBatch, columns
from readability.arrays import Array, Floats, Ints, ratio, segment_sums
from readability.features.reading_load import in_prose, repeated_names
from readability.language.lexicon import WordIndex


def word_shares(analysis: Analysis, index: WordIndex, *, names_apart: bool = True) -> Any:
    """A sparse row a text: the share of each indexed word, then of other words, then of names."""
    size = len(index.words)
    # Look-ups by rank make a compound stand for its rarest part.
    lexicon = analysis.pack.lexicon
    by_rarity = np.argsort(-lexicon.zipf[lexicon.index.rows(index.words)], kind="stable")
    rank_of, row_of = np.append(np.argsort(by_rarity), size), np.append(by_rarity, size)

    def place(batch: WordBatch) -> Array:
        rows = row_of[batch.look_up(index, rank_of, np.maximum)]
        return np.where(
            (batch[columns.is_name] & names_apart) | batch[columns.is_symbol], size + 1, rows
        )

    places = analysis.values(place)
    places[repeated_names(analysis)] = size + 1
    counted = in_prose(analysis).repeat(analysis.sentence_lengths)
    shares = ratio(counted, segment_sums(counted, analysis.text_bounds)[analysis.token_texts])
    shape = (len(analysis), size + 2)
    return sparse.csr_array((shares, (analysis.token_texts, places)), shape=shape)


def fit_levels(
    shares: Any,
    others: Floats,
    targets: Floats,
    weights: Floats,
    traits: Sequence[tuple[Floats, Ints | None]],
) -> tuple[Floats, Floats]:
    """Ridge regression of targets on shares @ levels + others @ coefficients.

    A word's level is a weighted sum of its traits. Each set of traits is a matrix, and the row that
    each word takes from it (None for its own); the larger its values, the less it is penalized.
    Returns the levels and the coefficients.
    """
    root = np.sqrt(weights)
    every = np.arange(shares.shape[1])
    blocks = [
        (matrix, every if rows is None else rows % matrix.shape[0]) for matrix, rows in traits
    ]
    # Only the rows that some text uses take part in the solve.
    reduced = []
    for matrix, rows in blocks:
        by_row = shares @ sparse.csr_array((np.ones(len(rows)), (every, rows)))
        used = np.unique(by_row.indices)
        reduced.append((sparse.csr_array(by_row[:, used]), matrix[used]))
    reduced.append((sparse.eye_array(len(targets), format="csr"), 10 * others))
    cuts = np.cumsum([matrix.shape[1] for _, matrix in reduced])

    def centred(values: Floats) -> Floats:
        return values - float(weights @ values / weights.sum())  # in place of an intercept

    def forward(theta: Floats) -> Floats:
        parts = zip(reduced, np.split(theta, cuts[:-1]), strict=True)
        total = sum(x @ (matrix @ part.astype(matrix.dtype)) for (x, matrix), part in parts)
        return root * centred(np.asarray(total))

    def backward(residuals: Floats) -> Floats:
        spread = root * residuals - weights * (root @ residuals) / weights.sum()
        return np.concatenate([m.T @ (x.T @ spread).astype(m.dtype) for x, m in reduced])

    operator = LinearOperator((len(targets), cuts[-1]), forward, backward, dtype=float)
    theta = lsqr(operator, root * centred(targets), damp=1.0, atol=1e-6, btol=1e-6, iter_lim=400)[0]
    *parts, coefficients = np.split(theta, cuts[:-1])
    levels = sum((matrix @ part)[rows] for (matrix, rows), part in zip(blocks, parts, strict=True))
    return np.asarray(levels), 10 * coefficients
