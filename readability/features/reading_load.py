"""What makes running prose hard to read. No feature here grows with a text's length."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readability.analysis import Analysis, WordBatch, columns
from readability.arrays import Array, Bools, Floats, Ints, ratio, segment_sums
from readability.language.lexicon import WordIndex

LONGEST_HEADING = 12
LONGEST_SENTENCE = 60
RARE_ZIPF = 4.0
NAME_USES = 3
NAME_SHARE = 0.02
WORD_FEATURES = ("syllables", "long_words", "rarity", "rare_words", "word_level", "hard_words")
NAMES = (*WORD_FEATURES, "sentence_length", "log_sentence_length")


@dataclass(frozen=True, eq=False)
class ReadingLoad:
    """Means over the words of a text, without its headings, with every name as easy as "Tom"."""

    words: list[str]
    levels: Floats
    """A fitted difficulty for each word, then one for all other words."""
    hard_level: float
    """The level from which a word counts as hard."""
    name_values: Floats
    """The word features that stand in for a name's or a number's own."""

    @property
    def names(self) -> list[str]:
        return list(NAMES)

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self.words)

    def word_values(self, batch: WordBatch) -> Array:
        letters, zipf = batch[columns.letters], batch[columns.zipf]
        syllables = batch[columns.syllables] if batch.pack.syllables else letters / 3
        level = batch.look_up(self._index, self.levels, np.maximum)
        values = np.column_stack(
            [
                np.minimum(syllables, 7),
                syllables >= 3,
                np.clip(6 - zipf, 0, 4),
                zipf < RARE_ZIPF,
                level,
                level >= self.hard_level,
            ]
        ).astype(np.float32)
        values[batch[columns.is_name] | batch[columns.is_symbol]] = self.name_values
        return values

    def token_values(self, analysis: Analysis) -> Array:
        values = analysis.values(self.word_values)
        values[repeated_names(analysis)] = self.name_values
        return values

    def transform(self, analysis: Analysis) -> Floats:
        lengths, by_text = analysis.sentence_lengths, analysis.text_sentences
        sums = segment_sums(self.token_values(analysis), analysis.sentence_bounds)
        capped = np.minimum(lengths, LONGEST_SENTENCE)
        totals = np.column_stack([sums, capped, lengths * np.log(capped), lengths, lengths > 0])
        totals = segment_sums(totals * in_prose(analysis)[:, None], by_text)
        features = ratio(totals[:, :-2], totals[:, -2:-1])
        features[:, -2] = ratio(totals[:, -4], totals[:, -1])
        return features


def in_prose(analysis: Analysis) -> Bools:
    """By sentence: False for a heading or a short list item, unless the text is mostly those."""
    lengths = analysis.sentence_lengths
    prose: Bools = analysis.closed | (lengths > LONGEST_HEADING)
    if prose.all():
        return prose
    too_little = 2 * segment_sums(lengths * prose, analysis.text_sentences) <= analysis.word_counts
    return prose | too_little.repeat(analysis.sentence_counts)


def _could_be_name(batch: WordBatch) -> Array:
    has_no_case = ~batch.array(map(str.islower, batch.lower))
    is_uncommon = batch[columns.zipf] < np.where(has_no_case, 4.5, RARE_ZIPF)
    return (batch[columns.is_capitalized] | has_no_case) & is_uncommon & ~batch[columns.is_name]


def repeated_names(analysis: Analysis) -> Ints:
    """The places of names that no list knows: rare words that recur as only a story's hero does."""
    places = np.flatnonzero(analysis.values(_could_be_name))
    texts = analysis.text_bounds.searchsorted(places, "right") - 1
    pairs = texts << 32 | analysis.tokens[places]
    ordered = np.sort(pairs)
    uses = ordered.searchsorted(pairs, "right") - ordered.searchsorted(pairs)
    return places.compress(uses >= np.maximum(NAME_USES, NAME_SHARE * analysis.word_counts[texts]))
