"""Tables of any format, as rows."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain

from readability.errors import InputError
from readability.inputs.decoding import read_lines
from readability.inputs.formats import Format, identify
from readability.inputs.rows import BadRow, Row, column_key, empty_table
from readability.inputs.source import Source


def read_table(
    path: str | os.PathLike[str], *, encodings: Sequence[str] = (), required: Sequence[str] = ()
) -> list[Row]:
    """Every row that is not empty. The `required` columns also tell the header from a title."""
    with Source(os.fspath(path), encodings) as source:
        rows = []
        for row in stream_rows(source, identify(source), required):
            if isinstance(row, BadRow):
                raise InputError(row.error)
            rows.append(row)
    return rows


def stream_rows(source: Source, form: Format, required: Sequence[str]) -> Iterator[Row | BadRow]:
    rows = _rows(source, form, list(dict.fromkeys(map(column_key, required))))
    first = next(rows, None)
    if first is None:
        raise empty_table(source.name)
    return chain([first], rows)


def _rows(source: Source, form: Format, required: Sequence[str]) -> Iterator[Row | BadRow]:
    if form is Format.XLSX:
        from readability.inputs.archive import Archive
        from readability.inputs.workbook import read_workbook

        return read_workbook(Archive(source), required)
    if form is Format.JSON:
        from readability.inputs.json_rows import read_json

        return read_json(read_lines(source), source.name, required)
    if form in (Format.DELIMITED, Format.TEXT):
        from readability.inputs.delimited import read_delimited

        return read_delimited(read_lines(source), source.name, required)
    raise InputError(f"{source.name} is not a table. Give a CSV, TSV, XLSX or JSON Lines file.")
