"""XLSX, with cells as the same table saved as CSV would hold them."""

import datetime
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from readability.errors import InputError
from readability.inputs import limits
from readability.inputs.archive import Archive, damage_reported
from readability.inputs.rows import (
    HEADER_SEARCH,
    BadRow,
    Origin,
    Row,
    empty_table,
    find_header,
    name_cells,
)

_LAST_ROW = 1 << 20

# They tell of styles and extensions that would be lost on saving, and nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")


def read_workbook(archive: Archive, required: Sequence[str]) -> Iterator[Row | BadRow]:
    name = archive.name
    if sum(archive.sizes.values()) > limits.UNPACKED_WORKBOOK_SIZE:
        raise limits.too_large(name, limits.UNPACKED_WORKBOOK_SIZE, unpacked=True)
    with damage_reported(name):
        book = load_workbook(archive.file, read_only=True, data_only=True, keep_links=False)
        tables = []
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs state them wrongly
                if header := find_header(islice(_records(sheet), HEADER_SEARCH), required):
                    tables.append((sheet, header))
        if not tables:
            raise empty_table(name)
        fitting = [repr(sheet.title) for sheet, header in tables if header.matches == len(required)]
        if required and len(fitting) > 1:
            raise InputError(
                f"{name} has such a table on several sheets ({', '.join(fitting)}). "
                "Put the rows on one sheet, or hide the sheets that should not be read."
            )
        sheet, header = max(tables, key=lambda table: (table[1].matches, table[1].width > 1))
        records = enumerate(_records(sheet, len(header.names)), 1)
        below = islice(records, header.index + 1, None)
        yield from name_cells((row for row in below if any(row[1])), header, required, Origin(name))


def _records(sheet: Any, width: int | None = None) -> Iterator[list[str]]:
    for cells in islice(sheet.iter_rows(max_col=width, values_only=True), _LAST_ROW):
        yield [*map(_as_text, cells)] if cells.count(None) < len(cells) else []


def _as_text(cell: object) -> str:
    match cell:
        case None:
            return ""
        case str():
            return str(unescape(cell))
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"  # the digits that a spreadsheet keeps
        case datetime.datetime() if cell.time() == datetime.time():
            return str(cell.date())
    return str(cell)
