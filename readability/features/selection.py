"""Ranking terms by how well their presence in a text tells its class."""

import numpy as np
from scipy import sparse

from readability.arrays import Array, Floats, Ints, ratio
from readability.features.block import Matrix

METHODS = ("mi", "chi2", "mi-corpus", "chi2-corpus", "random")
"""The first two rank terms for each class against the rest; `-corpus`, for all classes at once."""


def presence(counts: Matrix, classes: Ints) -> Floats:
    """A row a class and a column a term: how many of the class's texts have the term."""
    has_term = sparse.csr_array(
        (np.ones(counts.nnz, np.float32), counts.indices, counts.indptr), counts.shape
    )
    rows = np.arange(len(classes))
    members = sparse.csr_array((np.ones(len(rows), np.float32), (classes, rows)))
    table: Floats = (members @ has_term).toarray().astype(float)
    return table


def _information(cell: Array, row: Array, column: Array, total: float) -> Floats:
    """One cell's part of a table's mutual information; an empty cell has none."""
    lift = ratio(total * cell, row * column)
    part: Floats = cell / total * np.log2(np.where(cell > 0, lift, 1))
    return part


def mutual_information(both: Array, with_term: Array, in_class: Array, total: float) -> Floats:
    """In bits, from the numbers of texts with the term, in the class, and both."""
    without, outside = total - with_term, total - in_class
    return (
        _information(both, with_term, in_class, total)
        + _information(with_term - both, with_term, outside, total)
        + _information(in_class - both, without, in_class, total)
        + _information(without - in_class + both, without, outside, total)
    )


def chi_square(both: Array, with_term: Array, in_class: Array, total: float) -> Floats:
    margins = with_term * (total - with_term) * in_class * (total - in_class)
    return ratio(total * (total * both - with_term * in_class) ** 2, margins)


def class_scores(table: Floats, sizes: Array, method: str) -> Floats:
    """Each term's score for each class against all others, from a `presence` table."""
    score = mutual_information if method == "mi" else chi_square
    with_term, total = table.sum(axis=0), float(sizes.sum())
    pairs = zip(table, sizes.astype(float), strict=True)
    return np.array([score(both, with_term, size, total) for both, size in pairs])


def corpus_scores(table: Floats, sizes: Array, method: str) -> Floats:
    """Each term's score in its whole table of presence and absence by class."""
    with_term, total = table.sum(axis=0), float(sizes.sum())
    scores = np.zeros(table.shape[1])
    for both, size in zip(table, sizes.astype(float), strict=True):
        for cell, row in ((both, with_term), (size - both, total - with_term)):
            if method == "mi":
                scores += _information(cell, row, size, total)
            else:
                scores += ratio((cell - row * size / total) ** 2, row * size / total)
    return scores


def rank_terms(counts: Matrix, classes: Ints, method: str, seed: int = 0) -> Ints:
    """The columns, best first. Ties go to the higher score, and then to the earlier column."""
    if method == "random":
        return np.random.default_rng(seed).permutation(counts.shape[1])
    classes = np.unique(classes, return_inverse=True)[1]
    table, sizes = presence(counts, classes), np.bincount(classes)
    measure, _, scope = method.partition("-")
    if scope:
        return best_first(corpus_scores(table, sizes, measure))
    scores = class_scores(table, sizes, measure)
    best_ranks = np.full(table.shape[1], table.shape[1])
    for order in map(best_first, scores):
        best_ranks[order] = np.minimum(best_ranks[order], np.arange(len(order)))
    return np.lexsort((-scores.max(axis=0).astype(np.float32), best_ranks))


def best_first(scores: Floats) -> Ints:
    # Single precision, so that rounding in the last digit breaks no tie. The bits of a positive
    # float sort as it does, and with the column packed in, a plain sort is a stable one.
    bits = np.abs(scores).astype(np.float32).view(np.int32).astype(np.int64)
    order: Ints = np.sort(-bits << 32 | np.arange(len(scores))) & 0xFFFFFFFF
    return order
