"""What the zipped formats share: limits, and plain words for a damaged file."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from readability.errors import InputError
from readability.inputs import limits
from readability.inputs.source import Source


def open_archive(source: Source) -> zipfile.ZipFile:
    data = source.read(limits.FILE_SIZE)
    with damage_reported(source.name):
        return zipfile.ZipFile(io.BytesIO(data))


def check_unpacked_size(parts: Iterable[zipfile.ZipInfo], name: str, limit: int) -> None:
    """zipfile never gives more than a part's stated size, so that size can be trusted."""
    if sum(part.file_size for part in parts) > limit:
        raise limits.too_large(name, limit, unpacked=True)


@contextmanager
def damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # the libraries raise errors of every kind on a damaged file
        raise InputError(
            f"{name} is damaged or cut short. "
            "Open it in the program that made it, and save it again."
        ) from error
