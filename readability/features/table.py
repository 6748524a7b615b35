"""Features by name and in their own units, for people to take elsewhere."""

from collections.abc import Iterator, Sequence
from typing import Self

from readability.analysis import Analyzer
from readability.features.block import Block, Feature, Matrix, is_dense
from readability.features.rows import Fields, Rows
from readability.features.scaling import unscaled
from readability.features.target import Target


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
        for row in range(len(texts)):
            record: dict[str, float | None] = {}
            for names, matrix in zip(self._names, matrices, strict=True):
                if is_dense(matrix):
                    values = matrix[row]
                else:
                    span = slice(*matrix.indptr[row : row + 2])
                    names = [names[column] for column in matrix.indices[span].tolist()]
                    values = matrix.data[span]
                for name, value in zip(names, values.astype(float).round(6).tolist(), strict=True):
                    record[name] = value if value == value else None
            yield record
