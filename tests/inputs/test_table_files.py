import csv
import gzip
import io
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from input_files import WINDOWS, error_of, read, write, xlsx

from readability.errors import InputError
from readability.inputs import (
    Columns,
    Document,
    Failure,
    parse_number,
    read_corpus,
    read_documents,
    read_table,
)

TEXTS = [("1", "Café, tea; or water?"), ("2", '"No," she said.')]
CLEAN = 'id,text\n1,"Café, tea; or water?"\n2,"""No,"" she said."\n'
SEMICOLONS = ' ID ;Text;\r\n1;"Café, tea; or water?";\r\n;;\r\n2;"""No,"" she said.";\r\n'
RAW_TABS = 'id\ttext\n1\tCafé, tea; or water?\n2\t"No," she said.\n'
LINES = "".join(json.dumps({"ID": key, "Text": text}) + "\n\n" for key, text in TEXTS)
SAVED = {
    "clean.csv": CLEAN,
    "mac.csv": CLEAN.replace("\n", "\r"),
    "titled.csv": "Class 4, spring\n\nText\n" + CLEAN,
    "joined.csv": CLEAN.replace("\n2", "\nid,text\n2"),
    "excel.CSV": ("sep=;\r\n" + SEMICOLONS).encode("cp1252"),
    "bom.csv": SEMICOLONS.encode("utf-8-sig"),
    "raw.tsv": RAW_TABS,
    "unicode.txt": RAW_TABS.encode("utf-16"),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "lines.jsonl": LINES,
    "lines.jsonl.gz": gzip.compress(LINES.encode()),
    "list.json": json.dumps([{"id": key, "text": text} for key, text in TEXTS], indent=2),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it(tmp_path, name):
    assert [(one.id, one.text) for one in read(write(tmp_path / name, SAVED[name]))] == TEXTS


def test_workbook_with_a_cover_sheet_and_a_title(tmp_path):
    rows = [["Class 4"], [], [None, "ID", "Text"], [None, 1.0, "One_x000D_\ntwo"], [], [None, 2]]
    found = read(xlsx(tmp_path / "a.xlsx", about=[["Notes"]], texts=rows))
    assert [(one.id, one.text, one.fields.number) for one in found] == [
        ("1", "One\r\ntwo", 4),
        ("2", "", 6),
    ]


def test_two_sheets_of_texts_are_not_chosen_between(tmp_path):
    rows = [["text"], ["Hi."]]
    assert "'a', 'b'" in error_of(xlsx(tmp_path / "a.xlsx", a=rows, b=rows))


def test_commas_in_a_table_of_one_column_are_text(tmp_path):
    path = write(tmp_path / "a.csv", 'text\nYes, it is.\n"No, it is not."\n')
    assert [(one.id, one.text) for one in read(path)] == [
        (f"{path}:2", "Yes, it is."),
        (f"{path}:3", "No, it is not."),
    ]


def test_unquoted_tsv_whose_quotation_spans_rows(tmp_path):
    path = write(tmp_path / "a.tsv", 'id\ttext\n1\t"Go on.\n2\tStop," he said.\n3\tEnd.\n')
    assert [one.text for one in read(path)] == ['"Go on.', 'Stop," he said.', "End."]


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.csv", "id,text\n1,One\n2,Two, too\n3,Three\n", "row 3"),
        ("a.jsonl", '{"text": "One"}\n{"text": \n{"text": "Three"}', "line 2"),
        ("a.jsonl", '{"text": "One"}\n{"body": "Two"}\n{"text": "Three"}', "line 2"),
        ("a.jsonl", '{"text": "One"}\n{"text": ["Two"]}\n{"text": "Three"}', "line 2"),
    ],
)
def test_a_bad_row_does_not_stop_the_rest(tmp_path, name, content, place):
    first, bad, last = read(write(tmp_path / name, content))
    assert (first.text, last.text) == ("One", "Three")
    assert f"{name}, {place}" in bad.error


def test_an_unclosed_quote_does_not_swallow_rows_silently(tmp_path):
    assert "row 2" in error_of(write(tmp_path / "a.csv", 'id,text\n1,"One\n2,Two\n'))


def test_missing_and_doubled_columns(tmp_path):
    assert "no column 'text' (it has 'id', 'body')" in error_of(
        write(tmp_path / "a.csv", "id,body\n1,x")
    )
    assert "two columns" in error_of(write(tmp_path / "b.csv", "text,Text\n1,x"))
    assert read(tmp_path / "a.csv", text_column="Body")[0].text == "x"
    assert "'key'" in read(tmp_path / "a.csv", text_column="body", id_column="key")[0].error


def test_json_ids_keep_their_type_and_half_an_emoji_is_mended(tmp_path):
    lines = '{"id": 0, "text": null}\n{"id": "0", "text": "\\ud83d\\ude00 \\ud83d"}'
    found = pickle.loads(pickle.dumps(read(write(tmp_path / "a.jsonl", lines))))
    assert [(one.id, one.text) for one in found] == [(0, ""), ("0", "😀 ?")]


