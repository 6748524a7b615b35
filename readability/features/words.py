"""The words that terms are made of: in lower case, and perhaps as stems or without stop words."""

import operator
from itertools import chain, compress

import numpy as np

from readability.analysis import Analysis, columns
from readability.analysis.chunks import normalized
from readability.arrays import bounds_of, ranges, sizes_of
from readability.errors import LanguageError
from readability.features.chunking import Stream, split_all
from readability.features.rows import Rows
from readability.language import LanguagePack, alphabetic
from readability.language.layout import mend_lines

FORMS = ("surface", "stem", "lemma")
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and code not in b"'`")
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))


def whole_words(analysis: Analysis) -> Stream:
    """Word for word as in the analysis."""
    ids = analysis.values(columns.lower_id)
    forms = analysis.table.forms.strings
    present = np.zeros(len(forms), bool)
    present[ids] = True
    strings = [forms[form] for form in np.flatnonzero(present).tolist()]
    return Stream(strings, (present.cumsum(dtype=np.int32) - 1).take(ids), analysis.text_bounds)


def word_parts(rows: Rows) -> Stream:
    """Words cut at all ASCII punctuation but apostrophes, so "well-known" and "a@b.org" have parts.

    Parts recur more than wholes do, and with no sentences to find this is several times faster.
    A pack with a tokenizer of its own knows best where its words end, and is left to it.
    """
    pack, tokenize = rows.pack, rows.analyzer.tokenize
    if tokenize is not alphabetic.words:
        return whole_words(rows)
    lower = (mend_lines(text, pack).lower().encode(errors="replace") for text in rows.texts)
    chunks = split_all(text.translate(_TO_SPACES) for text in lower)
    normal = normalized(chunks.strings, pack)
    is_word = np.fromiter(map(str.isalnum, normal), bool)
    if pack.is_word is not alphabetic.is_word:
        is_word &= np.fromiter(map(pack.is_word, normal), bool)
    odd = np.flatnonzero(~is_word).tolist()
    parts = [list(filter(pack.is_word, tokenize(normal[row]))) for row in odd]
    return _replaced(Stream(normal, chunks.ids, chunks.bounds), odd, parts)


def _replaced(stream: Stream, odd: list[int], parts: list[list[str]]) -> Stream:
    """With each use of a few of the strings replaced by any number of others."""
    part_bounds = bounds_of(list(map(len, parts)))
    which = np.full(len(stream.strings), -1, np.int32)
    which[odd] = np.arange(len(odd))
    places = np.flatnonzero((which >= 0).take(stream.ids))
    found = which[stream.ids[places]]
    sizes = sizes_of(part_bounds)[found]
    ids = np.insert(
        np.delete(stream.ids, places),
        (places - np.arange(len(places))).repeat(sizes),
        ranges(part_bounds[found], sizes) + len(stream.strings),
    )
    bounds = stream.bounds + bounds_of(sizes - 1)[places.searchsorted(stream.bounds)]
    return Stream([*stream.strings, *chain.from_iterable(parts)], ids, bounds)


def as_units(words: Stream, pack: LanguagePack, form: str, stop_words: bool) -> Stream:
    """With distinct strings in sorted order, so that nothing depends on which text came first."""
    strings, ids, bounds = words.strings, words.ids, words.bounds
    if not stop_words:
        is_stop = np.fromiter(map(pack.lexicon.stop_words.__contains__, strings), bool)
        kept = np.flatnonzero(~is_stop.take(ids))
        ids, bounds = ids[kept], kept.searchsorted(bounds)
    if form != "surface":
        if (reduce := getattr(pack, form)) is None:
            raise LanguageError(f"The {pack.name} pack has no {form}s. Use --form surface.")
        strings = [word and reduce(word) for word in strings]
    order = sorted(range(len(strings)), key=strings.__getitem__)
    ordered = list(map(strings.__getitem__, order))
    is_new = list(map(operator.ne, ordered, [None, *ordered]))
    places = np.empty(len(strings), np.int32)
    places[order] = np.cumsum(is_new) - 1
    return Stream(list(compress(ordered, is_new)), places.take(ids), bounds)
