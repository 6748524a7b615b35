"""Features by name and in their own units, for people to take elsewhere."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np

from readability.analysis import Analyzer
from readability.features.block import Block, Feature, Matrix, is_dense
from readability.features.rows import Fields, Rows
from readability.features.scaling import unscaled
from readability.features.target import Target

ROWS_AT_ONCE = 256


def learns(feature: Feature) -> bool:
    """Whether its columns depend on the texts that it is fitted on, as they do unless it says."""
    return bool(getattr(feature, "learns", True))


class FeatureTable:
    def __init__(self, analyzer: Analyzer | None, blocks: Sequence[Block]) -> None:
        self._analyzer = analyzer
        self._blocks = list(map(unscaled, blocks))
        self._names = [block.names for block in self._blocks]
        self.names = [name for names in self._names for name in names]
        self._fitted: tuple[list[str], list[Matrix]] = ([], [])

    def __reduce__(self) -> tuple[Any, ...]:
        """For other processes, which make their own analyzer."""
        own = self._analyzer
        return _rebuilt, (own and (own.pack.code, own.tokenizer, own.dictionary), self._blocks)

    @classmethod
    def fit(
        cls,
        analyzer: Analyzer,
        features: Sequence[Feature],
        texts: list[str],
        target: Target | None,
        fields: Fields | None = None,
    ) -> Self:
        """The records of these same texts are then the cross-fitted ones, which leak no label."""
        rows = Rows.of(analyzer, texts, fields)
        fitted = [feature.fit(rows, target) for feature in features]
        table = cls(analyzer, [block for block, _ in fitted])
        table._fitted = (texts, [matrix for _, matrix in fitted])
        return table

    def records(
        self, texts: list[str], fields: Fields | None = None
    ) -> Iterator[dict[str, float | None]]:
        """A term that a text lacks is left out, and a missing value is None."""
        known, matrices = self._fitted
        if texts != known:
            assert self._analyzer is not None
            rows = Rows.of(self._analyzer, texts, fields)
            matrices = [block.transform(rows) for block in self._blocks]
        parts = (_rows(*pair) for pair in zip(self._names, matrices, strict=True))
        for _, *cells in zip(texts, *parts, strict=True):
            yield dict(chain.from_iterable(cells))


def _rebuilt(reading: tuple[Any, ...] | None, blocks: list[Block]) -> FeatureTable:
    return FeatureTable(Analyzer(*reading) if reading else None, blocks)


def _rows(names: list[str], matrix: Matrix) -> Iterator[Iterable[tuple[str, float | None]]]:
    for start in range(0, matrix.shape[0], ROWS_AT_ONCE):
        part = matrix[start : start + ROWS_AT_ONCE]
        if is_dense(part):
            yield from (zip(names, row, strict=True) for row in _plain(part))
        else:
            columns = map(names.__getitem__, part.indices.tolist())
            cells = list(zip(columns, _plain(part.data), strict=True))
            yield from (cells[first:after] for first, after in pairwise(part.indptr.tolist()))


def _plain(values: Matrix) -> Any:
    rounded = values.astype(float).round(6)
    return np.where(np.isfinite(rounded), rounded, np.array(None)).tolist()
