"""What students were given: for each item its sources, its question and model answers."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from readability.errors import InputError
from readability.inputs.documents import Failure, read_documents
from readability.inputs.folders import entries
from readability.inputs.rows import Row, missing_column
from readability.inputs.tables import read_table

_SOURCES = re.compile(r"sources?[ _]?\(?\d*\)?")
_REFERENCES = re.compile(r"references?[ _]?\(?\d*\)?")
_FILE_NAME = re.compile(r"[^\n]{1,200}\.(?:txt|md|docx|odt|pdf|epub|html?)", re.IGNORECASE)
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Item:
    name: str
    sources: list[str] = field(default_factory=list)
    question: str = ""
    references: list[str] = field(default_factory=list)
    passage: str = ""
    """What the sources are called, where several questions share them."""


@lru_cache(maxsize=4096, typed=True)
def item_key(name: object) -> str:
    """The same for Q1 and q1, and for 1 and the 1.0 that a spreadsheet makes of it."""
    spelling = " ".join(unicodedata.normalize("NFKC", str(name)).casefold().split())
    return re.sub(r"^(\d+)\.0$", r"\1", spelling)


def read_items(path: str | os.PathLike[str], *, encodings: Sequence[str] = ()) -> dict[str, Item]:
    """By `item_key`. The key "" has the item of an answer that names none, if only one can be."""
    path = Path(path)
    if os.path.isdir(path):  # noqa: PTH112 (it never raises)
        return _from_folder(path, encodings)
    rows = read_table(path, encodings=encodings, required=["item"])
    columns = list(dict.fromkeys(column for row in rows for column in row))
    if not {"question", "passage"}.intersection(columns) and not any(
        _SOURCES.fullmatch(column) or _REFERENCES.fullmatch(column) for column in columns
    ):
        raise missing_column(str(path), "sources", columns)
    items: dict[str, Item] = {}
    for row in rows:
        item = _from_row(row, path.parent, encodings)
        key = item_key(item.name)
        items[key] = _merged(items[key], item, row) if key in items else item
    return _with_default(_sharing_passages(items))


def _from_row(row: Row, folder: Path, encodings: Sequence[str]) -> Item:
    name = row.as_text("item").strip()
    if not name:
        raise InputError(f"{row.place}: the 'item' cell is empty. Give the item a name.")
    sources = []
    for cell in _cells(row, _SOURCES):
        names = [part.strip() for part in re.split(r"[\n|;]", cell) if part.strip()]
        if all(map(_FILE_NAME.fullmatch, names)):
            sources += _texts([folder / name for name in names], encodings, f"{row.place}: ")
        else:
            sources.append(cell)
    references = [one for cell in _cells(row, _REFERENCES) for one in _lines(cell)]
    passage = row.as_text("passage").strip()
    if len(passage) > _LONGEST_NAME and not sources:  # The passage itself, and not its name.
        sources = [passage]
    return Item(name, sources, row.as_text("question").strip(), references, passage)


def _cells(row: Row, columns: re.Pattern[str]) -> list[str]:
    """A cell may hold a JSON list."""
    found = []
    for cell in (row[column] for column in row if columns.fullmatch(column)):
        if isinstance(cell, str) and cell.lstrip().startswith(('["', "[]")):
            with suppress(ValueError):
                cell = json.loads(cell)
        found += cell if isinstance(cell, list) else [cell]
    if any(isinstance(one, list | dict) for one in found):
        raise InputError(f"{row.place}: sources and references must be texts, or lists of texts.")
    return [text for one in found if one is not None and (text := str(one).strip())]


def _lines(text: str) -> list[str]:
    return [line.strip() for line in re.split(r"[\n|]", text) if line.strip()]


def _merged(first: Item, more: Item, row: Row) -> Item:
    """A further row of an item adds sources or references."""
    if first.question and more.question and first.question != more.question:
        raise InputError(
            f"{row.place}: the item {more.name!r} already has another question. "
            "Give each question a name of its own."
        )
    return Item(
        first.name,
        list(dict.fromkeys(first.sources + more.sources)),
        first.question or more.question,
        list(dict.fromkeys(first.references + more.references)),
        first.passage or more.passage,
    )


def _sharing_passages(items: dict[str, Item]) -> dict[str, Item]:
    """A passage's sources need to be written out only once."""
    known = {item_key(one.passage): one.sources for one in reversed(items.values()) if one.sources}
    known.pop("", None)
    return {
        key: replace(item, sources=item.sources or known.get(item_key(item.passage), []))
        for key, item in items.items()
    }


def _with_default(items: dict[str, Item]) -> dict[str, Item]:
    return {**items, "": next(iter(items.values()))} if len(items) == 1 else items


def _from_folder(folder: Path, encodings: Sequence[str]) -> dict[str, Item]:
    """A file or a subfolder an item. Files alone are also, together, the default item."""
    inside = entries(folder)
    if not inside:
        raise InputError(f"{folder} is a folder with no files. Put the sources in it.")
    items = {}
    for entry in inside:
        if entry.is_dir():
            items[item_key(entry.name)] = _from_files(entry.name, entries(entry), encodings)
        elif _role(entry) == "source":
            items[item_key(entry.stem)] = _from_files(entry.stem, [entry], encodings)
    if any(map(Path.is_dir, inside)):
        return _with_default(items)
    return {**items, "": _from_files(folder.resolve().name, inside, encodings)}


def _role(file: Path) -> str:
    name = file.stem.lower()
    if name in ("readme", "license", "licence"):
        return "none"
    return "reference" if _REFERENCES.fullmatch(name) else name if name == "question" else "source"


def _from_files(name: str, files: list[Path], encodings: Sequence[str]) -> Item:
    sources, question, references = (
        _texts([file for file in files if _role(file) == role], encodings)
        for role in ("source", "question", "reference")
    )
    return Item(name, sources, "\n".join(question), _lines("\n".join(references)))


def _texts(files: Iterable[Path], encodings: Sequence[str], place: str = "") -> list[str]:
    texts = []
    for document in read_documents(files, encodings=encodings):
        if isinstance(document, Failure):
            raise InputError(place + document.error)
        texts.append(document.text.strip())
    return list(filter(None, texts))
