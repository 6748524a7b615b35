"""The lines on a PDF's pages, with their places and type, through PDFium."""

import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from readability.errors import InputError
from readability.inputs import limits
from readability.inputs.pdf_characters import Characters, turned
from readability.inputs.pdf_columns import in_reading_order
from readability.inputs.pdf_scripts import STACKED, mend_clusters
from readability.inputs.prose import is_note_mark

_PDFIUM = threading.Lock()  # it must never run in two threads at once
# PDFium joins a line that ends in a hyphen to the next, and leaves one of these for the hyphen.
_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHENS}][^\r\n{_HYPHENS}]{{0,2000}}[{_HYPHENS}]?")
_POSSIBLE_MARK = re.compile(r"[\d*†‡](?<![\d*†‡].)[\d*†‡]{0,2}(?:,\d{1,3}){0,5}(?![^\W_])")
_BOLD = re.compile(rb"bold|black|cmbx", re.IGNORECASE)
_TYPEWRITER = re.compile(rb"mono(?!type)|courier|consol|menlo|cmtt", re.IGNORECASE)


@dataclass(slots=True)
class Line:
    """Measured in points, along and across the direction of writing."""

    text: str
    left: float
    right: float
    baseline: float
    """It falls down the page."""
    size: float
    angle: int
    is_bold: bool
    is_typewriter: bool
    has_gaps: bool
    """Wide ones, as between a table's cells."""
    marks: list[str]
    """The raised numbers that pointed to footnotes, and were taken out of the text."""
    note: str | None
    """A raised number at the start, as a footnote has."""


@dataclass(slots=True)
class Page:
    lines: list[Line]
    top: float
    bottom: float


def read_pages(data: bytes, name: str) -> list[Page]:
    pages, size = [], 0
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > limits.PAGES:
                raise InputError(
                    f"{name} has more than {limits.PAGES:,} pages, which is the limit. "
                    "Split it into smaller parts."
                )
            for page in document:
                with closing(page), closing(page.get_textpage()) as text:
                    size += text.count_chars()
                    if size > limits.DOCUMENT_SIZE:
                        raise limits.too_large(name, limits.DOCUMENT_SIZE)
                    pages.append(_upright(_lines(Characters(text)), page.get_bbox()))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise InputError(
                f"{name} is protected by a password. Open it, and save or print a copy without one."
            ) from error
        raise InputError(
            f"{name} is damaged, or is not a PDF. Download it or save it again."
        ) from error
    return pages


def _upright(lines: list[Line], box: tuple[float, float, float, float]) -> Page:
    """Without what runs across the main text: watermarks, and stamps in the margin."""
    angles: Counter[int] = Counter()
    for line in lines:
        angles[line.angle] += len(line.text)
    angle = max(angles, key=angles.__getitem__, default=0)
    bottom, top = sorted(turned(x, y, angle)[1] for x, y in (box[:2], box[2:]))
    return Page([line for line in lines if abs(line.angle - angle) < 10], top, bottom)


def _lines(characters: Characters) -> list[Line]:
    lines: list[Line] = []
    spans = [found.span() for found in _LINE.finditer(characters.text)]
    for start, end in in_reading_order(characters, spans):
        line = _line(characters, characters.text[start:end], start)
        if lines and _continues(lines[-1], line):
            _extend(lines[-1], line)
        elif line.text.strip():
            lines.append(line)
    return lines


def _line(characters: Characters, text: str, start: int) -> Line:
    """Asks about a few characters only: asking about each would take several times as long."""
    last = start + len(text.rstrip()) - 1
    middle = (start + last) // 2
    while middle > start and not characters.text[middle].isalpha():
        middle -= 1  # inferred spaces have no type, and marks and digits may be raised
    # The median, since a word or an initial may be set in another size.
    size, angle = sorted(map(characters.size_and_angle, (start, middle, last)))[1]

    def along(at: int) -> float:
        return characters.origin(at, angle)[0]

    left, right, baseline = (
        along(start),
        along(last) + size / 2,
        characters.origin(middle, angle)[1],
    )
    fonts = characters.font(start), characters.font(last)
    has_gaps = right - left > 0.65 * size * len(text) and any(
        along(start + gap.end()) - along(start + gap.start() - 1) > 2.5 * size
        for gap in re.finditer(" +", text.rstrip())
    )

    marks = [
        mark
        for mark in _POSSIBLE_MARK.finditer(text)
        if characters.origin(start + mark.start(), angle)[1] > baseline + size / 5
    ]
    for mark in marks:
        if mark.start():  # the other characters must keep their places
            text = text[: mark.start()] + " ".ljust(len(mark[0]), "\0") + text[mark.end() :]
    if not angle and STACKED.search(text):
        text, right = mend_clusters(characters, text, start, size)
    return Line(
        text=text.replace("\0", "").replace(_HYPHENS[0], "-").replace(_HYPHENS[1], "-"),
        left=left,
        right=right,
        baseline=baseline,
        size=size,
        angle=angle,
        is_bold=all(map(_BOLD.search, fonts)),
        is_typewriter=all(map(_TYPEWRITER.search, fonts)),
        has_gaps=has_gaps,
        marks=[mark[0] for mark in marks if mark.start()],
        note=marks[0][0] if marks and not marks[0].start() else None,
    )


def _continues(line: Line, piece: Line) -> bool:
    """PDFium also ends a line where the text rises or falls a little."""
    size = max(line.size, piece.size)
    is_level = abs(line.baseline - piece.baseline) < 0.7 * size and line.angle == piece.angle
    return is_level and -size < piece.left - line.right < 1.2 * size


def _extend(line: Line, piece: Line) -> None:
    if _is_mark(piece, beside=line):
        line.marks.append(piece.text.strip())
        line.text += " "
    else:
        if _is_mark(line, beside=piece):
            line.note = line.text.strip()
        if len(piece.text) > len(line.text):
            line.size, line.baseline = piece.size, piece.baseline
        line.text += " " * (piece.left - line.right > 0.25 * line.size) + piece.text
        line.marks += piece.marks
    line.right = max(line.right, piece.right)


def _is_mark(piece: Line, *, beside: Line) -> bool:
    is_raised = piece.baseline > beside.baseline + beside.size / 5
    return is_raised and piece.size < 0.9 * beside.size and is_note_mark(piece.text)
