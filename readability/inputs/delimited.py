"""CSV and TSV, with whichever separator the header uses."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from readability.errors import InputError
from readability.inputs import limits
from readability.inputs.rows import (
    HEADER_SEARCH,
    BadRow,
    Header,
    Origin,
    Row,
    empty_table,
    find_header,
    name_cells,
)

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_LONGEST_HEADER = 100_000
_QUOTE_FIX = 'Put quotes around the whole cell and double those in it (""), or save it as XLSX.'


def read_delimited(
    lines: Iterator[str], name: str, required: Sequence[str]
) -> Iterator[Row | BadRow]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.DOCUMENT_SIZE))
    top = list(islice(lines, HEADER_SEARCH))
    separator, header, header_end = _layout(
        [line[:_LONGEST_HEADER] for line in top], name, required
    )
    origin = Origin(name, decimal_comma=separator != ",")
    records = _records(chain(top[header_end:], lines), separator, header, origin)
    return name_cells(records, header, required, origin)


def _layout(top: list[str], name: str, required: Sequence[str]) -> tuple[str, Header, int]:
    """The separator, the header, and the number of lines up to the header's end."""
    layouts = []
    for separator in _SEPARATORS:
        reader = csv.reader(top, delimiter=separator, skipinitialspace=True)
        records = [(cells, reader.line_num) for cells in reader]
        header = find_header((cells for cells, _ in records), required)
        if header:
            layouts.append((separator, header, records[header.index][1]))
    if not layouts:
        raise empty_table(name)
    separator, header, end = max(layouts, key=lambda found: (found[1].matches, len(found[1].names)))
    # In a table of one column, commas belong to the text.
    return separator if len(header.names) > 1 else _NO_SEPARATOR, header, end


def _records(
    lines: Iterator[str], separator: str, header: Header, origin: Origin
) -> Iterator[tuple[int, list[str]] | BadRow]:
    """Numbered as a spreadsheet shows them."""
    number, width = header.index + 1, len(header.names)
    taken: list[str] = []

    def remembered(lines: Iterable[str]) -> Iterator[str]:
        size = 0
        for line in lines:
            size = size + len(line) if taken else len(line)
            if size > limits.DOCUMENT_SIZE:
                raise limits.too_large(origin.place(number), limits.DOCUMENT_SIZE)
            taken.append(line)
            yield line

    reader = csv.reader(remembered(lines), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number += 1
        taken.clear()
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if len(taken) == 1:
                cells = _split_typed(taken[0], separator)
            elif separator == "\t" and taken[0].count("\t") == width - 1:
                # Programs write TSV without quoting, and a text may open with a quotation mark.
                rest = remembered(chain(taken.copy(), lines))
                reader = csv.reader(rest, delimiter=separator, quoting=csv.QUOTE_NONE)
                number -= 1
                continue
            else:
                raise InputError(
                    f"{origin.place(number)}: a quotation mark opens a cell and does not close it, "
                    f"so the rows from here on cannot be told apart. {_QUOTE_FIX}"
                ) from error
        if cells is None:
            return
        if any(map(str.strip, cells[width:])):
            yield BadRow(
                number,
                f"{origin.place(number)} has {len(cells)} cells, but the header has {width}. "
                f"A cell probably holds a {separator!r}. {_QUOTE_FIX}",
            )
        else:
            yield number, cells


def _split_typed(line: str, separator: str) -> list[str]:
    """A line with stray quotation marks: they are text, unless they enclose a whole cell."""
    end = re.escape(separator)
    cell = re.compile(rf' *+(?:"((?>[^"]|"")*+)" *+|([^{end}]*+))(?:{end}|\Z)')
    found = cell.findall(line.rstrip("\r\n"))
    return [quoted.replace('""', '"') or bare for quoted, bare in found[:-1] or found]
