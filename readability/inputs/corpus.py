"""Labelled texts, from a table or from a folder with a subfolder a label."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from readability.errors import InputError
from readability.inputs.documents import Failure, read_documents, row_id
from readability.inputs.folders import entries
from readability.inputs.rows import Origin, Row, column_key, missing_column
from readability.inputs.tables import read_table


@dataclass(frozen=True, slots=True)
class Columns:
    id: str = "id"
    text: str = "text"
    label: str = "label"
    group: str = "group"
    split: str = "split"
    item: str = "item"


@dataclass(frozen=True, slots=True)
class Corpus:
    """Lists of one length. A column that is absent or all empty is None."""

    name: str
    ids: list[str | int]
    texts: list[str]
    labels: list[Any]
    groups: list[str] | None
    """A row with an empty cell is a group of its own."""
    splits: list[str] | None
    """In lower case. An empty cell is ""."""
    items: list[str] | None
    """An empty cell is ""."""
    rows: list[Row]

    def __len__(self) -> int:
        return len(self.texts)


def read_corpus(
    path: str | os.PathLike[str],
    *,
    encodings: Sequence[str] = (),
    columns: Columns = Columns(),
    labels_required: bool = True,
) -> Corpus:
    path = os.fspath(path)
    if os.path.isdir(path):  # noqa: PTH112 (it never raises)
        name = Path(path).resolve().name
        rows = list(_folder_rows(Path(path), encodings, columns, labels_required))
    else:
        name = Path(Path(path).name.removesuffix(".gz")).stem
        required = [columns.text, columns.label] if labels_required else [columns.text]
        rows = read_table(path, encodings=encodings, required=required)
    for role in "id", "label", "group", "split", "item":
        column = column_key(getattr(columns, role))
        if column != role and not any(column in row for row in rows):
            raise missing_column(path, column, rows[0])
    labels = _one_spelling(row.as_key(columns.label) for row in rows)
    if labels_required and None in labels:
        others = labels.count(None) - 1
        raise InputError(
            f"{rows[labels.index(None)].place}: the {columns.label!r} cell is empty"
            + (f" (and {others} more below)" if others else "")
            + ". Give the text a label, or delete its row."
        )
    groups, splits, items = (
        _names(rows, column) for column in (columns.group, columns.split, columns.item)
    )
    return Corpus(
        name=name,
        ids=[row_id(row, columns.id, path) for row in rows],
        texts=[row.as_text(columns.text) for row in rows],
        labels=labels,
        groups=groups and [group or row.place for group, row in zip(groups, rows, strict=True)],
        splits=splits and [split.lower() for split in splits],
        items=items,
        rows=rows,
    )


def _names(rows: list[Row], column: str) -> list[str] | None:
    names = [row.as_text(column).strip() for row in rows]
    return names if any(names) else None


def _one_spelling(labels: Iterable[Any]) -> list[Any]:
    """Each label as it was first spelt."""
    first: dict[object, Any] = {}
    return [
        label if label is None else first.setdefault(_label_key(label), label) for label in labels
    ]


def _label_key(label: object) -> str:
    """The same for Easy, "easy." and EASY, for 3 and "3", and however an accent is stored."""
    spelling = " ".join(unicodedata.normalize("NFKC", str(label)).lower().split())
    return spelling.removesuffix(".0" if isinstance(label, float) else ".")


def _folder_rows(
    folder: Path, encodings: Sequence[str], columns: Columns, labels_required: bool
) -> Iterator[Row]:
    inside = entries(folder)
    if not inside or (labels_required and not any(map(Path.is_dir, inside))):
        raise InputError(
            f"{folder} has no subfolders. Make one for each label, and put its texts in it."
        )
    keys = [column_key(column) for column in (columns.id, columns.text, columns.label)]
    for entry in inside:
        label = entry.name if entry.is_dir() else None
        if label is None and labels_required:
            if entry.stem.lower() in ("readme", "license", "licence"):
                continue
            raise InputError(f"{entry} has no label. Move it into a label's subfolder, or away.")
        for document in read_documents(
            [entry], encodings=encodings, text_column=columns.text, id_column=columns.id
        ):
            if isinstance(document, Failure):
                raise InputError(document.error)
            row = document.fields
            if not isinstance(row, Row):
                row = Row({}, Origin(str(document.id), unit=""), 1)
            row.update(zip(keys, (document.id, document.text, label), strict=True))
            yield row
