"""The lines on a PDF's pages, with their places and type, through PDFium."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from readability.errors import InputError
from readability.inputs import limits
from readability.inputs.prose import is_note_mark

_PDFIUM = threading.Lock()  # it must never run in two threads at once
# PDFium joins a line that ends in a hyphen to the next, and leaves one of these for the hyphen.
_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"[^\s{_HYPHENS}][^\r\n{_HYPHENS}]*[{_HYPHENS}]?")
_POSSIBLE_MARK = re.compile(r"[\d*†‡](?<![\d*†‡].)[\d*†‡]{0,2}(?:,\d{1,3}){0,5}(?![^\W_])")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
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
    has_gaps: bool = False
    """Wide ones, as between a table's cells."""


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
                    pages.append(_upright(_Characters(text).lines(), page.get_bbox()))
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
    bottom, top = sorted(_turned(x, y, angle)[1] for x, y in (box[:2], box[2:]))
    return Page([line for line in lines if abs(line.angle - angle) < 10], top, bottom)


def _turned(x: float, y: float, angle: int) -> tuple[float, float]:
    if not angle:
        return x, y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


class _Characters:
    """Asks about a few characters a line: asking about each would take several times as long."""

    def __init__(self, text: pypdfium2.PdfTextPage) -> None:
        self._page = text.raw
        # PDFium counts in UTF-16, so a character past its range must take two places here too.
        self._text = _ASTRAL.sub("\\g<0>\0", text.get_text_range(errors="replace"))
        self._is_aligned = len(self._text) == text.count_chars()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._matrix = pdfium.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        for found in _LINE.finditer(self._text):
            line = self._line(found[0], found.start())
            if lines and _continues(lines[-1], line):
                _extend(lines[-1], line)
            else:
                lines.append(line)
        return lines

    def _line(self, text: str, start: int) -> Line:
        last = start + len(text.rstrip()) - 1
        size, angle = self._type((start + last) // 2, start)
        left, _ = self._origin(start, angle)
        right = self._origin(last, angle)[0] + size / 2
        baseline = self._origin(self._inked((start + last) // 2, start), angle)[1]
        fonts = self._font_name(start), self._font_name(last)
        line = Line(
            text="".join(self._without_marks(text, start, size, baseline, angle)),
            left=left,
            right=right,
            baseline=baseline,
            size=size,
            angle=angle,
            is_bold=all(map(_BOLD.search, fonts)),
            is_typewriter=all(map(_TYPEWRITER.search, fonts)),
        )
        if text[-1] in _HYPHENS:
            line.text = line.text[:-1] + "-"
        if right - left > 0.65 * size * len(text):
            line.has_gaps = any(
                self._origin(start + gap.end(), angle)[0]
                - self._origin(start + gap.start() - 1, angle)[0]
                > 2.5 * size
                for gap in re.finditer(" +", text.rstrip())
            )
        return line

    def _without_marks(
        self, text: str, start: int, size: float, baseline: float, angle: int
    ) -> Iterator[str]:
        """A raised number after a word points to a footnote. One that opens a line is kept."""
        kept = 0
        for mark in _POSSIBLE_MARK.finditer(text, 1):
            if self._origin(start + mark.start(), angle)[1] > baseline + size / 5:
                yield text[kept : mark.start()]
                kept = mark.end()
        yield text[kept:]

    def _index(self, at: int) -> int:
        return at if self._is_aligned else pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, at)

    def _inked(self, at: int, start: int) -> int:
        """Spaces that PDFium infers have no type, and marks and digits may be raised."""
        while at > start and not self._text[at].isalpha():
            at -= 1
        return at

    def _origin(self, at: int, angle: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self._page, self._index(at), self._x, self._y)
        return _turned(self._x.value, self._y.value, angle)

    def _type(self, at: int, start: int) -> tuple[float, int]:
        index, matrix = self._index(self._inked(at, start)), self._matrix
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._page, index) * math.hypot(matrix.c, matrix.d))
        return size, round(math.degrees(math.atan2(matrix.b, matrix.a)))

    def _font_name(self, at: int) -> bytes:
        self._font.value = b""
        pdfium.FPDFText_GetFontInfo(self._page, self._index(at), self._font, len(self._font), None)
        return self._font.value


def _continues(line: Line, piece: Line) -> bool:
    """PDFium also ends a line where the text rises or falls a little."""
    size = max(line.size, piece.size)
    is_level = abs(line.baseline - piece.baseline) < 0.7 * size and line.angle == piece.angle
    return is_level and -size < piece.left - line.right < 1.2 * size


def _extend(line: Line, piece: Line) -> None:
    is_raised = piece.baseline > line.baseline + line.size / 5 and piece.size < 0.9 * line.size
    if not (is_raised and is_note_mark(piece.text)):
        is_apart = piece.left - line.right > 0.25 * line.size and not line.text.endswith(" ")
        if len(piece.text) > len(line.text):
            line.size, line.baseline = piece.size, piece.baseline
        line.text += " " * is_apart + piece.text
    else:
        line.text += " "
    line.right = max(line.right, piece.right)
