"""Who answered what: a row an answer, or a gradebook with a row a reader."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np

from readability.answers.questions.bank import numbered
from readability.answers.questions.skills import is_blank
from readability.arrays import Array, Bools, Ints
from readability.errors import InputError, UsageError
from readability.evaluation.splits import is_test
from readability.inputs import Row, column_key, parse_number, read_table
from readability.inputs.items import Item, item_key
from readability.inputs.rows import missing_column
from readability.models.provenance import fingerprints

_MARKS = {
    **dict.fromkeys(("true", "right", "correct", "yes", "y", "✓", "✔"), True),
    **dict.fromkeys(("false", "wrong", "incorrect", "no", "n", "✗", "✘"), False),
}


@dataclass(frozen=True)
class Outcomes:
    """Arrays with a value an answer."""

    items: list[Item]
    """Those that somebody answered."""
    item: Ints
    reader: Array
    """A fingerprint of the reader's name."""
    right: Bools
    rows: list[Row]
    tested: Bools
    """Whether the row's split is test."""
    unused_columns: list[str]
    """A gradebook's columns of marks that are no item."""

    def __len__(self) -> int:
        return len(self.right)


def reader_keys(rows: Sequence[Row], column: str) -> Array:
    names = [row.as_text(column) for row in rows]
    keys = {name: item_key(name) for name in set(names)}
    for row, name in zip(rows, names, strict=True):
        if not keys[name]:
            raise InputError(f"{row.place}: the {column!r} cell is empty. Name the reader.")
    return fingerprints(keys[name] for name in dict.fromkeys(names))[numbered(names)]


def read_outcomes(
    path: str | PathLike[str],
    items: Mapping[str, Item],
    skills: Sequence[str] = (),
    *,
    reader_column: str = "reader",
    item_column: str = "item",
    label_column: str = "label",
    encodings: Sequence[str] = (),
) -> Outcomes:
    """An empty mark is a question that was not asked."""
    table = read_table(path, encodings=encodings, required=[reader_column])
    columns = list(dict.fromkeys(column for row in table for column in row))
    item_column, label_column = column_key(item_column), column_key(label_column)
    unused: list[str] = []
    if item_column in columns or label_column in columns:
        marked, needed = [label_column], [item_column, label_column, *skills]
        cells = [(row, row.as_text(item_column), label_column) for row in table]
    else:
        marked, needed = [column for column in columns if item_key(column) in items], [*skills]
        if not marked:
            raise InputError(
                f"{path} has neither the columns {item_column!r} and {label_column!r}, nor a "
                f"column named after an item, such as {next(iter(items.values())).name!r}. "
                "Give it one or the other."
            )
        cells = [(row, column, column) for row in table for column in marked]
        used = {*marked, *skills, column_key(reader_column)}
        unused = [name for name in columns if name not in used and _has_marks(table, name)]
    for column in needed:
        if column not in columns:
            raise missing_column(str(path), column, columns)
    for skill in {*marked, item_column, column_key(reader_column)}.intersection(skills):
        raise UsageError(f"{skill!r} is part of the answers. Take it out of --skills.")

    cells = [cell for cell in cells if not is_blank(cell[0].as_text(cell[2]))]
    if not cells:
        raise InputError(f"{path} has no marks. Write 1 for a right answer and 0 for a wrong one.")
    keys = {name: item_key(name) for name in dict.fromkeys(name for _, name, _ in cells)}
    for row, name, _ in cells:
        if not keys[name]:
            raise InputError(f"{row.place}: the {item_column!r} cell is empty. Name the item.")
        if keys[name] not in items:
            raise InputError(
                f"{row.place}: the item {name[:40]!r} is not in --items. Add it, or mend its name."
            )
    rows = [row for row, _, _ in cells]
    answered = set(keys.values())
    places = {key: at for at, key in enumerate(key for key in items if key in answered)}
    return Outcomes(
        items=[items[key] for key in places],
        item=np.array([places[keys[name]] for _, name, _ in cells]),
        reader=reader_keys(rows, reader_column),
        right=np.array([_is_right(row, column) for row, _, column in cells]),
        rows=rows,
        tested=is_test([row.get("split") for row in rows]),
        unused_columns=unused,
    )


def _mark(cell: object) -> bool | None:
    text = str(cell).strip().lower()
    number = parse_number(text)
    return bool(number) if number in (0, 1) else _MARKS.get(text)


def _has_marks(table: Sequence[Row], column: str) -> bool:
    cells = {str(row.get(column)) for row in table}
    marks = {_mark(cell) for cell in cells if not is_blank(cell)}
    return bool(marks) and None not in marks


def _is_right(row: Row, column: str) -> bool:
    mark = _mark(row[column])
    if mark is None:
        raise InputError(
            f"{row.place}: {column!r} is {row.as_text(column)[:40]!r}. Write 1 for a right "
            "answer, 0 for a wrong one, and nothing if the question was not asked."
        )
    return mark
