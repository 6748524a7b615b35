"""Writing a file so that a failure leaves the old one as it was; unpacking within bounds."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from readability.errors import InputError

if TYPE_CHECKING:
    from zipfile import ZipFile

_STORED_OR_DEFLATED = (0, 8)
_OUR_MARK = b'<meta name="generator" content="readability-engine">'


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A link is written through, and a file that is replaced keeps its permissions."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}.part"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path} is a folder or a device. Give the name of a file.")
        try:
            with draft.open("xb") as file:
                with suppress(OSError):  # There may be no old file, and not every disk has modes.
                    draft.chmod(target.stat().st_mode | stat.S_IWUSR)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{path} could not be written ({error.strerror}). "
            "Check that its folder exists and has room, and that no other program has it open."
        ) from error


def is_our_page(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _OUR_MARK in file.read(1024)
    except OSError:
        return False


def check_packing(archive: "ZipFile") -> None:
    """zipfile unpacks bzip2 and LZMA without bound, whatever size a member claims to have."""
    if any(member.compress_type not in _STORED_OR_DEFLATED for member in archive.infolist()):
        raise ValueError("a member is packed by an unusual method")


def read_member(archive: "ZipFile", name: str) -> bytes:
    """`ZipFile.read` would unpack a gigabyte before it cut that to the stated size."""
    with archive.open(name) as file:
        return file.read(archive.getinfo(name).file_size)
