"""Word and character n-grams, weighted and perhaps selected."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from readability.arrays import Array, Floats, Ints, ratio, segment_sums, sizes_of
from readability.errors import UsageError
from readability.features import counting, selection, words
from readability.features.block import Matrix, finite, require
from readability.features.counting import TermCounts
from readability.features.rows import Rows
from readability.features.target import Target, needed
from readability.language.lexicon import WordIndex

UNITS = ("word", "character")
WEIGHTINGS = ("tfidf", "tf", "count", "binary")
"""(1 + log tf) x idf in rows of length 1; 1 + log tf; tf itself; one value for any term present."""
LONGEST_NGRAM = 8
DEFAULT_SELECTED = 4000


@dataclass(frozen=True, kw_only=True)
class Terms:
    unit: str = "word"
    ngrams: tuple[int, int] = (1, 1)
    form: str = "surface"
    stop_words: bool = True
    """Whether they are kept."""
    whole_words: bool = False
    """Whether compounds, numbers and addresses stay whole, or are cut at their punctuation."""
    weighting: str = "tfidf"
    min_texts: int = 1
    """Terms in fewer training texts are dropped."""
    select: str | None = None
    limit: int = DEFAULT_SELECTED
    """How many terms `select` keeps."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value, choices in (
            ("unit", self.unit, UNITS),
            ("form", self.form, words.FORMS),
            ("weighting", self.weighting, WEIGHTINGS),
            ("selection", self.select or "mi", selection.METHODS),
        ):
            if value not in choices:
                raise UsageError(f"There is no {name} {value!r}. Choose: {', '.join(choices)}.")
        if not 1 <= self.ngrams[0] <= self.ngrams[1] <= LONGEST_NGRAM:
            raise UsageError(f"N-grams run from 1 to {LONGEST_NGRAM}, the shorter first: say 1-2.")
        if self.limit < 1:
            raise UsageError("The number of terms must be at least 1.")

    def __str__(self) -> str:
        low, high = self.ngrams
        unit = self.unit if self.form == "surface" else self.form
        span = f"{low}-{high}" if low < high else low
        notes = [self.weighting]
        notes += [] if self.stop_words else ["no stop words"]
        notes += [f"{self.limit} by {self.select}"] if self.select else []
        return f"{unit}{'s' if high == 1 else f' {span}-grams'} ({', '.join(notes)})"

    def count(self, rows: Rows) -> TermCounts:
        lengths = range(self.ngrams[0], self.ngrams[1] + 1)
        if self.unit == "character":
            return rows.once(lengths, lambda whole: counting.count_characters(whole, lengths))

        def count(whole: Rows) -> TermCounts:
            split = words.whole_words if self.whole_words else words.word_parts
            units = words.as_units(whole.once(split, split), whole.pack, self.form, self.stop_words)
            return counting.count_words(units, lengths)

        return rows.once((lengths, self.form, self.stop_words, self.whole_words), count)

    def fit(self, rows: Rows, target: Target | None) -> tuple["Vocabulary", Matrix]:
        counts = self.count(rows)
        texts_with = counts.document_counts
        kept = np.flatnonzero(texts_with >= min(self.min_texts, texts_with.max(initial=1)))
        matrix = _renumbered(counts.matrix, kept, np.arange(len(kept)), len(kept))
        if self.select and self.limit < len(kept):
            classes = needed(target, "Term selection").classes
            ranked = selection.rank_terms(matrix, classes, self.select, self.seed)
            best = np.sort(ranked[: self.limit])
            kept, matrix = kept[best], _renumbered(matrix, best, np.arange(len(best)), len(best))
        # Only the units of kept terms are stored: no word of a fold's test texts stays behind.
        grams = counts.grams[kept]
        is_used = np.bincount(grams.ravel(), minlength=1) > 0
        is_used[0] = False
        weights = np.ones(len(kept), np.float32)
        if self.weighting == "tfidf":
            weights += np.log((1 + len(rows)) / (1 + texts_with[kept]))
        elif self.weighting == "binary":
            weights *= (len(rows) / (matrix.nnz or 1)) ** 0.5  # A typical row then has length 1.
        block = Vocabulary(
            unit=self.unit,
            ngrams=list(self.ngrams),
            form=self.form,
            stop_words=self.stop_words,
            whole_words=self.whole_words,
            weighting=self.weighting,
            units=[counts.units[unit] for unit in np.flatnonzero(is_used[1:]).tolist()],
            grams=is_used.cumsum(dtype=np.int32)[grams],
            weights=weights,
        )
        return block, block.weigh(matrix)


