"""How many documents there will be, for a progress bar."""

from collections.abc import Iterable
from pathlib import Path

from readability.inputs.folders import walk
from readability.inputs.formats import TABLE_SUFFIXES
from readability.inputs.source import STANDARD_INPUT

_UNCOUNTED = TABLE_SUFFIXES | {".gz"}


def count_documents(inputs: Iterable[str]) -> int | None:
    """None if there is a table or a pipe, whose rows cannot be known without reading them."""
    paths = [Path(name) for name in inputs]
    files = [f for path in paths for f, _ in (walk(path) if path.is_dir() else [(path, None)])]
    if any(file.suffix.lower() in _UNCOUNTED or str(file) == STANDARD_INPUT for file in files):
        return None
    return len(files)
