"""How familiar a text's words are, by a reference corpus or else by the pack's frequencies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from os import PathLike, fspath
from typing import Any

import numpy as np

from readability.analysis import Analysis, Analyzer, columns
from readability.arrays import Floats, segment_sums
from readability.errors import InputError, LanguageError
from readability.features import kneser_ney
from readability.features.block import require
from readability.features.language_model import LanguageModel, is_arpa
from readability.features.rows import Rows
from readability.features.spread import spread, spread_names
from readability.features.target import Target
from readability.features.words import whole_words
from readability.inputs import Failure, read_documents
from readability.language import LanguagePack
from readability.language.lexicon import WordIndex

COMMON_WORDS = 700
BITS_PER_DIGIT = float(np.log2(10))
CERTAIN_ZIPF = 9
"""The Zipf value of a word that made up all text."""


def read_reference(path: str | PathLike[str], encodings: Sequence[str] = ()) -> tuple[str, ...]:
    texts = []
    for document in read_documents([fspath(path)], encodings=encodings):
        if isinstance(document, Failure):
            raise InputError(document.error)
        texts.append(document.text)
    if not texts:
        raise InputError(f"{path} has no texts. Give a file or a folder of them as --reference.")
    return tuple(texts)


@dataclass(frozen=True)
class RareWords:
    reference: tuple[str, ...] = field(default=(), repr=False)
    learns = False

    def __str__(self) -> str:
        return "rare-words"

    def fit(self, rows: Rows, target: Target | None) -> tuple["RareShare", Floats]:
        if self.reference:
            stream = whole_words(_analysed(self.reference, rows.analyzer))
            words, uses = np.array(stream.strings, object), np.bincount(stream.ids)
            order = np.lexsort((words, -uses))
        else:
            words = np.array(_lexicon_words(rows.pack), object)
            order = np.argsort(-rows.pack.lexicon.zipf[:-1], kind="stable")
        block = RareShare(words[order[:COMMON_WORDS]].tolist())
        return block, block.transform(rows)


@dataclass(frozen=True, eq=False)
class RareShare:
    common: list[str]

    @property
    def names(self) -> list[str]:
        return ["rare_word_share"]

    def transform(self, rows: Rows) -> Floats:
        stream = whole_words(rows)
        is_rare = (WordIndex(self.common).rows(stream.strings) < 0)[stream.ids]
        words = np.where(rows.word_counts, rows.word_counts, np.nan)
        shares: Floats = segment_sums(is_rare, rows.text_bounds) / words
        return shares[:, None]


@dataclass(frozen=True)
class Surprisal:
    reference: tuple[str, ...] = field(default=(), repr=False)
    learns = False

    def __str__(self) -> str:
        return "surprisal"

    def fit(self, rows: Rows, target: Target | None) -> tuple["Surprisals", Floats]:
        block = _bigrams(self.reference, rows.analyzer) if self.reference else Surprisals([], None)
        return block, block.transform(rows)


@dataclass(frozen=True, eq=False)
class Surprisals:
    """Bits a word in each sentence, summed up for the text."""

    words: list[str]
    model: str | None
    """ARPA text that spells a word as its place in `words`. None for the pack's frequencies."""

    def __post_init__(self) -> None:
        require(self.model is None or is_arpa(self.model))

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @property
    def names(self) -> list[str]:
        return spread_names("surprisal")

    @cached_property
    def _loaded(self) -> tuple[LanguageModel, WordIndex]:
        assert self.model is not None
        return LanguageModel(self.model), WordIndex(self.words)

    def transform(self, rows: Rows) -> Floats:
        digits = self._by_frequency(rows) if self.model is None else self._by_bigrams(rows)
        return spread(digits * BITS_PER_DIGIT, rows.text_sentences)

    def _by_frequency(self, rows: Rows) -> Floats:
        _lexicon_words(rows.pack)
        zipfs = segment_sums(rows.values(columns.zipf), rows.sentence_bounds)
        return CERTAIN_ZIPF - zipfs / rows.sentence_lengths

    def _by_bigrams(self, rows: Rows) -> Floats:
        """The end of a sentence counts as a word, as in KenLM."""
        (model, index), stream = self._loaded, whole_words(rows)
        spelt = index.rows(stream.strings).astype(bytes)[stream.ids].tolist()
        sentences = [b" ".join(spelt[a:b]) for a, b in pairwise(rows.sentence_bounds.tolist())]
        return -model.log_chances(sentences) / (rows.sentence_lengths + 1)


def _lexicon_words(pack: LanguagePack) -> Sequence[str]:
    if not pack.lexicon.index.words:
        raise LanguageError(
            f"The {pack.name} pack has no word frequencies. Give some ordinary texts as "
            "--reference, to tell rare words from common ones."
        )
    return pack.lexicon.index.words


# Every fold asks for these again.
@lru_cache(maxsize=1)
def _analysed(reference: tuple[str, ...], analyzer: Analyzer) -> Analysis:
    analysis = analyzer.analyze(reference)
    if not len(analysis.tokens):
        raise InputError("The reference texts have no words. Give others as --reference.")
    return analysis


@lru_cache(maxsize=1)
def _bigrams(reference: tuple[str, ...], analyzer: Analyzer) -> Surprisals:
    analysis = _analysed(reference, analyzer)
    stream = whole_words(analysis)
    spellings = list(map(str, range(len(stream.strings))))
    arpa = kneser_ney.estimate(stream.ids, analysis.sentence_bounds, spellings, 2)
    return Surprisals(list(stream.strings), arpa)
