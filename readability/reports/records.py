"""Records as JSON, JSON Lines or CSV, written as they arrive."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, TextIO

from readability.batches import batches

Record = Mapping[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")
_to_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


@dataclass(frozen=True)
class RecordFormat:
    """Rendering is apart from writing, so that other processes can do it."""

    name: str
    columns: Sequence[str]
    """They head a CSV table, in which a nested record's keys are columns like the rest."""

    def render(self, records: Iterable[Record]) -> str:
        if self.name == "csv":
            return _csv_lines(map(_flat(record).get, self.columns) for record in records)
        return (",\n" if self.name == "json" else "\n").join(map(_to_json, records))

    def write(self, rendered: Iterable[str], out: TextIO) -> None:
        """Whole lines only, so that a progress bar can stand below them."""
        parts = filter(None, rendered)
        if self.name == "csv":
            if isinstance(out, io.TextIOWrapper):
                out.reconfigure(newline="")  # or Windows would double the carriage returns
            if not out.isatty():
                out.write("\ufeff")  # Without it Excel reads UTF-8 in the local code page.
            out.write(_csv_lines([self.columns]))
            out.writelines(parts)
        elif self.name == "jsonl":
            out.writelines(part + "\n" for part in parts)
        else:
            out.write("[\n")
            for part, following in pairwise(chain(parts, [""])):
                out.write(part + (",\n" if following else "\n"))
            out.write("]\n")


def write_records(
    records: Iterable[Record], format: str, out: TextIO, columns: Sequence[str]
) -> None:
    form = RecordFormat(format, columns)
    form.write(map(form.render, batches(records, lambda _: len(columns))), out)


def write_csv(records: Iterable[Record], out: TextIO, columns: Sequence[str]) -> None:
    write_records(records, "csv", out, columns)


def _csv_lines(rows: Iterable[Iterable[Any]]) -> str:
    lines = io.StringIO(newline="")
    csv.writer(lines).writerows(
        [_cell(value) if isinstance(value, str) else value for value in row] for row in rows
    )
    return lines.getvalue()


def _flat(record: Record) -> Record:
    flat = dict(record)
    for value in record.values():
        if isinstance(value, dict):
            flat.update(value)
    return flat


def _cell(text: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text."""
    return "'" + text if text.lstrip(" ").startswith(_FORMULA_STARTS) else text
