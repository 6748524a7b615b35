"""A table's rows, and the header that names their cells."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from readability.errors import InputError

HEADER_SEARCH = 50
"""How many rows may stand above the header."""

_NO_VALUE = ("na", "n/a", "#n/a", "nan", "null")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([., '’\u00a0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True, slots=True)
class Origin:
    name: str
    unit: str = "row"
    decimal_comma: bool = True
    """Whether 1,234 can be taken for a little more than one."""

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}" if self.unit else self.name


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that cannot be read. Those after it can."""

    number: int
    error: str


class Row(dict[str, Any]):
    """Cells by column name in lower case. They are strings, but JSON's keep their type."""

    __slots__ = ("number", "origin")

    def __init__(
        self, cells: Mapping[str, Any] | Iterable[tuple[str, Any]], origin: Origin, number: int
    ) -> None:
        super().__init__(cells)
        self.origin = origin
        self.number = number

    @property
    def place(self) -> str:
        """To open a message with: "marks.csv, row 7"."""
        return self.origin.place(self.number)

    def as_text(self, column: str) -> str:
        """An absent or empty cell is ""."""
        cell = self.get(column_key(column))
        if isinstance(cell, list | dict):
            raise InputError(
                f"{self.place}: {column!r} holds several values. Give it a single one."
            )
        return "" if cell is None or cell != cell else str(cell)

    def as_key(self, column: str) -> Any:
        """A cell that names something: trimmed, of its own JSON type, and None if empty."""
        text, cell = self.as_text(column).strip(), self.get(column_key(column))
        return (text if isinstance(cell, str) else cell) if text else None

    def as_number(self, column: str) -> float | None:
        """None if the cell is empty, or says NA."""
        cell = self.as_key(column)
        if cell is None or str(cell).lower() in _NO_VALUE:
            return None
        number = parse_number(cell)
        if number is None:
            raise InputError(
                f"{self.place}: {column!r} is {str(cell)[:40]!r}, which is not a number. "
                "Write it in digits, as in 12.5."
            )
        text = str(cell)
        if not self.origin.decimal_comma and "," in text and _THOUSANDS_OR_DECIMALS.fullmatch(text):
            raise InputError(
                f"{self.place}: {column!r} is {text!r}, which can be read in two ways. "
                f"Write {text.replace(',', '')} or {text.replace(',', '.')}."
            )
        return number


def parse_number(cell: object) -> float | None:
    """12.5, 12,5, 1.234,5 or 85% (0.85). A lone comma is a decimal one. None if it is no number."""
    text = str(int(cell) if isinstance(cell, bool) else cell).strip().replace("−", "-")
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    grouped = _GROUPED.fullmatch(text)
    if grouped and not _THOUSANDS_OR_DECIMALS.fullmatch(text):
        text = text.replace(grouped[1], "")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number / scale if math.isfinite(number) and "_" not in text else None


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    return " ".join(name.replace("\ufeff", "").lower().split())


@dataclass(frozen=True, slots=True)
class Header:
    index: int
    names: list[str]
    matches: int
    """How many of the required columns it has."""

    @property
    def width(self) -> int:
        return sum(map(bool, self.names))


def find_header(records: Iterable[Sequence[str]], required: Sequence[str]) -> Header | None:
    """The first record with the most required columns: titles and notes may stand above it."""
    rows = []
    for index, record in enumerate(records):
        names = [column_key(cell[:200]) for cell in record]
        if any(names):
            rows.append(Header(index, names, len(set(required).intersection(names))))
    if not rows:
        return None
    most = max(row.matches for row in rows)
    if not most:
        widths = [row.width for row in rows]
        usual = max(widths, key=widths.count)
        return next(row for row in rows if row.width >= usual)
    first = next(at for at, row in enumerate(rows) if row.matches == most)
    # A title may happen to be a column's name.
    return max(rows[first : first + 2], key=lambda row: (row.matches, row.width > 1))


def missing_column(name: str, column: str, present: Iterable[str]) -> InputError:
    found = [repr(cell[:30]) for cell in present if cell]
    listed = ", ".join(found[:12]) + (", ..." if len(found) > 12 else "")
    return InputError(
        f"{name} has no column {column!r}"
        + (f" (it has {listed}). " if found else ". ")
        + f"Put the heading {column!r} above that column, or name the one to use."
    )


def empty_table(name: str) -> InputError:
    return InputError(f"{name} has no rows. Put a row of column names first, and the data below.")


def name_cells(
    records: Iterable[tuple[int, list[str]] | BadRow],
    header: Header,
    required: Sequence[str],
    origin: Origin,
) -> Iterator[Row | BadRow]:
    """The numbered records below a header as rows, without empty ones and repeated headers."""
    for column in required:
        if column not in header.names:
            raise missing_column(origin.name, column, header.names)
        if header.names.count(column) > 1:
            raise InputError(f"{origin.name} has two columns named {column!r}. Rename one.")
    places: dict[str, int] = {}
    for at, name in enumerate(header.names):
        if name:
            places[f"{name} ({at + 1})" if name in places else name] = at
    first_name, first_place = next(iter(places.items()))
    for record in records:
        if isinstance(record, BadRow):
            yield record
            continue
        number, cells = record
        cells += [""] * (len(header.names) - len(cells))
        is_header = (
            len(places) > 1
            and column_key(cells[first_place][:200]) == first_name
            and all(column_key(cells[at]) == header.names[at] for at in places.values())
        )
        if not is_header and any(cells[at].strip() for at in places.values()):
            yield Row({name: cells[at] for name, at in places.items()}, origin, number)
