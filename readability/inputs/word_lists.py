"""A user's list of words."""

import os
import re
from collections.abc import Sequence

from readability.errors import InputError
from readability.inputs.decoding import read_text
from readability.inputs.formats import Format, identify
from readability.inputs.source import Source


def read_word_list(path: str | os.PathLike[str], encodings: Sequence[str] = ()) -> list[str]:
    """A word a line, each once. Comments (#) and further columns, such as counts, are left out."""
    with Source(os.fspath(path), encodings) as source:
        is_text = identify(source) in (Format.TEXT, Format.DELIMITED, Format.MARKDOWN)
        lines = read_text(source).splitlines() if is_text else []
    cells = (cell.strip().strip('"') for line in lines for cell in _cells(line))
    words = [cell for cell in cells if any(map(str.isalpha, cell))]
    if not words:
        raise InputError(f"{source.name} is not a list of words. Save it as text, a word a line.")
    return list(dict.fromkeys(words))


def _cells(line: str) -> list[str]:
    return re.split("[,;]", line.partition("#")[0].strip().partition("\t")[0])
