import gzip
import io
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from input_files import error_of, read, text_of, write

from readability.errors import InputError
from readability.inputs import Document, Failure, read_word_list

WESTERN = ["café", "¿Qué pasó?", "Die Bären fressen süße Äpfel.", "It’s “fine” – for now…"]
THAI = ["สวัสดีครับ", "ฉันมีแมวหนึ่งตัว มันชอบกินปลา", "Plain line.\n" * 3000 + "ฉันมีแมวหนึ่งตัว\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "legacy"])
@pytest.mark.parametrize("text", WESTERN + THAI, ids=range(7))
def test_encodings_that_windows_saves(tmp_path, text, encoding):
    if encoding == "legacy":
        encoding = "cp874" if text in THAI else "cp1252"
    assert text_of(write(tmp_path / "a.txt", text.encode(encoding))) == text


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")))
def test_valid_utf8_is_never_taken_for_anything_else(tmp_path_factory, text):
    path = write(tmp_path_factory.getbasetemp() / "any.txt", f"A {text}")
    assert text_of(path) == f"A {text}"


def test_an_empty_file_is_an_empty_document(tmp_path):
    assert text_of(write(tmp_path / "a.txt", "")) == ""


def test_a_stray_nul_does_not_make_a_file_binary(tmp_path):
    assert text_of(write(tmp_path / "a.txt", "The cat sat. " * 9 + "\0")) == "The cat sat. " * 9


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.txt", bytes(range(256)) * 4, "not a text file"),
        ("a.txt", b"\0\1\2\3", "not a text file"),
        ("a.csv", bytes(range(128)), "not a text file"),
        ("a.png", b"\x89PNG\r\n", "OCR"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as .docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1", "password"),
        ("a.doc", rb"{\rtf1 Hello}", "RTF"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", ".xlsx"),
        ("a.docx", b"PK\x03\x04 cut", "damaged"),
        ("a.xlsx", b"PK\x03\x04 cut", "damaged"),
        ("a.pdf", b"%PDF-1.4 cut", "damaged"),
        ("a.jsonl.gz", gzip.compress(b'{"text": "a"}\n' * 99)[:-9], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_what_to_do(tmp_path, name, content, advice):
    assert advice in error_of(write(tmp_path / name, content))


def test_a_folder_is_read_in_order_and_past_bad_files(tmp_path):
    litter = [".hidden", ".git/x.txt", "~$b.docx", "Thumbs.db", "d_files/x.js"]
    for name in ["c.txt", "a/2.txt", "a/1.txt", "d.html", *litter]:
        write(tmp_path / name, name)
    write(tmp_path / "b.docx", b"PK\x03\x04")
    found = read(tmp_path, tmp_path / "missing.txt")
    assert [type(one) for one in found] == [
        Document,
        Document,
        Failure,
        Document,
        Document,
        Failure,
    ]
    assert [one.text for one in found if isinstance(one, Document)] == [
        *("a/1.txt", "a/2.txt", "c.txt", "d.html")
    ]
    assert "does not exist" in found[-1].error


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
def test_a_loop_of_links_ends(tmp_path):
    write(tmp_path / "a.txt", "Hi.")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert len(read(tmp_path)) == 1


def test_an_empty_folder_is_reported(tmp_path):
    assert "no files" in error_of(tmp_path)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (b"Read the text, then rest.", [("-", "Read the text, then rest.")]),
        (b'{"id": 7, "text": "Hi."}\n', [(7, "Hi.")]),
        (gzip.compress(b"id,text\nx,Hi.\n"), [("x", "Hi.")]),
    ],
    ids=["text", "json", "gzipped csv"],
)
def test_standard_input(monkeypatch, given, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
    assert [(one.id, one.text) for one in read("-")] == expected


def test_a_text_file_loads_no_other_reader(tmp_path):
    script = (
        "import sys; from readability.inputs import read_documents;"
        "list(read_documents(sys.argv[1:])); print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, write(tmp_path / "a.txt", "Hi.")]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"lxml", "pypdfium2", "openpyxl", "markdown_it"}.intersection(loaded)


def test_word_list(tmp_path):
    path = write(tmp_path / "w.txt", "# mine\r\nแมวน้ำ\t12\r\n\r\n ปลาทู \r\nแมวน้ำ".encode("cp874"))
    assert read_word_list(path, ["cp874"]) == ["แมวน้ำ", "ปลาทู"]
    with pytest.raises(InputError, match="a word a line"):
        read_word_list(write(tmp_path / "w.txt", "\n"))
