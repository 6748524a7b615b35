"""The marks of answers of which only some are marked."""

from dataclasses import dataclass, replace

import numpy as np

from readability.arrays import Bools, Ints
from readability.features.target import Target


@dataclass(frozen=True)
class Marks:
    known: Bools
    """For each answer."""
    target: Target
    """For the marked ones."""

    def take(self, rows: Ints) -> "Marks | None":
        """None if none of these is marked."""
        known = self.known[rows]
        places = (self.known.cumsum() - 1)[rows[known]]
        return Marks(known, self.target.take(places).compact()[0]) if len(places) else None

    @property
    def levels(self) -> Ints:
        """Each answer's class, and -1 if it has no mark."""
        levels = np.full(len(self.known), -1)
        levels[self.known] = self.target.classes
        return levels

    @property
    def unmarked_as_lowest(self) -> Target:
        values = np.full(len(self.known), self.target.values.min())
        values[self.known] = self.target.values
        return replace(self.target, values=values, groups=None)
