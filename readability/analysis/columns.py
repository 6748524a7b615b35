"""What the engine knows of a word."""

import re
from dataclasses import dataclass

import numpy as np

from readability.analysis.words import WordBatch, lexicon_row
from readability.arrays import Array
from readability.errors import LanguageError
from readability.language.alphabetic import address
from readability.language.lexicon import ListedSyllables
from readability.language.sentences import Opening

_NOT_LETTERS = re.compile(r"[\W\d_]")
_NOT_CHARACTERS = re.compile(r"[\W_]")


def is_word(batch: WordBatch) -> Array:
    return batch.array(map(batch.pack.is_word, batch.spellings))


def lower_id(batch: WordBatch) -> Array:
    """The same number for spellings that differ only in case: their row in `table.forms`."""
    return batch.table.forms.ids(batch.lower)


def is_stop_word(batch: WordBatch) -> Array:
    return batch.array(map(batch.pack.lexicon.stop_words.__contains__, batch.lower))


def is_capitalized(batch: WordBatch) -> Array:
    return batch.array(map(str.isupper, [word[:1] for word in batch.spellings]))


def _is_plain(batch: WordBatch) -> Array:
    return batch.array(map(str.isalpha, batch.spellings))


def _length_without(batch: WordBatch, unwanted: re.Pattern[str]) -> Array:
    lengths = batch.array(map(len, batch.spellings), np.int32)
    for row in np.flatnonzero(~batch[_is_plain]).tolist():
        lengths[row] = len(unwanted.sub("", batch.spellings[row]))
    return lengths


def letters(batch: WordBatch) -> Array:
    return _length_without(batch, _NOT_LETTERS)


def characters(batch: WordBatch) -> Array:
    return _length_without(batch, _NOT_CHARACTERS)


def is_symbol(batch: WordBatch) -> Array:
    """Numbers and addresses, which count as words but are no part of a vocabulary."""
    found = ~batch[_is_plain]
    for row in np.flatnonzero(found).tolist():
        word = batch.lower[row]
        found[row] = word[:1].isdigit() or address(word) is not None
    return found


def syllables(batch: WordBatch) -> Array:
    if batch.pack.syllables is None:
        raise LanguageError(f"The {batch.pack.name} pack does not count syllables.")
    count = batch.pack.syllables
    if not (isinstance(count, ListedSyllables) and count.lexicon is batch.pack.lexicon):
        return batch.array(map(count, batch.lower), np.int32)
    counts: Array = count.lexicon.listed_syllables[batch[lexicon_row]]
    unlisted = np.flatnonzero(counts == 0).tolist()
    counts[unlisted] = [count.rule(batch.lower[row]) for row in unlisted]
    return counts


def zipf(batch: WordBatch) -> Array:
    """How common a word is, from 0 (unknown) to about 7.5. A compound has its rarest part's."""
    lexicon = batch.pack.lexicon
    return batch.look_up(lexicon.index, lexicon.zipf, np.minimum, batch[lexicon_row])


def is_name(batch: WordBatch) -> Array:
    pack, rows = batch.pack, batch[lexicon_row]
    names: Array = batch.look_up(pack.lexicon.index, pack.lexicon.proper, np.minimum, rows)
    has_case = batch.array(map(str.islower, batch.lower))
    names &= np.where(has_case, batch[is_capitalized], rows >= 0)
    for row in np.flatnonzero(names & (rows < 0)).tolist():
        names[row] = not batch.lower[row].endswith(pack.common_endings)
    return names


def opening(batch: WordBatch) -> Array:
    firsts = [word[:1] for word in batch.spellings]
    openings = np.full(len(firsts), Opening.CAPITAL, np.int8)
    openings[batch.array(map(str.islower, firsts))] = Opening.LOWER
    openings[batch.array(map(str.isdigit, firsts))] = Opening.DIGIT
    openings[batch[is_name] & (batch[letters] > 2)] = Opening.NAME
    openings[batch[is_capitalized] & batch[is_stop_word]] = Opening.STARTER
    return openings


@dataclass(frozen=True)
class OnList:
    """Whether a word, or each part of a compound, is on one of the lexicon's graded lists."""

    name: str

    def __call__(self, batch: WordBatch) -> Array:
        listed = batch.pack.lexicon.graded_lists[self.name]
        found = batch.array(map(listed.__contains__, batch.lower))
        for row in np.flatnonzero(~found & ~batch[_is_plain]).tolist():
            found[row] = listed.issuperset(batch.pack.parts(batch.lower[row]))
        return found
