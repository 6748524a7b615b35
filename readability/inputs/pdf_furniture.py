"""What stands on a page besides its prose: headers, page numbers, footnotes, tables and code."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from readability.inputs.pdf_lines import Line, Page
from readability.inputs.prose import ends_sentence, has_letters, is_prose_cell

_PAGE_NUMBER = re.compile(
    r"\W*(?:(?:\S{1,8} )?\d{1,4}(?: ?(?:/|\S{1,4} ) ?\d{1,4})?|[ivx]{1,6})\W*"
)
_CONTENTS_ENTRY = re.compile(r"(?:[.·…_] ?){4}\s*\d{1,4}\s*\Z")
_FOOTNOTE = re.compile(r"\d{1,3}(?![\d.)])|[*†‡]")
_DIGITS = re.compile(r"[\d\s]+")

_OUTER_SHARE = 0.2
"""Of a page's height, in which a running header or footer can stand."""
_MARGIN = 60
"""Points from the edge, in which body text seldom stands."""
_SMALLER = 0.93
_LONGEST_ROW = 60


@dataclass(frozen=True, slots=True)
class Body:
    """How most of a document is set."""

    size: float
    leading: float
    is_typewriter: bool

    @classmethod
    def of(cls, pages: list[Page]) -> "Body":
        sizes: Counter[float] = Counter()
        fonts: Counter[bool] = Counter()
        for page in pages:
            for line in page.lines:
                sizes[round(line.size, 1)] += len(line.text)
                fonts[line.is_typewriter] += len(line.text)
        size = max(sizes, key=sizes.__getitem__, default=0) or 1
        # A line that ends no sentence is seldom followed by a gap between paragraphs.
        steps = sorted(
            line.baseline - following.baseline
            for page in pages
            for line, following in pairwise(page.lines)
            if 0.8 * size < line.baseline - following.baseline < 3.5 * size
            and abs(line.size - size) + abs(following.size - size) < 0.1 * size
            and not ends_sentence(line.text)
        )
        leading = steps[len(steps) // 3] if steps else 1.3 * size
        return cls(size, leading, fonts[True] > fonts[False] / 2)


def prose_lines(pages: list[Page], body: Body) -> list[list[Line]]:
    running = _running_lines(pages, body)
    kept = []
    for page in pages:
        lines = [line for line in page.lines if id(line) not in running]
        kept.append(list(_without_displays(_without_footnotes(lines, body), body)))
    return kept


def _running_lines(pages: list[Page], body: Body) -> set[int]:
    """The ids of headers, footers and page numbers."""
    outer = [(page, line, gap) for page in pages for line, gap in _outer_lines(page, body)]
    repeats = Counter(_wording(line) for _, line, _ in outer)
    heights = Counter(round(line.baseline) for page in pages for line in page.lines)
    repeated = Counter(round(line.baseline) for _, line, _ in outer if repeats[_wording(line)] > 1)
    running = set()
    for page, line, gap in outer:
        height = round(line.baseline)
        in_margin = min(page.top - line.baseline, line.baseline - page.bottom) < _MARGIN
        is_small = line.size < _SMALLER * body.size
        is_heading = line.size * _SMALLER > body.size or (line.is_bold and not is_small)
        is_sentence = ends_sentence(line.text)
        # Headers change with the chapter, but keep to a height that the body does not use.
        is_repeated = repeated[height] * 2 > heights[height]
        is_lone = len(pages) == 1 < len(page.lines) and gap > 2 * body.leading and not is_sentence
        if is_heading and not (is_repeated and (in_margin or not has_letters(line.text))):
            continue
        if (
            (_PAGE_NUMBER.fullmatch(line.text) and not is_sentence)
            or (is_repeated and (in_margin or is_small or not is_sentence))
            or (in_margin and (is_small or is_lone))
        ):
            running.add(id(line))
    return running


def _wording(line: Line) -> tuple[str, int]:
    return _DIGITS.sub("", line.text), round(line.baseline)


def _outer_lines(page: Page, body: Body) -> Iterator[tuple[Line, float]]:
    """The few lines at the top and at the bottom that a gap sets apart, with that gap."""
    falling = sorted(page.lines, key=lambda line: -line.baseline)
    reach = _OUTER_SHARE * (page.top - page.bottom)
    for edge, lines in (page.top, falling), (page.bottom, falling[::-1]):
        for count, line in enumerate(lines[:4], 1):
            if abs(line.baseline - edge) > reach:
                break
            gap = abs(line.baseline - lines[count].baseline) if count < len(lines) else reach
            is_small = line.size < _SMALLER * body.size and gap > line.size
            is_last_small = is_small and count < len(lines) and lines[count].size > line.size * 1.05
            if gap > min(1.4 * body.leading, 2.2 * body.size + 0.1 * body.leading) or is_last_small:
                if not _is_paragraph(lines[:count], body):
                    yield from ((outer, gap) for outer in lines[:count])
                break


def _is_paragraph(lines: list[Line], body: Body) -> bool:
    full_size = [line for line in lines if line.size >= _SMALLER * body.size]
    rows = {round(line.baseline) for line in full_size}
    return len(rows) > 1 and any(is_prose_cell(line.text) for line in full_size)


def _without_footnotes(lines: list[Line], body: Body) -> list[Line]:
    """They go on to the foot of the page, from a small numbered line or one that a mark names."""
    small = _SMALLER * body.size
    floor = min((line.baseline for line in lines if line.size >= small), default=-math.inf)
    marks = {mark for line in lines for mark in line.marks}
    notes = [
        line
        for line in lines
        if line.note in marks or (line.baseline < floor and _FOOTNOTE.match(line.text))
    ]
    if not notes:
        return lines
    first = max(notes, key=lambda note: note.baseline)
    right = max(note.right for note in notes)
    # A column beside the notes is no part of them.
    return [line for line in lines if line.baseline > first.baseline + 1 or line.left > right]


def _without_displays(lines: list[Line], body: Body) -> Iterator[Line]:
    for at, line in enumerate(lines):
        is_code = line.is_typewriter and not body.is_typewriter
        in_table = (
            line.has_gaps and sum(near.has_gaps for near in lines[max(0, at - 1) : at + 2]) > 1
        )
        is_figure = (in_table and len(line.text) < _LONGEST_ROW) or not has_letters(line.text)
        if is_code or (is_figure and not ends_sentence(line.text)):
            continue
        if not _CONTENTS_ENTRY.search(line.text[-30:]):
            yield line
