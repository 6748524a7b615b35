"""Builders of the files that the readers are tested on. The fixtures' texts are model-written."""

import zipfile
from pathlib import Path

from readability.inputs import Document, Failure, read_documents

FIXTURES = Path(__file__).parent / "fixtures"
RIVER = (FIXTURES / "river.txt").read_text(encoding="utf-8").strip()
WINDOWS = ("cp1252", "cp874")
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(*paths, **options):
    return list(read_documents(map(str, paths), **{"encodings": WINDOWS, **options}))


def text_of(path):
    (document,) = read(path)
    assert isinstance(document, Document), document
    return document.text


def error_of(path):
    failure = read(path)[-1]
    assert isinstance(failure, Failure), failure
    assert path.name in failure.error
    return failure.error


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def docx(path, body, styles=""):
    parts = {
        "word/document.xml": f"<w:document {W}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {W}>{styles}</w:styles>",
    }
    return zipped(path, parts)


def xlsx(path, **sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def pdf(path, pages, **options):
    """Each page is a list of (x, y, text), with a font and a size after them if need be."""
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(path), pagesize=(612, 792), **options)
    for page in pages:
        for x, y, text, *font in page:
            canvas.setFont(*font or ("Times-Roman", 12))
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return path
