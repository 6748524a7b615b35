"""Strings to consecutive integers, at the speed of a dictionary look-up."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, islice

import numpy as np

from readability.arrays import Ints


class Interner:
    def __init__(self) -> None:
        self._ids: defaultdict[str, int] = defaultdict(count().__next__)
        self.strings: list[str] = []

    def __len__(self) -> int:
        return len(self.strings)

    def __getstate__(self) -> list[str]:
        return self.strings

    def __setstate__(self, strings: list[str]) -> None:
        Interner.__init__(self)
        self.ids(strings)

    def ids(self, strings: Sequence[str]) -> Ints:
        try:
            return np.fromiter(map(self._ids.__getitem__, strings), np.int32, len(strings))
        finally:
            newest = list(islice(reversed(self._ids), len(self._ids) - len(self.strings)))
            self.strings += reversed(newest)
