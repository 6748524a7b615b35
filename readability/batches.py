"""Cutting a stream into batches: large enough for NumPy to pay, small enough to stream."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

BATCH_CHARACTERS = 1_000_000
BATCH_ITEMS = 2048


def batches(items: Iterable[Item], characters: Callable[[Item], int]) -> Iterator[list[Item]]:
    """The first batches are small, so that the first result does not wait for many inputs."""
    batch: list[Item] = []
    size, most = 0, 1
    for item in items:
        batch.append(item)
        size += characters(item)
        if len(batch) >= most or size >= BATCH_CHARACTERS:
            yield batch
            batch, size, most = [], 0, min(4 * most, BATCH_ITEMS)
    if batch:
        yield batch
