"""Columns that a PDF stores row by row, so that PDFium gives their lines as one."""

import re
from collections import Counter
from collections.abc import Iterator

from readability.inputs.pdf_characters import Characters

Span = tuple[int, int]

_SAMPLES = 5
_SHORTEST_LINE = 15
_GAP = re.compile(r"(?<=\S) +(?=\S)")


def in_reading_order(characters: Characters, lines: list[Span]) -> list[Span]:
    gutter = _gutter(characters, lines)
    if gutter is None:
        return lines
    ordered: list[Span] = []
    right: list[Span] = []
    for start, end in lines:
        cut = next(
            (at for at, x in _after_gaps(characters, start, end) if abs(x - gutter) < 40), None
        )
        if cut is not None:
            ordered.append((start, cut - 1))
            right.append((cut, end))
        elif characters.origin(start)[0] > gutter - 1:
            right.append((start, end))
        elif characters.origin(end - 1)[0] > gutter:  # a heading across both columns
            ordered += [*right, (start, end)]
            right = []
        else:
            ordered.append((start, end))
    return ordered + right


def _gutter(characters: Characters, lines: list[Span]) -> int | None:
    """Where most of a few lines go on after a gap."""
    long_lines = [(start, end) for start, end in lines if end - start > 3 * _SHORTEST_LINE]
    sample = long_lines[:: max(1, len(long_lines) // _SAMPLES)][:_SAMPLES]
    places = Counter(
        x
        for start, end in sample
        for _, x in _after_gaps(characters, start + _SHORTEST_LINE, end - _SHORTEST_LINE)
    )
    return next((x for x, count in places.most_common(1) if count >= 3), None)


def _after_gaps(characters: Characters, start: int, end: int) -> Iterator[tuple[int, int]]:
    for gap in _GAP.finditer(characters.text, start, end):
        if characters.is_inferred(gap.end() - 1):
            x = characters.origin(gap.end())[0]
            size, angle = characters.size_and_angle(gap.end())
            if not angle and x - characters.ink_end(gap.start() - 1) > size:
                yield gap.end(), round(x)
