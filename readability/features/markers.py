"""The terms that mark each class."""

from dataclasses import replace
from typing import Any

import numpy as np

from readability.errors import UsageError
from readability.features import selection
from readability.features.counting import spell
from readability.features.rows import Rows
from readability.features.target import Target
from readability.features.terms import Terms

COLUMNS = ("label", "rank", "term", "score", "share_in_class", "share_elsewhere")


def marking_terms(
    rows: Rows, target: Target, terms: Terms, method: str = "mi", top: int = 15
) -> list[dict[str, Any]]:
    """Each class's best terms among those that it uses more than the other classes do."""
    if method not in ("mi", "chi2"):
        raise UsageError(f"Terms are ranked for each class by mi or chi2, not by {method!r}.")
    block, matrix = replace(terms, select=None, weighting="count").fit(rows, target)
    table, sizes = selection.presence(matrix, target.classes), np.bincount(target.classes)
    scores, totals = selection.class_scores(table, sizes, method), table.sum(axis=0)
    records = []
    for index, label in enumerate(target.labels or target.class_names):
        inside = table[index] / sizes[index]
        outside = (totals - table[index]) / max(len(rows) - sizes[index], 1)
        order = selection.best_first(scores[index])
        best = order[(inside > outside)[order]][:top]
        names = spell(block.units, block.grams[best], " " if terms.unit == "word" else "")
        figures = np.column_stack([scores[index, best], inside[best], outside[best]]).tolist()
        for rank, (name, numbers) in enumerate(zip(names, figures, strict=True), 1):
            records.append(dict(zip(COLUMNS, (label, rank, name, *numbers), strict=True)))
    return records
