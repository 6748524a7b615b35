"""What the zipped formats share: limits, and plain words for a damaged file."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from readability.errors import InputError
from readability.files import check_packing, read_member
from readability.inputs import limits
from readability.inputs.source import Source


class Archive:
    """zipfile never gives more than a part's stated size, so the limits can trust that size."""

    def __init__(self, source: Source) -> None:
        self.name = source.name
        self.file = io.BytesIO(source.read(limits.FILE_SIZE))
        with damage_reported(self.name):
            self._zip = zipfile.ZipFile(self.file)
            check_packing(self._zip)
        self.sizes = {part.filename: part.file_size for part in self._zip.infolist()}
        self._unpacked = 0

    def __contains__(self, part: str) -> bool:
        return part in self.sizes

    def read(self, part: str) -> bytes:
        self._unpacked += self.sizes[part]
        if self._unpacked > limits.UNPACKED_SIZE:
            raise limits.too_large(self.name, limits.UNPACKED_SIZE, unpacked=True)
        return read_member(self._zip, part)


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
