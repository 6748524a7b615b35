"""Where a text's words and sentences stand in the original, for showing them to a reader."""

import re
from difflib import SequenceMatcher
from functools import cache

from readability.analysis.analysis import Analysis
from readability.analysis.analyzer import Analyzer
from readability.arrays import Ints
from readability.language.layout import GLUE, blocks, mend_lines
from readability.language.sentences import WIDE_MARKS

Span = tuple[int, int]

_CHUNK = re.compile(r"\S+")
_LONGEST_ALIGNED = 300


def word_spans(analyzer: Analyzer, text: str) -> list[Span]:
    """The start and end of each word that `analyzer.analyze([text])` finds, in the same order."""
    pack = analyzer.pack

    @cache
    def spans_within(raw: str) -> list[Span]:
        chunk = pack.normalize(raw.replace(GLUE, ""))
        pieces = pack.sentences.pieces(chunk) if pack.sentences.end_marks.search(chunk) else [chunk]
        origins = _origins(raw, chunk)
        spans, end = [], 0
        for word in (w for piece in pieces for w in analyzer.tokenize(piece) if pack.is_word(w)):
            found = chunk.find(word, end)
            # A tokenizer may respell a word; then its place is only known to follow the last.
            start = end if found < 0 else found
            end = min(start + len(word), len(chunk))
            spans.append((origins[start], origins[end]))
        return spans

    mended = mend_lines(text, pack)
    return [
        (chunk.start() + start, chunk.start() + end)
        for block in blocks(mended, pack)
        for chunk in _CHUNK.finditer(mended, *block)
        for start, end in spans_within(chunk[0])
    ]


def _origins(raw: str, normalized: str) -> range | list[int]:
    """For each position in a normalized chunk, and its end, the position in the raw one."""
    if len(raw) == len(normalized):
        return range(len(raw) + 1)
    if len(raw) > _LONGEST_ALIGNED:
        return _origins_in_one_pass(raw, normalized)
    origins: list[int] = []
    edits = SequenceMatcher(None, normalized, raw, autojunk=False).get_opcodes()
    for _, start, end, raw_start, raw_end in edits:
        origins += (min(raw_start + step, raw_end) for step in range(end - start))
    return [*origins, len(raw)]


def _origins_in_one_pass(raw: str, normalized: str) -> list[int]:
    """Less exact than a full alignment, whose time grows with the square of the length."""
    origins, place = [], 0
    for index, character in enumerate(normalized):
        spare = len(raw) - place - (len(normalized) - index)
        found = raw.find(character, place, place + 1 + min(max(spare, 0), 4))
        place = min(max(place, found), len(raw))
        origins.append(place)
        place += 1
    return [*origins, len(raw)]


def _opens(text: str, at: int) -> bool:
    return text[at] in "¿¡([「『（《" or (text[at] in "“‘" and text[at - 1] in WIDE_MARKS + "”")


def sentence_spans(analysis: Analysis, spans: list[Span]) -> list[Span]:
    """The sentences of an analysis of one text, each with its quotes and end marks."""
    (text,) = analysis.texts
    bounds: Ints = analysis.sentence_bounds
    sentences: list[Span] = []
    for first, after in zip(bounds[:-1].tolist(), bounds[1:].tolist(), strict=True):
        start, end = spans[first][0], spans[after - 1][1]
        earliest = sentences[-1][1] if sentences else 0
        latest = spans[after][0] if after < len(spans) else len(text)
        while start > earliest and not text[start - 1].isspace():
            start -= 1
        while end < latest and not text[end].isspace() and not _opens(text, end):
            end += 1
        sentences.append((start, end))
    return sentences
