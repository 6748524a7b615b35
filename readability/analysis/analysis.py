"""A batch of analysed texts: flat arrays, cut into sentences and texts by their bounds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from readability.analysis.words import Column, WordTable
from readability.arrays import Array, Bools, Floats, Ints, bounds_of, ranges, segment_sums, sizes_of
from readability.language import LanguagePack


@dataclass(frozen=True, eq=False)
class Analysis:
    table: WordTable
    texts: Sequence[str]
    tokens: Ints
    """Each word's row in the table."""
    sentence_bounds: Ints
    """Sentence i is tokens[sentence_bounds[i] : sentence_bounds[i + 1]]; none is empty."""
    text_sentences: Ints
    """Text i has the sentences from text_sentences[i] up to text_sentences[i + 1]."""
    closed: Bools
    """For each sentence: whether it ends in a mark, as headings and most list items do not."""

    def __len__(self) -> int:
        return len(self.text_sentences) - 1

    @property
    def pack(self) -> LanguagePack:
        return self.table.pack

    @cached_property
    def text_bounds(self) -> Ints:
        """Text i is tokens[text_bounds[i] : text_bounds[i + 1]]."""
        return self.sentence_bounds[self.text_sentences]

    @cached_property
    def word_counts(self) -> Ints:
        return sizes_of(self.text_bounds)

    @cached_property
    def sentence_counts(self) -> Ints:
        return sizes_of(self.text_sentences)

    @cached_property
    def sentence_lengths(self) -> Ints:
        return sizes_of(self.sentence_bounds)

    @cached_property
    def token_texts(self) -> Ints:
        """For each token, the index of its text."""
        return np.arange(len(self)).repeat(self.word_counts)

    def values(self, column: Column) -> Array:
        """A column's value for each token."""
        return self.table[column].take(self.tokens, axis=0)

    def sums(self, column: Column) -> Floats:
        """A column's total in each text."""
        return segment_sums(self.values(column), self.text_bounds)

    def words(self, text: int) -> list[str]:
        tokens = self.tokens[self.text_bounds[text] : self.text_bounds[text + 1]]
        return [self.table.spellings.strings[token] for token in tokens.tolist()]

    def take(self, texts: Ints) -> "Analysis":
        """Some of the texts, in the given order, without analysing them again."""
        counts = self.sentence_counts[texts]
        chosen = self._of_sentences(ranges(self.text_sentences[texts], counts), counts)
        return replace(chosen, texts=[self.texts[text] for text in texts.tolist()])

    def keep_sentences(self, wanted: Bools) -> "Analysis":
        counts = segment_sums(wanted, self.text_sentences).astype(np.intp)
        return self._of_sentences(np.flatnonzero(wanted), counts)

    def _of_sentences(self, sentences: Ints, per_text: Ints) -> "Analysis":
        lengths = self.sentence_lengths[sentences]
        return replace(
            self,
            tokens=self.tokens[ranges(self.sentence_bounds[sentences], lengths)],
            sentence_bounds=bounds_of(lengths),
            text_sentences=bounds_of(per_text),
            closed=self.closed[sentences],
        )
