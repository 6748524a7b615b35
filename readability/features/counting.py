"""Counting word and character n-grams without making a string of any."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from readability.analysis.chunks import normalized
from readability.arrays import Array, Ints, sizes_of
from readability.features.block import Matrix
from readability.features.chunking import Stream, split_all
from readability.features.rows import Rows


@dataclass(frozen=True, eq=False)
class TermCounts:
    matrix: Matrix
    """A row a text and a column a term, in alphabetical order within each length."""
    units: list[str]
    """The words or characters that terms are made of, sorted."""
    grams: Ints
    """A row a term: its units, counted from 1, after as many zeros as it is short."""

    def __getitem__(self, rows: Ints) -> "TermCounts":
        return replace(self, matrix=self.matrix[rows])

    @property
    def document_counts(self) -> Ints:
        return np.bincount(self.matrix.indices, minlength=len(self.grams))


def spell(units: list[str], grams: Ints, between: str) -> list[str]:
    return [between.join([units[unit - 1] for unit in gram if unit]) for gram in grams.tolist()]


def keys_of(grams: Ints, units: int) -> Array:
    """One number for each n-gram. It is exact while it fits 64 bits, and a hash beyond."""
    keys = np.zeros(len(grams), np.uint64)
    for column in grams.T:
        keys *= np.uint64((units + 1) | 1)
        keys += column.astype(np.uint64)
    return keys


def count_words(words: Stream, lengths: range) -> TermCounts:
    return _count(words.strings, words.ids + 1, words.bounds, lengths)


def count_characters(rows: Rows, lengths: range) -> TermCounts:
    """N-grams of each stretch between spaces, with its punctuation and a space on either side.

    Each distinct stretch is cut up once; a text's counts are then a product of two matrices.
    """
    chunks = split_all(text.replace("\xa0", " ").encode(errors="replace") for text in rows.texts)
    owners = np.arange(len(rows), dtype=np.int32).repeat(sizes_of(chunks.bounds))
    by_text = _tally(owners, chunks.ids, (len(rows), len(chunks.strings)))
    normal = "\n".join(normalized(chunks.strings, rows.pack)).lower()
    padded = " " + normal.replace("\n", " \n ") + " \n" if chunks.strings else ""
    points = np.frombuffer(padded.encode("utf-32-le", "replace"), np.uint32)
    ends = np.flatnonzero(points == ord("\n"))
    points = np.delete(points, ends)
    present = np.bincount(points) > 0
    units = list(map(chr, np.flatnonzero(present).tolist()))
    stream = present.cumsum(dtype=np.int32)[points]
    by_chunk = _count(units, stream, np.append([0], ends - np.arange(len(ends))), lengths)
    return replace(by_chunk, matrix=by_text @ by_chunk.matrix)


def _count(units: list[str], stream: Ints, bounds: Ints, lengths: range) -> TermCounts:
    """The n-grams of each segment of a stream of units."""
    height, longest = len(bounds) - 1, lengths[-1]
    segments = np.arange(height, dtype=np.int32).repeat(sizes_of(bounds))
    matrices, all_grams = [], []
    # An n-gram is a shorter one and one more unit, so each length is numbered from the last.
    grams = np.arange(1, len(units) + 1, dtype=np.int32)[:, None]
    ids, starts, owners = stream - 1, None, segments
    for length in range(1, longest + 1):
        if length > 1:
            starts = np.arange(len(stream), dtype=np.int32) if starts is None else starts
            fits = starts + length <= bounds[1:].take(owners)
            starts, owners = starts[fits], owners[fits]
            pairs = ids[fits].astype(np.int64) * (len(units) + 1) + stream[starts + (length - 1)]
            distinct, ids = _number(pairs)
            heads, tails = np.divmod(distinct, len(units) + 1)
            grams = np.column_stack([grams[heads], tails.astype(np.int32)])
        if length in lengths:
            matrices.append(_tally(owners, ids, (height, len(grams))))
            all_grams.append(np.pad(grams, ((0, 0), (longest - length, 0))))
    matrix = sparse.hstack(matrices, "csr") if matrices[1:] else matrices[0]
    return TermCounts(matrix, units, np.concatenate(all_grams))


def _number(keys: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with the inverse. Sorting keys with their places packed in is far faster."""
    bits = len(keys).bit_length()
    if not len(keys) or int(keys.max()).bit_length() + bits > 63:
        return np.unique(keys, return_inverse=True)
    packed = keys << bits
    packed |= np.arange(len(keys))
    packed.sort()
    places = packed & ((1 << bits) - 1)
    packed >>= bits
    is_first = _run_starts(packed)
    ids = np.empty(len(keys), np.int32)
    ids[places] = is_first.cumsum(dtype=np.int32) - 1
    return packed[is_first], ids


def _run_starts(ordered: Array) -> Array:
    is_first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    return is_first


def _tally(rows: Ints, terms: Ints, shape: tuple[int, int]) -> Matrix:
    cells = rows.astype(np.int64)
    cells <<= 32
    cells |= terms
    cells.sort()
    firsts = np.flatnonzero(_run_starts(cells))
    counts = np.diff(firsts, append=len(cells)).astype(np.float32)
    cells = cells[firsts]
    bounds = cells.searchsorted(np.arange(shape[0] + 1, dtype=np.int64) << 32)
    # scikit-learn's solvers take 32-bit indexes only.
    return sparse.csr_array((counts, cells.astype(np.int32), bounds.astype(np.int32)), shape)
