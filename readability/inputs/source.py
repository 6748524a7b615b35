"""The bytes behind an input's name: a file, a gzipped file or standard input."""

import io
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Self

from readability.errors import InputError
from readability.inputs import limits

STANDARD_INPUT = "-"
BLOCK = 1 << 16
_GZIP = b"\x1f\x8b"


class Source:
    """Read once, from start to end, so that pipes work as files do."""

    def __init__(self, path: str, encodings: Sequence[str]) -> None:
        self.name = "Standard input" if path == STANDARD_INPUT else path
        self.suffix = Path(path.lower().removesuffix(".gz")).suffix
        self.encodings = encodings
        self._file = _blocks(path)
        self.head = next(self._file, b"")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def blocks(self) -> Iterator[bytes]:
        return chain([self.head], self._file)

    def read(self, limit: int) -> bytes:
        whole = io.BytesIO()
        for block in self.blocks():
            whole.write(block)
            if whole.tell() > limit:
                raise limits.too_large(self.name, limit)
        return whole.getvalue()


def unreadable(path: str, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return InputError(f"{path} does not exist. Check its name and its folder.")
    if isinstance(error, IsADirectoryError):
        return InputError(f"{path} is a folder. Name a file in it.")
    return InputError(
        f"{path} cannot be read ({error.strerror}). "
        "Check that you may open it, and that no other program has it open."
    )


def _blocks(path: str) -> Generator[bytes, None, None]:
    try:
        with (
            nullcontext(sys.stdin.buffer)
            if path == STANDARD_INPUT
            else Path(path).open("rb") as file
        ):
            head = file.read(BLOCK)
            blocks = chain(
                [head], iter(lambda: file.read(BLOCK), b"") if len(head) == BLOCK else ()
            )
            yield from _gunzip(blocks, path) if head.startswith(_GZIP) else blocks
    except OSError as error:
        raise unreadable(path, error) from error


class _Packed(io.RawIOBase):
    """Blocks as the file that gzip wants, counting what it takes."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._block, self.taken = blocks, io.BytesIO(), 0

    def read(self, size: int = -1) -> bytes:
        data = self._block.read(size)
        if len(data) < size:
            self._block = io.BytesIO(next(self._blocks, b""))
            data += self._block.read(size - len(data))
        self.taken += len(data)
        return data


def _gunzip(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    import gzip
    import zlib

    packed = _Packed(blocks)
    try:
        with gzip.GzipFile(fileobj=packed, mode="rb") as file:
            while block := file.read(BLOCK):
                if file.tell() > max(limits.DOCUMENT_SIZE, limits.GZIP_RATIO * packed.taken):
                    raise InputError(
                        f"{name} unpacks to more than {limits.GZIP_RATIO} times its size, "
                        "which is the limit. If it is sound, unpack it first."
                    )
                yield block
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{name} is damaged or cut short. Copy or download it again.") from error
