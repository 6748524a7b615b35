"""Records as JSON, JSON Lines or CSV, written as they arrive."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

Record = Mapping[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")
_to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def write_records(
    records: Iterable[Record], format: str, out: TextIO, columns: Sequence[str]
) -> None:
    """`columns` head a CSV table, in which a nested record's keys are columns like the rest."""
    if format == "csv":
        write_csv(records, out, columns)
    elif format == "jsonl":
        out.writelines(_to_json(record) + "\n" for record in records)
    else:
        out.write("[")
        for number, record in enumerate(records):
            out.write(("," if number else "") + "\n" + _to_json(record))
        out.write("\n]\n")


def write_csv(records: Iterable[Record], out: TextIO, columns: Sequence[str]) -> None:
    if isinstance(out, io.TextIOWrapper):
        out.reconfigure(newline="")  # or Windows would double the csv module's carriage returns
    if not out.isatty():
        out.write("\ufeff")  # Without it Excel reads UTF-8 in the local code page.
    writer = csv.writer(out)
    writer.writerow(map(_cell, columns))
    for record in records:
        flat = dict(record)
        for value in record.values():
            if isinstance(value, Mapping):
                flat.update(value)
        writer.writerow([_cell(flat.get(column)) for column in columns])


def _cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return "'" + value
    return value
