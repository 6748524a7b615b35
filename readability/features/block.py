"""What a model needs of a fitted feature block."""

from typing import Any, Protocol

from readability.analysis import Analysis

Matrix = Any
"""A NumPy array or a SciPy CSR array. Grading never imports SciPy, so the type is left open."""


class Block(Protocol):
    """A frozen dataclass of plain data, listed in `readability.models.file.KINDS`."""

    @property
    def names(self) -> list[str]:
        """One for each column."""

    def transform(self, analysis: Analysis) -> Matrix: ...
