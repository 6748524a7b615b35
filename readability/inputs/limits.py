"""Limits on input, far above real use. docs/inputs.md states them."""

from readability.errors import InputError

MEGABYTE = 1_000_000

DOCUMENT_SIZE = 50 * MEGABYTE
"""One text: a plain file, a table's row, or the prose of any other file."""
FILE_SIZE = 500 * MEGABYTE
"""A file that holds pictures too, and is read whole."""
UNPACKED_SIZE = 200 * MEGABYTE
"""The markup in a zipped document."""
UNPACKED_WORKBOOK_SIZE = 1000 * MEGABYTE
GZIP_RATIO = 500
"""Gzipped tables are streamed, so they may be of any size that is not all repetition."""
TAGS = 5_000_000
"""In one part of a document: its tree takes far more memory than its text."""
NESTING = 1000
MARKDOWN_NESTING = 100
PAGES = 20_000


def too_large(name: str, limit: int, *, unpacked: bool = False) -> InputError:
    return InputError(
        f"{name} {'unpacks to' if unpacked else 'holds'} more than {limit // MEGABYTE:,} MB, "
        "which is the limit. Split it into smaller parts."
    )


def too_deep(name: str, limit: int = NESTING) -> InputError:
    return InputError(
        f"{name} has markup nested more than {limit:,} levels deep, which is the limit. "
        "Copy its text into a plain text file."
    )
