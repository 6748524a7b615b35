"""The files in a folder that a person put there."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from readability.errors import InputError
from readability.files import is_our_page
from readability.inputs.source import unreadable

_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}


def entries(folder: Path) -> list[Path]:
    """Sorted, without hidden files, lock files, the parts beside a web page, and our reports."""
    try:
        with os.scandir(folder) as scan:
            names = {entry.name for entry in scan if not _is_hidden(entry)}
    except OSError as error:
        raise unreadable(str(folder), error) from error
    pages = [folder / name for name in names if name.lower().endswith((".html", ".htm"))]
    names -= {page.stem + end for page in pages for end in ("_files", "-Dateien", "_archivos")}
    names -= {page.name for page in pages if page.is_file() and is_our_page(page)}
    return [folder / name for name in sorted(names)]


def walk(folder: Path) -> Iterator[tuple[Path, InputError | None]]:
    """Every file at any depth, and every folder that cannot be listed, with the reason."""
    waiting, seen = [folder], set()
    while waiting:
        path = waiting.pop()
        try:
            status = path.stat()
            if stat.S_ISREG(status.st_mode):
                if not _is_standard_output(status):
                    yield path, None
            elif (
                stat.S_ISDIR(status.st_mode) and path.resolve() not in seen
            ):  # links can form a loop
                seen.add(path.resolve())
                waiting += reversed(entries(path))
        except OSError as error:
            yield path, unreadable(str(path), error)
        except InputError as error:
            yield path, error


def _is_standard_output(status: os.stat_result) -> bool:
    """`score . > grades.csv` would read its own results while it writes them."""
    with suppress(OSError, ValueError, AttributeError):  # The output may be no file at all.
        # Some drives give every file the number 0.
        return bool(status.st_ino) and os.path.samestat(status, os.fstat(sys.stdout.fileno()))
    return False


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    name = entry.name.lower()
    if name.startswith((".", "~$", "~wrl")) or name.endswith("~") or name in _LITTER:
        return True
    attributes = getattr(entry.stat(), "st_file_attributes", 0) if os.name == "nt" else 0
    return bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)
