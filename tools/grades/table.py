"""A language's fitted word levels, and the reading-load block that holds them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from readability.analysis import Analysis, Analyzer
from readability.arrays import Floats
from readability.features.reading_load import NAMES, ReadingLoad
from readability.grading.word_levels import fit_levels, word_shares
from tools.grades.word_traits import Vocabulary

LEVEL, NAME, LOG_LENGTH = map(NAMES.index, ("word_level", "name_level", "log_sentence_length"))
ADVANCED_SHARE = 0.1
"""The share of all the passages' words that count as advanced."""
PLAIN_NAME = np.array([1, 0, 1.5, 0, 0, 0, 0], np.float32)


@dataclass(frozen=True)
class Freedom:
    """How far each kind of trait may move a word's level: the larger, the less it is penalized."""

    shape: float
    vector: float
    word: float
    lemma: float


@dataclass(frozen=True, eq=False)
class Texts:
    """Texts in the form that the fit needs."""

    analysis: Analysis
    names_apart: bool

    @cached_property
    def shares(self) -> Any:
        return word_shares(
            self.analysis, self.analysis.pack.lexicon.index, names_apart=self.names_apart
        )

    @cached_property
    def features(self) -> Floats:
        """All but the word levels, which are still to be fitted."""
        return ReadingLoad([], np.zeros(1), 1, PLAIN_NAME).transform(self.analysis)


@dataclass(frozen=True, eq=False)
class Table:
    vocabulary: Vocabulary
    traits: Floats
    """What is known of each word besides its shape and meaning."""
    ages: Floats
    freedom: Freedom
    names_apart: bool = True
    """Whether all names share one level, for want of text to learn each one's from."""

    def read(self, texts: Sequence[str]) -> Texts:
        return Texts(Analyzer.shared(self.vocabulary.pack).analyze(texts), self.names_apart)

    def fit(self, texts: Texts, targets: Floats, weights: Floats) -> tuple[Floats, float]:
        """Levels for the words, other words and names; and the weight of sentence length."""
        vocabulary, freedom = self.vocabulary, self.freedom
        size = len(vocabulary.lemmas)
        dense = np.column_stack([vocabulary.shape, self.traits])
        # An unknown word is taken as a long and very rare one, and a name as a middling one.
        unknown = dense[(vocabulary.zipf < 2.3) & ~vocabulary.pack.lexicon.proper[:-1]].mean(axis=0)
        middling = dense[(vocabulary.zipf > 4.5) & (vocabulary.zipf < 5)].mean(axis=0)
        dense = np.vstack([dense, unknown, middling]).astype(np.float32)
        own = sparse.eye_array(size + 2, format="csr")
        lemmas = np.append(np.unique(vocabulary.lemmas, return_inverse=True)[1], [size, size + 1])
        traits = [
            (freedom.shape * dense, None),
            (freedom.vector * vocabulary.vectors, np.append(vocabulary.vector_rows, [-1, -1])),
            (freedom.word * own, None),
            (freedom.lemma * own, lemmas),
        ]
        has_sentences = not vocabulary.pack.sentences.end_at_spaces
        lengths = texts.features[:, [LOG_LENGTH]] * has_sentences
        levels, (per_length,) = fit_levels(texts.shares, lengths, targets, weights, traits)
        return levels, float(per_length)

    def block(self, levels: Floats, passages: Texts) -> ReadingLoad:
        name_values = PLAIN_NAME.copy()
        # The fit finds names mostly in hard texts, but a primer full of them is not hard.
        name_values[LEVEL] = min(levels[-1], np.median(passages.shares @ levels))
        # A word that is learnt late but met everywhere needs less teaching than its age says.
        ages = self.ages + np.clip(4.5 - self.vocabulary.family_zipf, -1, 2)
        # Without spaces, what the dictionary lacks is mostly a scrap of a name: nothing to teach.
        unknown = np.quantile(ages, 0.6) if self.vocabulary.pack.spaced else 0
        ages = np.append(ages, [unknown]).round(1).astype(np.float16)
        rounded = levels[:-1].astype(np.float16)
        load = ReadingLoad(self.vocabulary.words, rounded, 0, name_values, ages)
        used = passages.analysis.values(load.hardness)
        return replace(load, hard_level=float(np.sort(used)[int((1 - ADVANCED_SHARE) * len(used))]))
