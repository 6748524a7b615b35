"""Splitting many texts at spaces and numbering the chunks, in NumPy.

A dictionary look-up for every word is most of a vectorizer's time. Here a chunk's bytes are read
as 64-bit numbers, and only each distinct chunk becomes a string.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from readability.analysis.interning import Interner
from readability.arrays import Array, Ints, bounds_of, ranges

BYTES_AT_ONCE = 4_000_000
NUMBERED_BYTES = 24
"""Longer chunks are rare enough for a dictionary."""
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_GOLDEN = 0x9E3779B97F4A7C15


@dataclass(frozen=True)
class Stream:
    """Texts as runs of strings: text i has ids[bounds[i] : bounds[i + 1]]."""

    strings: list[str]
    ids: Ints
    bounds: Ints


def split_all(texts: Iterable[bytes]) -> Stream:
    """For UTF-8 texts. Every ASCII control character counts as a space."""
    interner = Interner()
    all_ids, all_sizes = [np.zeros(0, np.int32)], [np.zeros(0, np.intp)]
    for batch in _batches(texts):
        data = b" " + b" ".join(batch) + b" " * 8
        is_filled = np.frombuffer(data, np.uint8) > ord(" ")
        edges = np.flatnonzero(is_filled[1:] != is_filled[:-1]) + 1
        starts, ends = edges[::2].copy(), edges[1::2].copy()
        ids, count = _number_chunks(data, starts, ends)
        examples = np.full(count, -1)
        examples[ids] = np.arange(len(ids))
        used = np.flatnonzero(examples >= 0)
        strings = _strings(data, starts[examples[used]], ends[examples[used]])
        lasting = np.zeros(count, np.int32)
        lasting[used] = interner.ids(strings)
        all_ids.append(lasting.take(ids))
        all_sizes.append(np.diff(starts.searchsorted(bounds_of([len(text) + 1 for text in batch]))))
    return Stream(interner.strings, np.concatenate(all_ids), bounds_of(np.concatenate(all_sizes)))


def _batches(texts: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text)) >= BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    yield batch


def _strings(data: bytes, starts: Ints, ends: Ints) -> list[str]:
    """Each chunk is copied with the space after it, so that one split makes them all."""
    copied = np.frombuffer(data, np.uint8).take(ranges(starts, ends - starts + 1))
    return np.maximum(copied, ord(" ")).tobytes().decode().split(" ")[:-1]


def _number_chunks(data: bytes, starts: Ints, ends: Ints) -> tuple[Ints, int]:
    """Equal numbers for equal chunks alone, and a bound on those numbers."""
    eights: Array = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))

    def number_at(places: Ints, left: Ints) -> tuple[Ints, int]:
        return _number_keys(eights[places] & _MASKS.take(left, mode="clip"))

    sizes = ends - starts
    ids, count = number_at(starts, sizes)
    longer = np.flatnonzero(sizes > 8)
    for done in range(8, NUMBERED_BYTES, 8):
        tails, _ = number_at(starts[longer] + done, sizes[longer] - done)
        joined, more = _number_keys((ids[longer].astype(np.int64) << 32 | tails).view(np.uint64))
        ids[longer], count = joined + count, count + more
        longer = longer[sizes[longer] > done + 8]
    rest = Interner()
    ids[longer] = rest.ids(_strings(data, starts[longer], ends[longer])) + count
    return ids, count + len(rest)


def _number_keys(keys: Array) -> tuple[Ints, int]:
    """By a hash table: each key tries for a slot, and the few that lose theirs are sorted."""
    bits = max(len(keys).bit_length() - 2, 1)
    slots = (keys * np.uint64(_GOLDEN) >> np.uint64(64 - bits)).view(np.int64)
    table = np.zeros(1 << bits, np.uint64)
    table[slots] = keys
    lost = np.flatnonzero(table.take(slots) != keys)
    others, places = np.unique(keys[lost], return_inverse=True)
    slots[lost] = places + len(table)
    return slots, len(table) + len(others)
