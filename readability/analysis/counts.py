"""The totals that the classic formulas are made of."""

import numpy as np

from readability.analysis import columns
from readability.analysis.analysis import Analysis
from readability.analysis.words import WordBatch
from readability.arrays import Array, Floats

NAMES = (
    "words",
    "sentences",
    "syllables",
    "letters",
    "characters",
    "monosyllables",
    "polysyllables",
    "long_words",
)


def _countables(batch: WordBatch) -> Array:
    letters = batch[columns.letters]
    syllables = batch[columns.syllables] if batch.pack.syllables else letters * np.nan
    counted = [syllables, letters, batch[columns.characters], syllables == 1, syllables >= 3]
    return np.column_stack([*counted, letters >= 7]).astype(np.float32)


class TextCounts:
    """Implements `readability.language.Counts`. Syllables are NaN if the pack can't count them."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.words: Floats = analysis.word_counts.astype(float)
        self.sentences: Floats = analysis.sentence_counts.astype(float)
        totals = analysis.sums(_countables).T
        self.syllables: Floats = totals[0]
        self.letters: Floats = totals[1]
        self.characters: Floats = totals[2]
        self.monosyllables: Floats = totals[3]
        self.polysyllables: Floats = totals[4]
        self.long_words: Floats = totals[5]

    def unfamiliar(self, word_list: str, *, distinct: bool = False) -> Floats:
        analysis, table = self._analysis, self._analysis.table
        familiar = analysis.values(columns.OnList(word_list)) | analysis.values(columns.is_symbol)
        places = np.flatnonzero(~familiar)
        texts = analysis.token_texts[places]
        if distinct:
            pairs = texts << 32 | table[columns.lower_id][analysis.tokens[places]]
            pairs.sort()
            texts = pairs[np.diff(pairs, prepend=-1) > 0] >> 32
        return np.bincount(texts, minlength=len(analysis)).astype(float)

    def formulas(self) -> Floats:
        """A row a text and a column for each of the pack's formulas; NaN where there is no word."""
        formulas = self._analysis.pack.formulas
        with np.errstate(divide="ignore", invalid="ignore"):
            scores = np.array([formula.compute(self) for formula in formulas])
        return scores.reshape(len(formulas), len(self.words)).T
