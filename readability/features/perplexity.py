"""How surprising a text is to an n-gram model of each class."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from readability.arrays import Floats, Ints, bounds_of, segment_sums
from readability.features import kneser_ney
from readability.features.block import require
from readability.features.folds import inner_folds
from readability.features.language_model import LanguageModel, is_arpa
from readability.features.rows import Rows
from readability.features.target import Target, needed
from readability.features.terms import Terms
from readability.features.words import whole_words
from readability.language.lexicon import WordIndex

CROSS_FOLDS = 5


@dataclass(frozen=True)
class Perplexity:
    orders: tuple[int, ...] = (1, 2, 3)
    words: int = 400
    """All but this many best words become one unknown token."""
    select: str = "mi"
    seed: int = 0

    def __str__(self) -> str:
        return "perplexity"

    def fit(self, rows: Rows, target: Target | None) -> tuple["ClassModels", Floats]:
        """Each training text is scored by models, and words, chosen without it."""
        target = needed(target, "Perplexity")
        names, classes = target.class_names, target.classes
        matrix = np.zeros((len(rows), len(names) * len(self.orders)))
        for train, test in inner_folds(target, CROSS_FOLDS, self.seed):
            unseen = self._estimate(rows.take(train), classes[train], names)
            matrix[test] = unseen.transform(rows.take(test))
        return self._estimate(rows, classes, names), matrix

    def _estimate(self, rows: Rows, classes: Ints, names: list[str]) -> "ClassModels":
        best = Terms(select=self.select, limit=self.words, whole_words=True, seed=self.seed)
        words = best.fit(rows, Target("nominal", names, classes))[0].units
        tokens, spellings = _tokens(rows, WordIndex(words)), _spellings(words)
        sentence_classes = classes.repeat(rows.sentence_counts)
        models = []
        for label in range(len(names)):
            own = sentence_classes == label
            # A class with no sentence here gets a model of all, which favours no text.
            own = own if own.any() else ~own
            own_tokens = tokens[own.repeat(rows.sentence_lengths)]
            bounds = bounds_of(rows.sentence_lengths[own])
            models += [kneser_ney.estimate(own_tokens, bounds, spellings, n) for n in self.orders]
        columns = [f"perplexity_{order}:{name}" for name in names for order in self.orders]
        return ClassModels(columns, words, models)


@dataclass(frozen=True, eq=False)
class ClassModels:
    names: list[str]
    words: list[str]
    models: list[str]
    """ARPA text for each column. A word is spelt as its place in `words` from 1; any other, 0."""

    def __post_init__(self) -> None:
        require(len(self.names) == len(self.models), *map(is_arpa, self.models))

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @cached_property
    def _loaded(self) -> list[LanguageModel]:
        return list(map(LanguageModel, self.models))

    def transform(self, rows: Rows) -> Floats:
        """The end of a sentence counts as a word, as in KenLM. NaN for a text without words."""
        spellings = np.array([word.encode() for word in _spellings(self.words)], object)
        spelt = spellings[_tokens(rows, WordIndex(self.words))].tolist()
        sentences = [b" ".join(spelt[a:b]) for a, b in pairwise(rows.sentence_bounds.tolist())]
        scores = np.column_stack([model.log_chances(sentences) for model in self._loaded])
        steps = np.where(rows.word_counts, rows.word_counts + rows.sentence_counts, np.nan)
        perplexities: Floats = 10 ** (-segment_sums(scores, rows.text_sentences) / steps[:, None])
        return perplexities


def _spellings(words: list[str]) -> list[str]:
    return list(map(str, range(len(words) + 1)))


def _tokens(rows: Rows, words: WordIndex) -> Ints:
    stream = whole_words(rows)
    return (words.rows(stream.strings) + 1)[stream.ids]
