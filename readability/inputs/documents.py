"""The documents in the inputs that a user names."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from readability.errors import InputError
from readability.inputs import limits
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
    """Each reader, and the library behind it, is imported when a file needs it."""
    if form is Format.TEXT:
        return read_text(source)
    if form is Format.MARKDOWN:
        from readability.inputs.markdown import read_markdown

        paragraphs = read_markdown(read_text(source), source.name)
    elif form is Format.HTML:
        from readability.inputs.web_page import read_page

        paragraphs = read_page(read_text(source, is_markup=True), source.name)
    elif form is Format.PDF:
        from readability.inputs.pdf import read_pdf

        paragraphs = read_pdf(source)
    else:
        from readability.inputs.zipped import read_zipped

        paragraphs = read_zipped(source)
    if sum(map(len, paragraphs)) > limits.DOCUMENT_SIZE:
        raise limits.too_large(source.name, limits.DOCUMENT_SIZE)
    return "\n\n".join(paragraphs)
