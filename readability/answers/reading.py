"""The marks and the groups in a table of answers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from readability.answers.contrasts import NO_GROUP, Groups
from readability.answers.marks import Marks
from readability.errors import InputError
from readability.features.target import Target
from readability.inputs import Corpus, column_key
from readability.inputs.items import item_key
from readability.inputs.rows import missing_column

MOST_GROUPS = 12


def marks_of(corpus: Corpus, kind: str | None = None, order: Sequence[Any] = ()) -> Marks | None:
    labels = [label for label in corpus.labels if label is not None]
    known = np.array([label is not None for label in corpus.labels])
    return Marks(known, Target.of(labels, kind, order=order)) if labels else None


def groups_of(corpus: Corpus, column: str) -> Groups:
    source = corpus.rows[0].origin.name
    if not any(column_key(column) in row for row in corpus.rows):
        raise missing_column(source, column, corpus.rows[0])
    cells = [row.as_text(column).strip() for row in corpus.rows]
    spelt = {item_key(cell): cell for cell in reversed(cells) if cell}
    if not 2 <= len(spelt) <= MOST_GROUPS:
        raise InputError(
            f"A contrast needs 2 to {MOST_GROUPS} groups, and the column {column!r} of {source} "
            f"has {len(spelt):,}. Choose another column, or merge its values into bands."
        )
    places = {key: place for place, key in enumerate(sorted(spelt))}
    values = np.array([places.get(item_key(cell), NO_GROUP) for cell in cells])
    return Groups(column, [spelt[key] for key in places], values)
