"""How near an answer is in meaning to its sources, and how evenly it draws on them (LSAF)."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from readability.arrays import Floats, ratio
from readability.errors import UsageError
from readability.features.block import require
from readability.features.rows import Rows
from readability.features.space import LatentSpace, Semantics, Space, directions, sources_of
from readability.features.spelling import corrected
from readability.features.target import Target
from readability.features.tasks import by_item, given_rows, need_items


def balance(cosines: Floats) -> Floats:
    """Phi, from a row an answer and a column a source: 1 if all are drawn on alike."""
    pairs = list(combinations(cosines.T, 2))
    if not pairs:
        return np.ones(len(cosines))
    ratios = (ratio(np.minimum(*pair).clip(0), np.maximum(*pair)) for pair in pairs)
    return sum(ratios, np.zeros(len(cosines))) / len(pairs)


def lsaf(cosines: Floats) -> Floats:
    weighed: Floats = cosines.mean(axis=1) * balance(cosines)
    return weighed


@dataclass(frozen=True)
class Lsa:
    ngrams: tuple[int, int] = (1, 2)
    semantics: Semantics = field(default_factory=Semantics)

    def __str__(self) -> str:
        return "lsa" if self.semantics.kind == "lsa" else "lsa (embeddings)"

    def fit(self, rows: Rows, target: Target | None) -> tuple["SourceLikeness", Floats]:
        need_items(rows, "lsa")
        if not sources_of(rows):
            raise UsageError("lsa needs sources, and these answers' items have none. Add them.")
        low, high = self.ngrams if self.semantics.kind == "lsa" else (1, 1)
        block = SourceLikeness([self.semantics.fit(rows, n) for n in range(low, high + 1)])
        return block, block.transform(rows)


@dataclass(frozen=True, eq=False)
class SourceLikeness:
    spaces: list[Space]

    def __post_init__(self) -> None:
        require(self.spaces)

    @property
    def names(self) -> list[str]:
        return [f"lsaf_{one.length if isinstance(one, LatentSpace) else 1}" for one in self.spaces]

    def transform(self, rows: Rows) -> Floats:
        need_items(rows, "lsa")
        measured = np.full((len(rows), len(self.spaces)), np.nan)
        for column, space in enumerate(self.spaces):
            answers = directions(space, corrected(rows))
            for item, members in by_item(rows):
                if item.sources:
                    sources = directions(space, given_rows(rows.analyzer, *item.sources))
                    measured[members, column] = lsaf(answers[members] @ sources.T)
        return measured
