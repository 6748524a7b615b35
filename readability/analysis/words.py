"""The table of distinct words, whose columns are worked out once a word and only on demand."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from readability.analysis.interning import Interner
from readability.arrays import Array, GrowingArray, Ints, bounds_of
from readability.language import LanguagePack
from readability.language.lexicon import WordIndex

Column = Callable[["WordBatch"], Array]
"""Gives a value, or a row of values, for each word of a batch. It is also the cache's key."""


class WordTable:
    """A row for each token as it is spelt, so "The" and "the" have one each."""

    def __init__(self, pack: LanguagePack) -> None:
        self.pack = pack
        self.spellings = Interner()
        self.forms = Interner()
        """Strings that columns derive from words, such as their lower case or stems."""
        self._lower: list[str] = []
        self._columns: dict[Column, GrowingArray] = {}
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return len(self.spellings)

    @property
    def lower(self) -> list[str]:
        with self._lock:
            self._lower += map(str.lower, self.spellings.strings[len(self._lower) :])
            return self._lower

    def form_ids(self, forms: Sequence[str]) -> Ints:
        with self._lock:
            return self.forms.ids(forms)

    def __getitem__(self, column: Column) -> Array:
        with self._lock:
            size, known = len(self), self._columns.get(column)
            if known is None:
                known = self._columns[column] = GrowingArray(column(WordBatch(self, 0, size)))
            elif len(known.values) < size:
                known.extend(column(WordBatch(self, len(known.values), size)))
            return known.values


@dataclass(frozen=True)
class WordBatch:
    """The rows of a table that a column has not seen yet."""

    table: WordTable
    start: int
    stop: int

    @property
    def pack(self) -> LanguagePack:
        return self.table.pack

    @cached_property
    def spellings(self) -> list[str]:
        return self.table.spellings.strings[self.start : self.stop]

    @cached_property
    def lower(self) -> list[str]:
        return self.table.lower[self.start : self.stop]

    def __getitem__(self, column: Column) -> Array:
        return self.table[column][self.start : self.stop]

    def array(self, values: Iterable[Any], dtype: type = bool) -> Array:
        return np.fromiter(values, dtype, self.stop - self.start)

    def look_up(
        self, index: WordIndex, values: Array, combine: np.ufunc, rows: Ints | None = None
    ) -> Array:
        """Each word's row of `values`. A word that the index lacks combines those of its parts."""
        rows = index.rows(self.lower) if rows is None else rows
        found = values[rows]
        parts = self[word_parts]
        compounds = np.flatnonzero((rows < 0) & parts.astype(bool))
        if len(compounds):
            split: Sequence[Sequence[str]] = parts[compounds].tolist()
            part_rows = index.rows([part for word in split for part in word])
            starts = bounds_of([len(word) for word in split])[:-1]
            found[compounds] = combine.reduceat(values[part_rows], starts)
        return found


def lexicon_row(batch: WordBatch) -> Array:
    return batch.pack.lexicon.index.rows(batch.lower)


def word_parts(batch: WordBatch) -> Array:
    """The parts of each word that is a compound or unknown to the lexicon; None for the rest."""
    parts = np.full(len(batch.lower), None)
    is_plain = batch.array(map(str.isalpha, batch.lower)) & (batch[lexicon_row] >= 0)
    for row in np.flatnonzero(~is_plain).tolist():
        word = batch.lower[row]
        if (found := tuple(batch.pack.parts(word))) != (word,):
            parts[row] = found
    return parts
