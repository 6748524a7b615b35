"""What analyzers remember of words, within one budget for all languages together."""

import threading
from collections.abc import Callable
from weakref import WeakKeyDictionary

from readability.analysis.chunks import ChunkTable

CACHED_BYTES = 120_000_000
"""Past this all start afresh, so an endless stream of new words needs no more memory."""

_tables: WeakKeyDictionary[object, ChunkTable] = WeakKeyDictionary()
_lock = threading.Lock()


def table_of(owner: object, new: Callable[[], ChunkTable]) -> ChunkTable:
    with _lock:
        if sum(table.estimated_bytes for table in _tables.values()) > CACHED_BYTES:
            _tables.clear()
        if owner not in _tables:
            _tables[owner] = new()
        return _tables[owner]


def forget(owner: object) -> None:
    with _lock:
        _tables.pop(owner, None)
