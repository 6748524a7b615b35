"""The paragraphs of a PDF, from the way its lines are set."""

import re
from collections.abc import Iterator
from itertools import pairwise

from readability.errors import InputError
from readability.inputs import limits
from readability.inputs.pdf_furniture import Body, prose_lines
from readability.inputs.pdf_lines import Line, read_pages
from readability.inputs.pdf_scripts import UNSPACED, as_typed
from readability.inputs.prose import ends_sentence
from readability.inputs.source import Source

_BULLET = re.compile(r"[•◦▪‣●○■□\uf0a7\uf0b7]\s*")
_UNMAPPED = re.compile("[\x01-\x08\x0e-\x1f\x80-\x9f\ue000-\uf6ff\ufffd]")
_LONGEST_WORD = 12
_NARROWEST_COLUMN = 9
_NEARBY = 10

_WRAP, _LINE_END, _PARAGRAPH_END = " ", "\n", "\n\n"


def read_pdf(source: Source) -> list[str]:
    pages = read_pages(source.read(limits.FILE_SIZE), source.name)
    body = Body.of(pages)
    prose = prose_lines(pages, body)
    # A scan may have a typed cover, and a picture book has pages without words.
    if sum(map(bool, prose)) <= len(pages) // 5:
        raise InputError(
            f"{source.name} has no text, or hardly any: it is probably a scan. Run text "
            "recognition (OCR) on it, or use the document that it was made from."
        )
    text = "".join(_joined([column for lines in prose for column in _columns(lines)], body))
    if len(_UNMAPPED.findall(text)) > len(text) / 10:
        raise InputError(
            f"{source.name} has fonts that do not say which letters they show. Run text "
            "recognition (OCR) on it, or use the document that it was made from."
        )
    return as_typed(text).split(_PARAGRAPH_END)


def _columns(lines: list[Line]) -> Iterator[list[Line]]:
    """Runs of lines that go down the page. A PDF holds its text in reading order."""
    start = 0
    for at, (line, following) in enumerate(pairwise(lines), 1):
        if following.baseline > line.baseline + line.size:
            yield lines[start:at]
            start = at
    if lines:
        yield lines[start:]


def _joined(columns: list[list[Line]], body: Body) -> Iterator[str]:
    previous: Line | None = None
    room = 0.0
    for column in columns:
        for at, line in enumerate(column):
            if previous:
                yield _separator(previous, line, _ending(previous, room, column, at, body))
            bullet = _BULLET.match(line.text)
            yield " ".join(line.text[bullet.end() if bullet else 0 :].split())
            previous, room = line, _room(column, at)


def _room(column: list[Line], at: int) -> float:
    """How much shorter a line is than its neighbours."""
    line = column[at]
    nearby = column[max(0, at - _NEARBY) : at + _NEARBY]
    edges = [near.right for near in nearby if abs(near.size - line.size) <= 0.1 * line.size]
    return max(edges, default=line.right) - line.right


def _ending(previous: Line, room: float, column: list[Line], at: int, body: Body) -> str:
    """How the line before column[at] ends."""
    line = column[at]
    size = min(previous.size, line.size)
    if abs(previous.size - line.size) > 0.08 * size or _BULLET.match(line.text):
        return _PARAGRAPH_END
    if not at and size > 1.15 * body.size and line.text[0].isalnum() and not line.text[0].islower():
        return _PARAGRAPH_END  # a heading does not run on to another page
    gap = (previous.baseline - line.baseline) / body.leading / max(1, size / body.size) if at else 1
    is_unspaced = UNSPACED.match(line.text) is not None
    first_word = _LONGEST_WORD if is_unspaced else len(line.text.partition(" ")[0])
    is_narrow = previous.right + room - previous.left < _NARROWEST_COLUMN * body.size
    is_short = is_narrow or room > (first_word + 2) * 0.6 * size
    is_indented = any(
        0.7 * size < line.left - below.left < 8 * size for below in column[at + 1 : at + 2]
    ) and (not at or line.left > previous.left + 0.7 * size)
    is_after_heading = previous.is_bold and not line.is_bold and not line.text[0].islower()
    is_closed = ends_sentence(previous.text)
    # A letter from another font can widen the gap below a full line, too.
    if gap > (1.2 if is_closed or is_short else 1.45):
        return _PARAGRAPH_END
    if (is_short or is_indented) and (is_closed or is_unspaced or is_after_heading):
        return _PARAGRAPH_END
    # It may be a heading or a line of verse. The words will tell, in the analysis.
    return _LINE_END if is_short or is_after_heading or (gap > 1.2 and not is_unspaced) else _WRAP


def _separator(previous: Line, line: Line, ending: str) -> str:
    if previous.text.rstrip().endswith(("-", "\u00ad", "‐")) and ending != _PARAGRAPH_END:
        return _LINE_END  # only a lexicon knows whether the hyphen belongs to the word
    if ending == _WRAP and UNSPACED.match(previous.text[-1]) and UNSPACED.match(line.text):
        return ""
    return ending
