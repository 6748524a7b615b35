from concurrent.futures import ThreadPoolExecutor
from textwrap import wrap

import pytest
from input_files import FIXTURES, RIVER, error_of, pdf, text_of

from readability.analysis import Analyzer
from readability.inputs.pdf_scripts import as_typed

pytest.importorskip("reportlab")

PASSAGE = " ".join(part for part in RIVER.split("\n\n") if len(part) > 30)


def column(lines, x=72, top=700):
    return [(x, top - 15 * at, line) for at, line in enumerate(lines)]


@pytest.mark.parametrize("footer", ["{}", "- {} -", "Page {} of 4"])
def test_sentences_run_on_past_headers_and_page_numbers(tmp_path, footer):
    lines = wrap(PASSAGE, 60, break_on_hyphens=False)
    pages = [
        [
            (72, 750, "Class reader" if page < 3 else "A new chapter"),
            (300, 40, footer.format(page + 1)),
            *column(lines[4 * page : 4 * page + 4]),
        ]
        for page in range(4)
    ]
    text = text_of(pdf(tmp_path / "a.pdf", pages))
    assert text.split() == " ".join(lines[:16]).split()
    assert "\n\n" not in text


def test_a_refrain_on_every_page_is_no_header(tmp_path):
    pages = [[(72, 700, "Who is there?"), (72, 400, f"It is the {who}.")] for who in "ABC"]
    assert text_of(pdf(tmp_path / "a.pdf", pages)).count("Who is there?") == 3


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns(tmp_path, row_by_row):
    lines = wrap(PASSAGE, 42, break_on_hyphens=False)
    page = column(lines[:12]) + column(lines[12:], x=320)
    if row_by_row:
        page.sort(key=lambda line: -line[1])
    assert text_of(pdf(tmp_path / "a.pdf", [page])).split() == PASSAGE.split()


def test_hyphens_at_line_ends_are_left_to_the_lexicon(tmp_path):
    pages = [
        column(["The children all went to-", "gether to see a very well-"]),
        column(["known inn."]),
    ]
    text = text_of(pdf(tmp_path / "a.pdf", pages))
    assert text == "The children all went to-\ngether to see a very well-\nknown inn."
    assert {"together", "well-known"} < set(Analyzer("en").analyze([text]).words(0))


def test_only_prose_is_kept(tmp_path):
    lines = wrap(PASSAGE, 80, break_on_hyphens=False)
    page = [
        (72, 720, "The River", "Times-Bold", 18),
        *column(lines, top=690),
        (72, 480, "print(otters)", "Courier", 11),
        *[(x, y, cell) for y in (450, 435) for x, cell in ((72, "Otter"), (200, "9 kg"))],
        (72, 400, "The Flood . . . . . . . . 12"),
        (72, 90, "1 The meadow belongs to the parish.", "Times-Roman", 9),
    ]
    assert text_of(pdf(tmp_path / "a.pdf", [page])) == f"The River\n\n{PASSAGE}"


def test_thai_marks_and_wrapped_lines():
    typed = (FIXTURES / "rain.txt").read_text(encoding="utf-8")
    expected, found = (
        Analyzer("th").analyze([text]) for text in (typed, text_of(FIXTURES / "rain-chromium.pdf"))
    )
    assert found.words(0) == expected.words(0)
    # A space at which a line was wrapped leaves no trace in the file.
    assert 0 <= expected.sentence_counts[0] - found.sentence_counts[0] <= 1


@pytest.mark.parametrize(
    ("drawn", "typed"),
    [
        ("ท างานที่แม่น้ า", "ทำงานที่แม่น้ำ"),
        ("กำรท ำงำน" * 5, "การทำงาน" * 5),
        ("ทำางาน", "ทำงาน"),
        ("ป\uf702นี้ไม\uf70aมี", "ปีนี้ไม่มี"),
        ("o\ufb03ce", "office"),
    ],
)
def test_shapes_become_the_letters_that_were_typed(drawn, typed):
    assert as_typed(drawn) == typed


def test_scans_and_passwords(tmp_path):
    assert "OCR" in error_of(pdf(tmp_path / "a.pdf", [[(300, 40, "1")], []]))
    assert "password" in error_of(pdf(tmp_path / "b.pdf", [column(["Hi."])], encrypt="secret"))


def test_threads_take_turns():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(text_of, [FIXTURES / "river-chromium.pdf"] * 20))) == 1
