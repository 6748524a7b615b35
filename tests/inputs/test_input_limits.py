"""Each file is read by a process whose memory and CPU time are capped."""

import gzip
import os
import subprocess
import sys

import pytest
from input_files import docx, error_of, pdf, write, xlsx, zipped

from readability.inputs import limits

CAPPED = """
import resource, sys
from readability.inputs import read_documents
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for found in read_documents(sys.argv[1:]):
    print(getattr(found, "error", None) or f"read {len(found.text)}")
"""
MILLION = 1_000_000
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
LAUGHS = f'<!DOCTYPE d [<!ENTITY e0 "ha">{LAUGHS}]><document><t>&e12;</t></document>'


def repeated(path, start, piece, millions):
    return write(path, gzip.compress(start) + gzip.compress(piece * MILLION) * millions)


def sparse(path, size):
    os.truncate(write(path, "Hi."), size)
    return path


def far_cell(path):
    from openpyxl import load_workbook

    book = load_workbook(xlsx(path, a=[["text"], ["Hi."]]))
    book.active["XFD1048576"] = 1
    book.save(path)
    return path


CASES = {
    "large.txt": (lambda path: sparse(path, 51 * MILLION), "more than 50 MB"),
    "bomb.jsonl.gz": (lambda path: repeated(path, b"{", b" ", 5000), "which is the limit"),
    "bomb.docx": (lambda path: docx(path, " " * 201 * MILLION), "unpacks to more than 200 MB"),
    "tags.docx": (lambda path: docx(path, "<a/>" * 6 * MILLION), "5,000,000 tags"),
    "deep.docx": (lambda path: docx(path, "<a>" * 1500 + "</a>" * 1500), "1,000 levels"),
    "deeper.docx": (lambda path: docx(path, "<a>" * MILLION), "1,000 levels"),
    "laughs.docx": (lambda path: zipped(path, {"word/document.xml": LAUGHS}), "damaged"),
    "deep.html": (lambda path: write(path, "<div>" * MILLION + "Hi."), "1,000 levels"),
    "deep.md": (lambda path: write(path, ">" * 5000 + " Hi."), "100 levels"),
    "deep.jsonl": (lambda path: write(path, '{"a":' * MILLION), "nested too deeply"),
    "nested.html": (lambda path: write(path, "<div>" * 900 + "Hi."), "read 3"),
    "named.html": (lambda path: write(path, "<div class=nav>" * 900 + "<p>a" * 100_000), "read"),
    "line.txt": (lambda path: write(path, "é" * 5 * MILLION), "read 5000000"),
    "line.csv": (lambda path: write(path, "id,text\n1," + "." * 10 * MILLION), "read 10000000"),
    "line.html": (lambda path: write(path, "<p>" + "a" * 11 * MILLION), "read 11000000"),
    "dots.md": (lambda path: write(path, "." * MILLION), "read 1000000"),
    "quotes.csv": (lambda path: write(path, 'id,text\n1,"a"' + ' "' * MILLION), "read 2000003"),
    "far.xlsx": (far_cell, "read 3"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces both caps")
@pytest.mark.parametrize("name", CASES)
def test_under_caps(tmp_path, name):
    build, expected = CASES[name]
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, build(tmp_path / name)],
        capture_output=True,
        text=True,
        check=False,
        env={**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )
    assert expected in done.stdout, done.stdout + done.stderr


def test_limits_too_large_to_reach_in_a_test(tmp_path, monkeypatch):
    pytest.importorskip("reportlab")
    monkeypatch.setattr(limits, "PAGES", 2)
    monkeypatch.setattr(limits, "UNPACKED_WORKBOOK_SIZE", 100)
    assert "more than 2 pages" in error_of(pdf(tmp_path / "a.pdf", [[]] * 3))
    assert "unpacks to" in error_of(xlsx(tmp_path / "a.xlsx", a=[["text"]]))
    monkeypatch.setattr(limits, "FILE_SIZE", 100)
    assert "holds more" in error_of(tmp_path / "a.pdf")
