"""The files in a folder that a person put there."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from readability.errors import InputError
from readability.inputs.source import unreadable

_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}


def entries(folder: Path) -> list[Path]:
    """Sorted, without hidden files, lock files, and the parts saved beside a web page."""
    try:
        with os.scandir(folder) as scan:
            names = {entry.name for entry in scan if not _is_hidden(entry)}
    except OSError as error:
        raise unreadable(str(folder), error) from error
    pages = {name.rpartition(".")[0] for name in names if name.endswith((".html", ".htm"))}
    names -= {page + ending for page in pages for ending in ("_files", "-Dateien", "_archivos")}
    return [folder / name for name in sorted(names)]


def walk(folder: Path) -> Iterator[tuple[Path, InputError | None]]:
    """Every file at any depth, and every folder that cannot be listed, with the reason."""
    waiting, seen = [folder], set()
    while waiting:
        path = waiting.pop()
        try:
            mode = path.stat().st_mode
            if stat.S_ISREG(mode):
                yield path, None
            elif stat.S_ISDIR(mode) and path.resolve() not in seen:  # links can form a loop
                seen.add(path.resolve())
                waiting += reversed(entries(path))
        except OSError as error:
            yield path, unreadable(str(path), error)
        except InputError as error:
            yield path, error


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    name = entry.name.lower()
    if name.startswith((".", "~$", "~wrl")) or name.endswith("~") or name in _LITTER:
        return True
    attributes = getattr(entry.stat(), "st_file_attributes", 0) if os.name == "nt" else 0
    return bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)
