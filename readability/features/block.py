"""The two sides of a feature block: what to fit, and what a model keeps of it."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from readability.features.rows import Rows
from readability.features.target import Target

Matrix = Any
"""A NumPy array or a SciPy CSR array. Grading never imports SciPy, so the type is left open."""


class Block(Protocol):
    """A frozen dataclass of plain data, listed in `readability.models.file.KINDS`.

    One with very many columns also has a `width`, so that they need not be named to be counted.
    """

    @property
    def names(self) -> list[str]:
        """One for each column."""

    def transform(self, rows: Rows, /) -> Matrix: ...


class Feature(Protocol):
    """A block's settings: a frozen, hashable dataclass whose `str` describes it to a user."""

    def fit(self, rows: Rows, target: Target | None, /) -> tuple[Block, Matrix]:
        """The block and the training rows' matrix, which a block that learns may cross-fit."""


def width_of(block: Block) -> int:
    width: int | None = getattr(block, "width", None)
    return len(block.names) if width is None else width


def is_dense(matrix: Matrix) -> bool:
    return isinstance(matrix, np.ndarray)


def dense(matrix: Matrix) -> Matrix:
    return matrix if is_dense(matrix) else matrix.toarray()


def side_by_side(matrices: Sequence[Matrix]) -> Matrix:
    """Sparse if any part is."""
    if len(matrices) == 1:
        return matrices[0]
    if all(map(is_dense, matrices)):
        return np.hstack(matrices)
    from scipy import sparse

    return sparse.hstack([sparse.csr_array(part) for part in matrices], "csr", np.float32)


def finite(*arrays: Matrix) -> bool:
    return all(np.isfinite(array).all() for array in arrays)


def require(*conditions: object) -> None:
    """For `__post_init__`, so that a model file whose parts do not fit together is refused."""
    if not all(conditions):
        raise ValueError("the parts of a model do not fit together")
