"""Bytes into text."""

import codecs
import io
import math
import re
from collections.abc import Iterator, Sequence

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from readability.errors import InputError
from readability.inputs import limits
from readability.inputs.source import Source

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")
_HEAD = 4096
_SUPERSETS = {"ascii": "cp1252", "latin_1": "cp1252", "tis_620": "cp874", "iso8859_11": "cp874"}


def read_text(source: Source, *, is_markup: bool = False) -> str:
    data = source.read(limits.UNPACKED_SIZE if is_markup else limits.DOCUMENT_SIZE)
    return decode(
        data, source.name, _declared(data) or source.encodings if is_markup else source.encodings
    )


def decode(data: bytes, name: str, encodings: Sequence[str]) -> str:
    return data.decode(_encoding(data, name, encodings)).removeprefix("\ufeff").replace("\0", "")


def _declared(markup: bytes) -> list[str]:
    """The legacy encoding that a page names, as browsers understand that name."""
    named = any_specified_encoding(markup)
    return [_SUPERSETS.get(named, named)] if named and not named.startswith("utf") else []


def read_lines(source: Source) -> Iterator[str]:
    """Lazily, with their line ends as they are."""
    unfinished: list[str] = []
    size = 0
    for text in _read_pieces(source):
        unfinished.append(text.replace("\0", ""))
        size += len(text)
        if size > limits.DOCUMENT_SIZE:
            raise limits.too_large(f"A line of {source.name}", limits.DOCUMENT_SIZE)
        if "\n" in text or "\r" in text:
            *lines, last = io.StringIO("".join(unfinished), newline="")
            yield from lines
            unfinished, size = [last], len(last)
    yield from io.StringIO("".join(unfinished), newline="")


def _read_pieces(source: Source) -> Iterator[str]:
    blocks = source.blocks()
    for block in blocks:
        if not block.isascii() or _is_binary(block[:_HEAD].decode()):
            break
        yield block.decode()  # the same in every encoding, so it says nothing about which
    else:
        return
    following = next(blocks, b"")
    # The sample must end where a character does.
    whole = re.match(rb"[\x80-\xbf]{0,3}", following)
    sample = block[:256] if block.startswith(_WIDE) else block + (whole[0] if whole else b"")
    decoder = codecs.getincrementaldecoder(_encoding(sample, source.name, source.encodings))()
    try:
        yield decoder.decode(block + following).removeprefix("\ufeff")
        yield from map(decoder.decode, blocks)
        yield decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{source.name} changes its encoding part of the way through, or is cut short. "
            "Save it again as UTF-8."
        ) from error


def _encoding(data: bytes, name: str, encodings: Sequence[str]) -> str:
    # The library samples what it is given, and would miss a few telling lines in a long file.
    accented = (line for line in io.BytesIO(data) if not line.isascii())
    telling = data if data.startswith(_WIDE) else b"".join(accented)
    # No threshold: it would turn away sound text that is heavy with symbols.
    matches = from_bytes(telling, threshold=math.inf, cp_isolation=[*_UNICODE, *encodings])
    # Other bytes are all but never valid Unicode by chance, however tidy another reading looks.
    best = min(matches, key=lambda match: match.encoding not in _UNICODE, default=None)
    if best is None or _is_binary(data[:_HEAD].decode(best.encoding, "replace")):
        raise InputError(
            f"{name} is not a text file, or its encoding is unknown. Save it as plain text (UTF-8)."
        )
    return best.encoding


def _is_binary(head: str) -> bool:
    """A stray control character is common in exported text, but not one in every line."""
    return len(_CONTROL.findall(head)) > len(head) / 50
