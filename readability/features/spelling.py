"""Mending misspelt words, against the pack's lexicon and the words of the item."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from readability.analysis.words import WordTable
from readability.arrays import Floats, Ints, ranges
from readability.features.block import Block, Feature, Matrix, width_of
from readability.features.rows import Rows
from readability.features.target import Target
from readability.features.tasks import by_item, given_rows
from readability.features.words import whole_words
from readability.language.lexicon import Lexicon

TRUSTED_ZIPF = 3.0
"""Lexicons are counted from real text, so their rarer words include the common misspellings."""
SHORTEST_UNKNOWN = 4
SHORTEST_RARE = 6
SHORTEST_WITH_TWO_SLIPS = 7
SLIP_COST = 2.0
"""In Zipf units: each slip makes a reading a hundred times less likely."""
ITEM_BONUS = 2.0
WORDS_AT_ONCE = 500


@dataclass(frozen=True)
class AfterCorrection:
    """Another block, which is given the corrected words."""

    feature: Feature

    def __str__(self) -> str:
        return f"corrected {self.feature}"

    def fit(self, rows: Rows, target: Target | None) -> tuple["OnCorrected", Matrix]:
        block, matrix = self.feature.fit(corrected(rows), target)
        return OnCorrected(block), matrix


@dataclass(frozen=True, eq=False)
class OnCorrected:
    block: Block

    @property
    def width(self) -> int:
        return width_of(self.block)

    @property
    def names(self) -> list[str]:
        return self.block.names

    def transform(self, rows: Rows) -> Matrix:
        return self.block.transform(corrected(rows))


@dataclass(frozen=True)
class _Corrected:
    rows: Rows

    def __getitem__(self, wanted: Ints) -> "_Corrected":
        return _Corrected(self.rows.take(wanted))


def corrected(rows: Rows) -> Rows:
    """The same texts and sentences, whose words are in lower case and rightly spelt."""
    return rows.once("corrected", _correct).rows


def _correct(rows: Rows) -> _Corrected:
    words, table = whole_words(rows), WordTable(rows.pack)
    tokens = table.spellings.ids(words.strings)[words.ids]
    for item, members in by_item(rows):
        given = given_rows(rows.analyzer, *item.sources, item.question, *item.references)
        places = ranges(words.bounds[members], rows.word_counts[members])
        used = np.flatnonzero(np.bincount(words.ids[places]))
        spelt = [words.strings[word] for word in used.tolist()]
        fixes = corrections(spelt, rows.pack.lexicon, set(whole_words(given).strings))
        mended = np.zeros(len(words.strings), tokens.dtype)
        mended[used] = table.spellings.ids([fixes.get(word, word) for word in spelt])
        tokens[places] = mended[words.ids[places]]
    analysis = replace(rows.analysis, table=table, tokens=tokens)
    return _Corrected(Rows.around(analysis, rows.analyzer, rows.fields))


def corrections(words: Sequence[str], lexicon: Lexicon, given: Collection[str]) -> dict[str, str]:
    """The likeliest reading of each word that seems misspelt. Its first letter is trusted."""
    if not lexicon.index.words:  # Nothing would tell a slip from a word of the student's own.
        return {}
    rare = np.flatnonzero(lexicon.zipf[lexicon.index.rows(words)] < TRUSTED_ZIPF).tolist()
    suspects = _by_first_letter(
        word
        for word in map(words.__getitem__, rare)
        if len(word) >= (SHORTEST_RARE if lexicon.zipf_of(word) else SHORTEST_UNKNOWN)
        and word not in given
        and not any(map(str.isdigit, word))
    )
    fixes: dict[str, str] = {}
    own_words = _by_first_letter(sorted(given))
    for letter, misspelt in suspects.items():
        own = own_words.get(letter, [])
        listed, listed_zipf = _trusted(lexicon).get(letter, ([], np.zeros(0, np.float32)))
        own_zipf = np.maximum(lexicon.zipf[lexicon.index.rows(own)], TRUSTED_ZIPF) + ITEM_BONUS
        choices, zipf = [*own, *listed], np.concatenate([own_zipf, listed_zipf])
        for start in range(0, len(misspelt) if choices else 0, WORDS_AT_ONCE):
            fixes |= _best_readings(misspelt[start : start + WORDS_AT_ONCE], choices, zipf, lexicon)
    return fixes


def _best_readings(
    words: list[str], choices: list[str], zipf: Floats, lexicon: Lexicon
) -> dict[str, str]:
    slips = cdist(words, choices, scorer=OSA.distance, score_cutoff=2, dtype=np.uint8)
    own_zipf = lexicon.zipf[lexicon.index.rows(words)]
    is_long = np.array([len(word) >= SHORTEST_WITH_TWO_SLIPS for word in words])
    word, choice = np.nonzero(slips <= (1 + (is_long & (own_zipf == 0)))[:, None])
    odds = zipf[choice] - SLIP_COST * slips[word, choice]
    order = odds.argsort(kind="stable")
    order = order[((odds >= own_zipf[word]) | (own_zipf[word] == 0))[order]]
    pairs = zip(word[order].tolist(), choice[order].tolist(), strict=True)
    return {words[word]: choices[choice] for word, choice in pairs}  # The best comes last.


def _by_first_letter(words: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for word in words:
        found[word[:1]].append(word)
    return found


@lru_cache(maxsize=8)
def _trusted(lexicon: Lexicon) -> dict[str, tuple[list[str], Floats]]:
    rows = np.flatnonzero(lexicon.zipf >= TRUSTED_ZIPF).tolist()
    listed = _by_first_letter(map(lexicon.index.words.__getitem__, rows))
    return {
        letter: (words, lexicon.zipf[lexicon.index.rows(words)]) for letter, words in listed.items()
    }
