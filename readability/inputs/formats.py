"""Which reader a file needs, from its first bytes and its name."""

from enum import Enum, auto

from readability.errors import InputError
from readability.inputs.source import Source


class Format(Enum):
    TEXT = auto()
    MARKDOWN = auto()
    HTML = auto()
    PDF = auto()
    ZIPPED_DOCUMENT = auto()
    DELIMITED = auto()
    JSON = auto()
    XLSX = auto()


TABLES = (Format.DELIMITED, Format.JSON, Format.XLSX)

_BY_SUFFIX = {
    suffix: form
    for form, suffixes in {
        Format.MARKDOWN: ".md .markdown .mdown .mkd",
        Format.HTML: ".html .htm .xhtml",
        Format.PDF: ".pdf",
        Format.ZIPPED_DOCUMENT: ".docx .docm .dotx .odt .ott .epub",
        Format.DELIMITED: ".csv .tsv .tab",
        Format.JSON: ".jsonl .ndjson .json",
        Format.XLSX: ".xlsx .xlsm",
    }.items()
    for suffix in suffixes.split()
}
TABLE_SUFFIXES = frozenset(suffix for suffix, form in _BY_SUFFIX.items() if form in TABLES)
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")


def identify(source: Source, text_column: str = "text") -> Format:
    head, named = source.head, _BY_SUFFIX.get(source.suffix)
    if problem := _unsupported(head, source.suffix, named):
        raise InputError(f"{source.name} {problem}")
    if not head:
        return Format.TEXT
    if head.startswith(b"%PDF-"):
        return Format.PDF
    if head.startswith(_ZIP):
        is_workbook = named in TABLES or (named is None and b"xl/worksheets/" in head)
        return Format.XLSX if is_workbook else Format.ZIPPED_DOCUMENT
    return named or _by_first_line(head, text_column)


def _unsupported(head: bytes, suffix: str, named: Format | None) -> str | None:
    if head.startswith(_OLD_OFFICE) and named in (Format.ZIPPED_DOCUMENT, Format.XLSX):
        return (
            "is protected by a password, or is in an old Office format. "
            f"Open it, and save a copy as {suffix} without a password."
        )
    if suffix in (".xls", ".xlsb", ".ods", ".numbers"):
        return "is a kind of spreadsheet that cannot be read. Open it, and save it as .xlsx."
    if suffix in (".ppt", ".pptx", ".odp"):
        return "is a presentation. Open it, and save it as PDF."
    if head.startswith(_OLD_OFFICE):
        return "is in an old Office format (.doc). Open it, and save it as .docx."
    if head.startswith(b"{\\rtf"):
        return "is in Rich Text Format (RTF). Open it, and save it as .docx or as plain text."
    if suffix in (".pages", ".gdoc", ".mht", ".mhtml", ".fodt"):
        return "is a kind of document that cannot be read. Open it, and save it as .docx or PDF."
    if head.startswith(_PICTURES):
        return "is a picture, not a text file. If it shows text, run text recognition (OCR) on it."
    return None


def _by_first_line(head: bytes, text_column: str) -> Format:
    """For standard input and names that say nothing, such as a spreadsheet's "Unicode text"."""
    start = head[:4096].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n").lower()
    if start.startswith((b"<!doctype html", b"<html")):
        return Format.HTML
    if start.startswith(b'{"'):
        return Format.JSON
    line = start.partition(b"\n")[0].rstrip().replace(b'"', b"")
    for separator in b"\t", b",", b";":
        names = line.split(separator)
        is_prose = separator != b"\t" and b" " in line
        if len(names) > 1 and text_column.encode() in names and not is_prose:
            return Format.DELIMITED
    return Format.TEXT
