"""Weighing terms by how much they tell of the label, which keeps them all, as selection can't."""

from dataclasses import dataclass

import numpy as np

from readability.arrays import ratio
from readability.features.block import Block, Feature, Matrix
from readability.features.rows import Rows
from readability.features.scaling import NO_LIMIT, Scaled
from readability.features.target import Target, needed


@dataclass(frozen=True)
class Telling:
    """A term's squared weight is its correlation with the label, give or take the sign."""

    terms: Feature

    def __str__(self) -> str:
        return f"weighted {self.terms}"

    def fit(self, rows: Rows, target: Target | None) -> tuple[Block, Matrix]:
        block, matrix = self.terms.fit(rows, target)
        target = needed(target, "Weighing terms")
        values = target.values[:, None]
        values = values == np.arange(len(target.labels)) if target.kind == "nominal" else values
        scores = ratio(values - values.mean(axis=0), values.std(axis=0))
        texts = np.bincount(matrix.indices, minlength=matrix.shape[1])
        spread = np.sqrt(np.maximum(texts * (1 - texts / len(rows)), 1))
        strength = np.linalg.norm(matrix.sign().T @ scores, axis=1) / spread
        factors = np.sqrt(
            ratio(strength * texts.sum(), np.array(strength @ texts)), dtype=np.float32
        )
        weighted = Scaled(block, np.zeros_like(factors), factors, 0, NO_LIMIT)
        return weighted, weighted.apply(matrix)