def test_rows_come_before_the_file_is_read_to_its_end(tmp_path):
    rows = "".join(f"{number},Row {number}.\n" for number in range(50_000))
    path = write(tmp_path / "a.csv.gz", gzip.compress(f"id,text\n{rows}".encode())[:-100])
    found = read_documents([path])
    assert next(found).text == "Row 0."
    assert isinstance(list(found)[-1], Failure)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp874"])
def test_huge_cells_and_a_late_first_accent(tmp_path, encoding):
    texts = ["word " * 100_000, "ฉันมีแมวหนึ่งตัว " * 50_000]
    path = write(tmp_path / "a.csv", "id,text\n1,{}\n2,{}\n".format(*texts).encode(encoding))
    assert [one.text for one in read(path)] == texts


@given(
    st.lists(st.text('aé ,;\t"\n', max_size=12).map("x{}".format), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
)
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, texts, separator):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    path = write(tmp_path_factory.getbasetemp() / "any.csv", saved.getvalue())
    assert [one.text for one in read(path)] == texts


@given(
    st.lists(st.sampled_from([*'a1 ,;\t"\r\n{}[]:\0\ufeff', "text", '"text"', "id"])).map("".join),
    st.sampled_from(["csv", "jsonl", "txt", "md", "html"]),
)
def test_no_text_raises(tmp_path_factory, content, suffix):
    found = read(write(tmp_path_factory.getbasetemp() / f"any.{suffix}", content))
    assert found
    assert all(isinstance(one, Document | Failure) for one in found)


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *[("12,5", 12.5), (" 1.234,5", 1234.5), ("1,234.5", 1234.5), ("1 234 567", 1234567)],
        *[("−0,250", -0.25), ("85 %", 0.85), ("1e-3", 0.001), ("๑๒", 12), (True, 1)],
        *[("inf", None), ("1_0", None), ("1,2,3", None), ("A1", None)],
    ],
)
def test_numbers(cell, number):
    assert parse_number(cell) == number


def test_cells_as_numbers(tmp_path):
    content = 'Reader,Skill\na,"0,5"\nb,\nc,NA\nd,"1,234"\ne,high\n'
    *good, ambiguous, bad = read_table(write(tmp_path / "a.csv", content), required=["reader"])
    assert [row.as_number("Skill") for row in good] == [0.5, None, None]
    with pytest.raises(InputError, match=r"row 5.*1234 or 1\.234"):
        ambiguous.as_number("skill")
    with pytest.raises(InputError, match=r"row 6.*'high'"):
        bad.as_number("skill")
    assert read_table(write(tmp_path / "b.csv", "a;b\n1,234;2"))[0].as_number("a") == 1.234


def test_the_same_corpus_from_csv_and_xlsx(tmp_path):
    rows = [
        ["text", "label", "split", "group"],
        ["a", 3, "Train", 1],
        ["b", " Easy ", "TEST", ""],
        ["c", "easy", "test ", ""],
        ["d", 2.5, "", 1],
    ]
    saved = "\n".join(",".join(map(str, row)) for row in rows)
    for path in write(tmp_path / "c.csv", saved), xlsx(tmp_path / "c.xlsx", sheet=rows):
        corpus = read_corpus(path)
        assert (corpus.name, corpus.texts, corpus.items) == ("c", ["a", "b", "c", "d"], None)
        assert corpus.labels == ["3", "Easy", "Easy", "2.5"]
        assert corpus.splits == ["train", "test", "test", ""]
        assert [corpus.groups.index(group) for group in corpus.groups] == [0, 1, 2, 0]


def test_json_labels_keep_their_type(tmp_path):
    lines = "\n".join(json.dumps({"text": "a", "label": label}) for label in (0, 1.5, "b", 0.0))
    assert repr(read_corpus(write(tmp_path / "c.jsonl", lines)).labels) == "[0, 1.5, 'b', 0]"


def test_corpus_faults_are_named(tmp_path):
    path = write(tmp_path / "c.csv", 'text,label\n"a\nb",x\nb,\n')
    with pytest.raises(InputError, match=r"c\.csv, row 3: the 'label' cell is empty"):
        read_corpus(path)
    assert read_corpus(path, labels_required=False).labels == ["x", None]
    with pytest.raises(InputError, match="no column 'book'"):
        read_corpus(path, columns=Columns(group="Book"), labels_required=False)


def test_a_folder_as_a_corpus(tmp_path):
    write(tmp_path / "easy/a.txt", "Café.".encode("cp1252"))
    write(tmp_path / "hard/deep/b.html", "<p>Two.</p>")
    write(tmp_path / "README.md", "About.")
    corpus = read_corpus(tmp_path, encodings=WINDOWS)
    assert (corpus.texts, corpus.labels) == (["Café.", "Two."], ["easy", "hard"])
    write(tmp_path / "loose.txt", "Three.")
    with pytest.raises(InputError, match=r"loose\.txt has no label"):
        read_corpus(tmp_path, encodings=WINDOWS)
