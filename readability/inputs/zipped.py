"""DOCX, ODT and EPUB, told apart by what they hold."""

import re

from readability.errors import InputError
from readability.inputs.archive import Archive, damage_reported
from readability.inputs.docx import read_docx
from readability.inputs.epub import CONTAINER, read_epub
from readability.inputs.odt import read_odt
from readability.inputs.source import Source

_WORD_BODY = re.compile(r"word/document\d*\.xml")


def read_zipped(source: Source) -> list[str]:
    archive = Archive(source)
    with damage_reported(source.name):
        if body := next(filter(_WORD_BODY.fullmatch, archive.sizes), None):
            return read_docx(archive, body)
        if CONTAINER in archive:
            return read_epub(archive)
        if "mimetype" in archive and b"opendocument.text" in archive.read("mimetype"):
            return read_odt(archive)
    raise InputError(
        f"{source.name} is a zip archive, but not a DOCX, ODT or EPUB document. "
        "Unpack it, and give the folder."
    )
