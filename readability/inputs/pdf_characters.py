"""What PDFium knows of the characters on a page, by their places in its text."""

import ctypes
import math
import re

import pypdfium2
import pypdfium2.raw as pdfium

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def turned(x: float, y: float, angle: int) -> tuple[float, float]:
    """A point, along and across a direction of writing."""
    if not angle:
        return x, y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


class Characters:
    def __init__(self, page: pypdfium2.PdfTextPage) -> None:
        self._page = page.raw
        # PDFium counts in UTF-16, so a character past its range must take two places here too.
        self.text: str = _ASTRAL.sub("\\g<0>\0", page.get_text_range(errors="replace"))
        self._is_aligned = len(self.text) == page.count_chars()
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._matrix = pdfium.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)

    def origin(self, at: int, angle: int = 0) -> tuple[float, float]:
        x, y, _, _ = self._numbers
        pdfium.FPDFText_GetCharOrigin(self._page, self._index(at), x, y)
        return turned(x.value, y.value, angle)

    def ink_end(self, at: int) -> float:
        pdfium.FPDFText_GetCharBox(self._page, self._index(at), *self._numbers)
        return self._numbers[1].value

    def size_and_angle(self, at: int) -> tuple[float, int]:
        index, matrix = self._index(at), self._matrix
        pdfium.FPDFText_GetMatrix(self._page, index, matrix)
        size = pdfium.FPDFText_GetFontSize(self._page, index) * math.hypot(matrix.c, matrix.d)
        return abs(size), round(math.degrees(math.atan2(matrix.b, matrix.a)))

    def font(self, at: int) -> bytes:
        self._font.value = b""
        pdfium.FPDFText_GetFontInfo(self._page, self._index(at), self._font, len(self._font), None)
        return self._font.value

    def is_inferred(self, at: int) -> bool:
        """Whether a space is PDFium's guess from a gap, and not in the file."""
        return bool(pdfium.FPDFText_IsGenerated(self._page, self._index(at)) == 1)

    def _index(self, at: int) -> int:
        return at if self._is_aligned else pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, at)
