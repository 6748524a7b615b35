"""JSON Lines, and JSON files that hold a list of objects."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from readability.errors import InputError
from readability.inputs import limits
from readability.inputs.rows import BadRow, Origin, Row, column_key

_DECODER = json.JSONDecoder(strict=False)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_json(lines: Iterator[str], name: str, required: Sequence[str]) -> Iterator[Row | BadRow]:
    origin = Origin(name, "line")
    is_first = True
    for number, line in enumerate(lines, 1):
        line = line.strip().removeprefix("\ufeff")
        if not line:
            continue
        if is_first and (line == "{" or line.startswith("[")):
            yield from _read_whole(chain([line], lines), name, required)
            return
        is_first = False
        try:
            yield _row(_decode(line), origin, number, required)
        except (ValueError, RecursionError) as error:
            yield BadRow(
                number,
                f"{origin.place(number)} is not valid JSON ({_reason(error)}). "
                'Write one object a line, as in {"text": "..."}.',
            )


def _read_whole(lines: Iterable[str], name: str, required: Sequence[str]) -> Iterator[Row | BadRow]:
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        size += len(line)
        if size > limits.DOCUMENT_SIZE:
            raise InputError(f"{name} is too large to read whole. Save it with one object a line.")
    try:
        whole = _decode("".join(kept))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{name} is not valid JSON ({_reason(error)}). Save it with one object a line."
        ) from error
    origin = Origin(name, "record")
    for number, record in enumerate(whole if isinstance(whole, list) else [whole], 1):
        yield _row(record, origin, number, required)


def _decode(text: str) -> object:
    value = _DECODER.decode(text)
    if _SURROGATE.search(text):  # half an emoji, cut by a length limit, could never be written out
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value


def _reason(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return error.msg.removesuffix(" at").removesuffix(" starting").lower()
    return (
        "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
    )


def _row(record: object, origin: Origin, number: int, required: Sequence[str]) -> Row | BadRow:
    if not isinstance(record, dict):
        problem = 'is not a JSON object. Write it as in {"text": "..."}.'
        return BadRow(number, f"{origin.place(number)} {problem}")
    row = Row(zip(map(column_key, record), record.values(), strict=True), origin, number)
    for column in required:
        if column not in row:
            present = ", ".join(repr(key[:30]) for key in list(row)[:12]) or "none"
            return BadRow(
                number,
                f"{row.place} has no column {column!r} (it has {present}). "
                "Add it, or name the one to use.",
            )
    return row
