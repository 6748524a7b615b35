"""Matrix work that several model families share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from readability.arrays import Floats, Ints, ratio, segment_sums, sizes_of
from readability.features.block import Matrix, dense, finite, is_dense, require

CELLS_AT_ONCE = 4_000_000
COMMON_SHARE = 0.04
"""A column filled in more rows than this is multiplied faster as part of a dense matrix."""
MOST_DENSE_CELLS = 50_000_000


def squared_lengths(matrix: Matrix) -> Floats:
    if is_dense(matrix):
        squares: Floats = (matrix * matrix).sum(axis=1, dtype=float)
        return squares
    return segment_sums(matrix.data**2, matrix.indptr)


def unit_rows(matrix: Matrix) -> Matrix:
    factors = ratio(np.ones(1), np.sqrt(squared_lengths(matrix))).astype(np.float32)
    if is_dense(matrix):
        return matrix * factors[:, None]
    values = matrix.data * factors.repeat(sizes_of(matrix.indptr))
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def class_sums(matrix: Matrix, classes: Ints) -> Floats:
    rows = np.arange(len(classes), dtype=np.int32)
    members = sparse.csr_array((np.ones(len(rows), np.float32), (classes.astype(np.int32), rows)))
    sums: Floats = dense(members @ matrix)
    return sums


@dataclass(frozen=True, eq=False)
class Examples:
    """Training rows that a model keeps, as the three arrays of a CSR matrix."""

    values: Floats
    columns: Ints
    bounds: Ints
    width: int

    def __post_init__(self) -> None:
        require(len(self) > 0, (sizes_of(self.bounds) >= 0).all(), finite(self.values))
        require(self.values.shape == self.columns.shape == (self.bounds[-1],))
        self.matrix.check_format(full_check=True)  # SciPy's C code trusts the indexes.

    @classmethod
    def of(cls, matrix: Matrix) -> "Examples":
        rows = sparse.csr_array(matrix, dtype=np.float32)
        return cls(rows.data, rows.indices, rows.indptr, rows.shape[1])

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def matrix(self) -> Matrix:
        return sparse.csr_array((self.values, self.columns, self.bounds), (len(self), self.width))

    @cached_property
    def _parts(self) -> tuple[Ints, Floats, Ints, Matrix]:
        by_column = self.matrix.T.tocsr()
        filled = sizes_of(by_column.indptr)
        common = np.flatnonzero(filled > COMMON_SHARE * len(self))
        common = np.sort(common[np.argsort(-filled[common])[: MOST_DENSE_CELLS // len(self)]])
        rare = np.delete(np.arange(self.width), common)
        return common, by_column[common].toarray(), rare, by_column[rare]

    def own_products(self) -> Floats:
        """Every example's with every other, in half the time of `products` since they mirror."""
        _, common_part, _, rare_part = self._parts
        products: Floats = common_part.T @ common_part
        products += dense(rare_part.T.tocsr() @ rare_part)
        return products

    def products(self, features: Matrix) -> Iterator[tuple[Matrix, Floats]]:
        """Some rows of `features` at a time, with their dot product with every example."""
        require(features.shape[1] == self.width)
        common, common_part, rare, rare_part = self._parts
        step = max(CELLS_AT_ONCE // max(len(self), len(common)), 1)
        for start in range(0, max(features.shape[0], 1), step):
            rows = features[start : start + step]
            products = dense(rows[:, common]) @ common_part
            if len(rare):
                products += dense(rows[:, rare] @ rare_part)
            yield rows, products