@dataclass(frozen=True, eq=False, kw_only=True)
class Vocabulary:
    unit: str
    ngrams: list[int]
    form: str
    stop_words: bool
    whole_words: bool
    weighting: str
    units: list[str]
    grams: Ints
    """A row a term, as in `TermCounts`."""
    weights: Floats

    def __post_init__(self) -> None:
        require(self.grams.shape == (self.width, self._settings.ngrams[1]), self.weights.ndim == 1)
        require(((self.grams >= 0) & (self.grams <= len(self.units))).all(), finite(self.weights))

    @cached_property
    def _settings(self) -> Terms:
        low, high = self.ngrams
        terms = Terms(unit=self.unit, ngrams=(low, high), form=self.form, weighting=self.weighting)
        return replace(terms, stop_words=self.stop_words, whole_words=self.whole_words)

    @property
    def width(self) -> int:
        return len(self.weights)

    @property
    def names(self) -> list[str]:
        between, mark = (" ", "term") if self.unit == "word" else ("", "chars")
        return [f"{mark}:{term}" for term in counting.spell(self.units, self.grams, between)]

    @cached_property
    def _index(self) -> tuple[WordIndex, Array, Ints]:
        keys = counting.keys_of(self.grams, len(self.units))
        order = keys.argsort(kind="stable")
        return WordIndex(self.units), keys[order], order

    def transform(self, rows: Rows) -> Matrix:
        if not self.width:  # One-word answers have no bigram.
            return sparse.csr_array((len(rows), 0), dtype=np.float32)
        counts = self._settings.count(rows)
        index, known_keys, columns = self._index
        found = np.flatnonzero(counts.document_counts)
        own_units = index.rows(counts.units)
        grams = np.append([0], np.where(own_units < 0, -1, own_units + 1))[counts.grams[found]]
        keys = counting.keys_of(grams, len(self.units))
        places = columns[np.minimum(known_keys.searchsorted(keys), self.width - 1)]
        known = (self.grams[places] == grams).all(axis=1)
        return self.weigh(_renumbered(counts.matrix, found[known], places[known], self.width))

    def weigh(self, counts: Matrix) -> Matrix:
        values = self.weights.take(counts.indices).astype(np.float32, copy=False)
        if self.weighting != "binary":
            values *= counts.data if self.weighting == "count" else 1 + np.log(counts.data)
        if self.weighting == "tfidf":
            lengths = np.sqrt(segment_sums(values * values, counts.indptr))
            values *= ratio(np.ones(1), lengths).astype(np.float32).repeat(sizes_of(counts.indptr))
        return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def _renumbered(matrix: Matrix, old: Ints, new: Ints, width: int) -> Matrix:
    """A matrix whose `new` columns are the `old` ones. Its indexes are its own to sort."""
    lookup = np.full(matrix.shape[1], -1, np.int32)
    lookup[old] = new
    columns = lookup.take(matrix.indices)
    kept = np.flatnonzero(columns >= 0)
    bounds = kept.searchsorted(matrix.indptr).astype(np.int32)
    parts = (matrix.data.take(kept), columns.take(kept), bounds)
    return sparse.csr_array(parts, (matrix.shape[0], width))
