"""How often a text uses connectives of time, of cause and of contrast."""

from dataclasses import dataclass

import numpy as np

from readability.arrays import Floats
from readability.errors import LanguageError
from readability.features.block import require
from readability.features.phrases import phrase_counts
from readability.features.rows import Rows
from readability.features.spelling import corrected
from readability.features.target import Target


@dataclass(frozen=True)
class Connectives:
    learns = False

    def __str__(self) -> str:
        return "connectives"

    def fit(self, rows: Rows, target: Target | None) -> tuple["ConnectiveCounts", Floats]:
        if not rows.pack.lexicon.connectives:
            raise LanguageError(f"The {rows.pack.name} pack lists no connectives.")
        block = ConnectiveCounts(list(rows.pack.lexicon.connectives))
        return block, block.transform(rows)


@dataclass(frozen=True, eq=False)
class ConnectiveCounts:
    classes: list[str]

    def __post_init__(self) -> None:
        require(self.classes)

    @property
    def names(self) -> list[str]:
        return [f"{name}_connectives" for name in self.classes]

    def transform(self, rows: Rows) -> Floats:
        return rows.once(("connectives", *self.classes), self._count)

    def _count(self, rows: Rows) -> Floats:
        listed, words = rows.pack.lexicon.connectives, corrected(rows)
        return np.column_stack([phrase_counts(words, listed.get(one, ())) for one in self.classes])
