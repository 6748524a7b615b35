"""The documents in the inputs that a user names."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from readability.errors import InputError
from readability.inputs.decoding import read_text
from readability.inputs.folders import walk
from readability.inputs.formats import TABLES, Format, identify
from readability.inputs.rows import BadRow, Row, column_key
from readability.inputs.source import STANDARD_INPUT, Source
from readability.inputs.tables import stream_rows


@dataclass(frozen=True, slots=True)
class Document:
    id: str | int
    text: str
    fields: Mapping[str, Any] = field(default_factory=dict)
    """A table row's cells, by column name in lower case."""


@dataclass(frozen=True, slots=True)
class Failure:
    """An input that could not be used. The others go on."""

    id: str | int
    error: str


def read_documents(
    inputs: Iterable[str | os.PathLike[str]],
    *,
    encodings: Sequence[str] = (),
    text_column: str = "text",
    id_column: str = "id",
) -> Iterator[Document | Failure]:
    """Lazily, in order. `encodings` are those to consider besides Unicode."""
    for given in inputs:
        name = os.fspath(given)
        if name == STANDARD_INPUT or not os.path.isdir(name):  # noqa: PTH112 (it never raises)
            yield from _read_file(name, encodings, text_column, id_column)
            continue
        is_empty = True
        for path, error in walk(Path(name)):
            is_empty = False
            if error:
                yield Failure(str(path), str(error))
            else:
                yield from _read_file(str(path), encodings, text_column, id_column)
        if is_empty:
            yield Failure(name, f"{name} is a folder with no files. Put the texts in it.")


def row_id(row: Row, id_column: str, path: str) -> str | int:
    own: str | int | None = row.as_key(id_column)
    return f"{path}:{row.number}" if own is None else own


def _read_file(
    path: str, encodings: Sequence[str], text_column: str, id_column: str
) -> Iterator[Document | Failure]:
    try:
        with Source(path, encodings) as source:
            form = identify(source, column_key(text_column))
            if form not in TABLES:
                yield Document(path, _prose(source, form))
                return
            required = [text_column] if column_key(id_column) == "id" else [text_column, id_column]
            for row in stream_rows(source, form, required):
                yield _document(row, path, text_column, id_column)
    except InputError as error:
        yield Failure(path, str(error))


def _document(row: Row | BadRow, path: str, text_column: str, id_column: str) -> Document | Failure:
    name: str | int = f"{path}:{row.number}"
    if isinstance(row, BadRow):
        return Failure(name, row.error)
    try:
        name = row_id(row, id_column, path)
        return Document(name, row.as_text(text_column), row)
    except InputError as error:
        return Failure(name, str(error))


def _prose(source: Source, form: Format) -> str:
    if form is not Format.TEXT:
        raise InputError(f"{source.name} cannot be read. Save it as plain text (UTF-8).")
    return read_text(source)
