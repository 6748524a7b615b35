"""From a corpus as it was read to what training and evaluation take."""

from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import compress
from typing import Any

import numpy as np

from readability.analysis import Analyzer
from readability.arrays import Bools
from readability.evaluation.splits import is_test
from readability.features.rows import Rows
from readability.features.target import Target
from readability.inputs import Corpus


def tested_rows(corpus: Corpus) -> Bools:
    return is_test(corpus.splits) if corpus.splits else np.zeros(len(corpus), bool)


def part_of(corpus: Corpus, wanted: Bools) -> Corpus:
    columns = {field.name: getattr(corpus, field.name) for field in fields(corpus)}
    kept: dict[str, Any] = {
        name: list(compress(cells, wanted.tolist()))
        for name, cells in columns.items()
        if isinstance(cells, list)
    }
    return replace(corpus, **kept)


def rows_of(corpus: Corpus, analyzer: Analyzer) -> Rows:
    return Rows.of(analyzer, corpus.texts, {"item": corpus.items} if corpus.items else None)


def target_of(corpus: Corpus, kind: str | None = None, order: Sequence[Any] = ()) -> Target:
    return Target.of(corpus.labels, kind, order=order, groups=corpus.groups)
