"""The documents in the inputs that a user names."""

import gzip
import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from readability.errors import InputError

STANDARD_INPUT = "-"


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
    inputs: Iterable[str],
    *,
    encodings: Sequence[str] = (),
    text_column: str = "text",
    id_column: str = "id",
) -> Iterator[Document | Failure]:
    """Lazily, in order. `encodings` are those to consider besides Unicode."""
    for name in inputs:
        try:
            if name.lower().endswith((".jsonl", ".jsonl.gz")):
                yield from _json_lines(name, text_column.lower(), id_column.lower())
            else:
                data = (
                    sys.stdin.buffer.read() if name == STANDARD_INPUT else Path(name).read_bytes()
                )
                yield Document(name, _decode(data, name, encodings))
        except InputError as error:
            yield Failure(name, str(error))
        except OSError as error:
            yield Failure(name, f"{name} cannot be read ({error.strerror}). Check its name.")


def _decode(data: bytes, name: str, encodings: Sequence[str]) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", *encodings]).best()
    if best is None:
        raise InputError(f"{name} is not a text file. Save it as plain text (UTF-8).")
    return str(best)


def _json_lines(name: str, text_column: str, id_column: str) -> Iterator[Document | Failure]:
    with (gzip.open if name.lower().endswith(".gz") else open)(name, "rb") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                row = {key.lower(): cell for key, cell in json.loads(line).items()}
                yield Document(row.get(id_column, f"{name}:{number}"), row[text_column] + "", row)
            except (ValueError, LookupError, AttributeError, TypeError):
                problem = f"{name}, line {number}: expected a JSON object with a {text_column!r}."
                yield Failure(f"{name}:{number}", problem)
