"""The scores of a language's classic readability formulas, as features."""

from dataclasses import dataclass

import numpy as np

from readability.analysis.counts import TextCounts
from readability.arrays import Floats
from readability.errors import LanguageError, ModelError
from readability.features.rows import Rows
from readability.features.target import Target


@dataclass(frozen=True)
class Formulas:
    learns = False

    def __str__(self) -> str:
        return "formulas"

    def fit(self, rows: Rows, target: Target | None) -> tuple["FormulaScores", Floats]:
        if not rows.pack.formulas:
            raise LanguageError(
                f"The {rows.pack.name} pack has no classic formulas. Use shallow in their place."
            )
        block = FormulaScores([formula.name for formula in rows.pack.formulas])
        return block, block.transform(rows)


@dataclass(frozen=True, eq=False)
class FormulaScores:
    names: list[str]

    def transform(self, rows: Rows) -> Floats:
        """NaN for a text without words."""
        known = [formula.name for formula in rows.pack.formulas]
        if missing := [name for name in self.names if name not in known]:
            raise ModelError(
                f"The model needs the formula {missing[0]!r}, which the {rows.pack.name} pack "
                "no longer has. Train it again."
            )
        scores = rows.once("formulas", lambda whole: TextCounts(whole).formulas())
        return np.take(scores, [known.index(name) for name in self.names], axis=1)
