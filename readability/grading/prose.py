"""Whether a text is running prose in its language, since nothing else has a grade."""

import unicodedata
from enum import StrEnum

import numpy as np

from readability.analysis import Analysis, WordBatch, columns
from readability.arrays import Array, ratio, segment_sums

FEWEST_TO_JUDGE = 8
"""Below this many words, only a text of nothing but unknown words is refused."""
LONG_WITHOUT_A_MARK = 40
KNOWN_ZIPF = 3.0


class NotProse(StrEnum):
    """Each is also the key of its message."""

    EMPTY = "no_words"
    NUMBERS = "mostly_numbers"
    UNKNOWN_WORDS = "unknown_words"
    LIST = "word_list"


def _signs(batch: WordBatch) -> Array:
    lexicon, is_symbol = batch.pack.lexicon, batch[columns.is_symbol]
    zipf = batch[columns.zipf] if lexicon.index.words else np.full(len(is_symbol), 5.0)
    is_stop = batch[columns.is_stop_word] | (not lexicon.stop_words)
    # A lone letter is in every lexicon, but is what a dictionary makes of gibberish.
    is_lone = batch[columns.letters] <= 1
    for row in np.flatnonzero(batch[columns.letters] == 1).tolist():  # An ideograph is a word.
        is_lone[row] = unicodedata.east_asian_width(batch.spellings[row][0]) != "W"
    is_known = (zipf >= KNOWN_ZIPF) & (~is_lone | is_stop) & ~is_symbol
    is_name = batch[columns.is_name] & ~is_known
    return np.column_stack([is_symbol, is_known, is_name, is_stop]).astype(np.float32)


def why_not_prose(analysis: Analysis) -> list[NotProse | None]:
    closed_words = analysis.sentence_lengths * (
        analysis.closed & (analysis.sentence_lengths < LONG_WITHOUT_A_MARK)
    )
    in_sentences = segment_sums(closed_words, analysis.text_sentences)
    totals = np.column_stack([analysis.sums(_signs), in_sentences])
    shares = ratio(totals, analysis.word_counts[:, None]).tolist()
    counts = zip(analysis.word_counts.tolist(), analysis.sentence_counts.tolist(), strict=True)
    unmarked = analysis.pack.sentences.end_at_spaces
    return [
        _judge(text, words, sentences, unmarked, *share)
        for text, (words, sentences), share in zip(analysis.texts, counts, shares, strict=True)
    ]


def _judge(
    text: str,
    words: int,
    sentences: int,
    unmarked: bool,
    symbols: float,
    known: float,
    names: float,
    stop_words: float,
    in_sentences: float,
) -> NotProse | None:
    if not words:
        return NotProse.NUMBERS if any(map(str.isdigit, text)) else NotProse.EMPTY
    if symbols > 0.5:
        return NotProse.NUMBERS
    if unmarked and stop_words < 0.25 and sum(map(str.isdigit, text)) > 2 * words:
        return NotProse.NUMBERS  # Such a language's numbers are not among its words.
    if words < FEWEST_TO_JUDGE:
        return None if known > 0.3 else NotProse.UNKNOWN_WORDS
    if known + min(names, 0.25) < 0.6 * (1 - symbols) or (known < 0.8 and stop_words < 0.04):
        return NotProse.UNKNOWN_WORDS if known < 0.7 else NotProse.LIST
    if words >= 20 and known < 0.8 and stop_words < 0.1 and not unmarked:
        return NotProse.UNKNOWN_WORDS
    if unmarked:
        return (
            NotProse.LIST
            if stop_words < (0.08 if words < 1.6 * sentences or words >= 30 else 0)
            else None
        )
    runs_on = in_sentences < 0.5 or words > 12 * sentences
    if runs_on and stop_words < (0.08 if words < 30 else 0.15):
        return NotProse.LIST
    if in_sentences < 0.5:
        breaks = text.count(",") + text.count(";") + text.count("\t") + text.count("\n")
        if breaks - text.count("\n\n") > 0.7 * words:
            return NotProse.LIST
    return None
