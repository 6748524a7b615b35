"""Printing to a terminal, where users' text must stay text."""

import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Collection, Sequence

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    """One line, without the characters that a terminal would obey."""
    return _CONTROL.sub("\ufffd", " ".join(str(text).split()))


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    cut = text.rfind(" ", most // 2, most)
    return text[: cut if cut > 0 else most].rstrip() + "…"


def hanging(lead: str, text: str) -> str:
    """Text wrapped to the terminal, with its later lines indented as far as the lead."""
    columns = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(
        _CONTROL.sub("\ufffd", text),
        columns - 1,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_long_words=False,
        break_on_hyphens=False,
    )


def warn(message: str) -> None:
    print(_CONTROL.sub("\ufffd", message), file=sys.stderr)


def width(text: str) -> int:
    """In terminal cells, where a combining mark takes none and an ideograph two."""
    if text.isascii():
        return len(text)
    spacing = [c for c in text if unicodedata.category(c) not in ("Mn", "Cf")]
    return len(spacing) + sum(unicodedata.east_asian_width(c) in "WF" for c in spacing)


def table(rows: Sequence[Sequence[object]], *, right: Collection[int] = ()) -> str:
    """Rows in aligned columns; those numbered in `right` are aligned to the right."""
    cells = [[plain(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - width(cell))
        return gap + cell if column in right else cell + gap

    return "\n".join("  ".join(padded(*pair) for pair in enumerate(row)).rstrip() for row in cells)
