"""What makes running prose hard to read. No feature here grows with a text's length."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readability.analysis import Analysis, WordBatch, columns
from readability.analysis.words import lexicon_row
from readability.arrays import Array, Bools, Floats, Ints, ratio, segment_sums
from readability.features.block import finite, require
from readability.language.lexicon import WordIndex

LONGEST_HEADING = 12
LONGEST_SENTENCE = 60
RARE_ZIPF = 4.0
NAME_USES = 3
NAME_SHARE = 0.02
WORD_FEATURES = (
    *("syllables", "long_words", "rarity", "rare_words"),
    *("word_level", "hard_words", "name_level"),
)
NAMES = (*WORD_FEATURES, "sentence_length", "log_sentence_length")


@dataclass(frozen=True, eq=False)
class ReadingLoad:
    """Means over the words of a text, without its headings.

    Every name is as easy as "Tom", except in `name_level`, which holds the difference.
    """

    words: list[str]
    levels: Floats
    """A fitted difficulty for each word, then one for all other words."""
    hard_level: float
    """The hardness from which a word counts as advanced."""
    name_values: Floats
    """The word features that stand in for a name's or a number's own."""
    ages: Floats | None = None
    """About how late each word is learnt. Steadier than one word's level, so better to show."""

    def __post_init__(self) -> None:
        sizes = {len(self.words) + 1, len(self.levels if self.ages is None else self.ages)}
        require(sizes == {len(self.levels)}, self.name_values.shape == (len(WORD_FEATURES),))
        require(finite(self.levels, self.name_values))

    @property
    def names(self) -> list[str]:
        return list(NAMES)

    def _index_for(self, lexicon: WordIndex) -> WordIndex:
        """The lexicon's own if it lists the same words, which saves building a second."""
        if "_index" not in self.__dict__:
            is_same = lexicon.words == self.words
            self.__dict__["_index"] = lexicon if is_same else WordIndex(self.words)
        index: WordIndex = self.__dict__["_index"]
        return index

    @cached_property
    def _by_word(self) -> Floats:
        ages = self.levels if self.ages is None else self.ages
        return np.column_stack([self.levels, ages]).astype(np.float32)

    def _levels_and_hardness(self, batch: WordBatch) -> Array:
        if (index := self._index_for(batch.pack.lexicon.index)) is batch.pack.lexicon.index:
            return batch.look_up(index, self._by_word, np.maximum, batch[lexicon_row])
        return batch.look_up(index, self._by_word, np.maximum)

    def hardness(self, batch: WordBatch) -> Array:
        """What makes a word worth teaching. Names, numbers and stop words have none."""
        is_plain = batch[columns.is_name] | batch[columns.is_symbol] | batch[columns.is_stop_word]
        return np.where(is_plain, -np.inf, batch[self._levels_and_hardness][:, 1])

    def word_values(self, batch: WordBatch) -> Array:
        letters, zipf = batch[columns.letters], batch[columns.zipf]
        syllables = batch[columns.syllables] if batch.pack.syllables else letters / 3
        level, is_name = batch[self._levels_and_hardness][:, 0], batch[columns.is_name]
        values = np.column_stack(
            [
                np.minimum(syllables, 7),
                syllables >= 3,
                np.clip(6 - zipf, 0, 4),
                zipf < RARE_ZIPF,
                level,
                batch[self.hardness] >= self.hard_level,
                np.zeros(len(level)),
            ]
        ).astype(np.float32)
        values[is_name | batch[columns.is_symbol]] = self.name_values
        values[is_name, -1] = level[is_name] - self.name_values[NAMES.index("word_level")]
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
    kept = too_little.repeat(analysis.sentence_counts)
    kept[analysis.text_sentences[:-1][analysis.sentence_counts > 1]] = False  # a title
    return prose | kept


def _could_be_name(batch: WordBatch) -> Array:
    has_no_case = ~batch.array(map(str.islower, batch.lower))
    is_uncommon = batch[columns.zipf] < RARE_ZIPF
    return (batch[columns.is_capitalized] | has_no_case) & is_uncommon & ~batch[columns.is_name]


def repeated_names(analysis: Analysis) -> Ints:
    """The places of names that no list knows: rare words that recur as only a story's hero does."""
    places = np.flatnonzero(analysis.values(_could_be_name))
    texts = analysis.text_bounds.searchsorted(places, "right") - 1
    pairs = texts << 32 | analysis.tokens[places]
    ordered = np.sort(pairs)
    uses = ordered.searchsorted(pairs, "right") - ordered.searchsorted(pairs)
    return places.compress(uses >= np.maximum(NAME_USES, NAME_SHARE * analysis.word_counts[texts]))
