import csv
import gzip
import io
import json
import os
import shutil
import string
import subprocess
import sys

import pytest
from conftest import ROOT
from lxml import html

from readability.language import get_pack, installed_packs

TEXTS = ROOT / "examples" / "texts"
VOLCANOES, KITE = TEXTS / "en-volcanoes.txt", TEXTS / "en-kite.txt"


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_version(cli):
    assert cli("--version").stdout.startswith("readability 0.")


def test_the_grade_comes_first_then_reasons_then_formulas(cli):
    out = cli("score", VOLCANOES).stdout
    assert out.startswith("Grade ")
    assert out.index("likely between") < out.index("Sentences average") < out.index("Flesch")


def test_standard_input_and_gzipped_tables_give_the_files_score(cli, tmp_path):
    row = json.dumps({"ID": 7, "Text": VOLCANOES.read_text("utf-8")})
    (tmp_path / "t.jsonl.gz").write_bytes(gzip.compress(row.encode()))
    done = cli(
        "score", VOLCANOES, "-", "t.jsonl.gz", "--format", "json", stdin=VOLCANOES.read_bytes()
    )
    file, piped, table = json.loads(done.stdout)
    assert (piped.pop("id"), table.pop("id"), file.pop("id")) == ("-", 7, str(VOLCANOES))
    assert file == piped == table
    assert list(file) == [
        *("language", "grade", "grade_low", "grade_high", "difficulty", "counts", "formulas")
    ]


def test_bad_inputs_stop_nothing(cli, tmp_path):
    (tmp_path / "empty.txt").touch()
    (tmp_path / "noise.txt").write_bytes(bytes(range(256)) * 20)
    (tmp_path / "fr.txt").write_text("Nous sommes allés à la plage avec nos amis.", "utf-8")
    done = cli("score", "gone.txt", "empty.txt", "noise.txt", "fr.txt", KITE, "--format", "jsonl")
    gone, empty, noise, french, kite = records(done)
    assert done.returncode == 1
    assert "gone.txt does not exist" in gone["error"]
    assert empty["grade"] is None
    assert "no words" in empty["note"]
    assert "noise.txt" in noise["error"]
    assert "French" in french["error"]
    assert kite["grade"] < 2.5
    assert done.stderr.count("\n") == 3


@pytest.mark.parametrize(
    "options", [("--lang", "xx"), ("--target", "40"), ("--strict",), ("--html", "no/such.html")]
)
def test_wrong_usage_exits_with_2(cli, options):
    done = cli("score", KITE, *options)
    assert (done.returncode, done.stdout) == (2, "")


def test_a_folder_is_one_table_sorted_by_grade(cli):
    lines = cli("score", TEXTS, "--target", "2").stdout.splitlines()
    grades = [float(line.split()[0]) for line in lines[1:6]]
    assert grades == sorted(grades)
    assert "en-kite" in lines[1]
    assert "fits" in lines[1]
    assert "too hard" in lines[5]


def test_results_in_a_folder_are_not_among_its_texts(cli, tmp_path):
    (tmp_path / "story.txt").write_text("The cat sat on the mat.")
    assert cli("score", ".", "--html", "report.html").returncode == 0
    with (tmp_path / "grades.jsonl").open("w") as output:
        command = [sys.executable, "-m", "readability", "score", ".", "--format", "jsonl"]
        subprocess.run(command, cwd=tmp_path, stdout=output, check=True)
    assert json.loads((tmp_path / "grades.jsonl").read_text())["id"] == "story.txt"


def test_a_miss_fails_only_when_strict(cli):
    assert cli("score", VOLCANOES, "--target", "2").returncode == 0
    assert cli("score", VOLCANOES, "--target", "2", "--strict").returncode == 1
    assert cli("score", VOLCANOES, "--target", "8. Klasse", "--strict").returncode == 0


def test_csv_is_safe_in_a_spreadsheet(cli, tmp_path):
    rows = [{"id": "=1+1", "text": "The cat sat on the mat."}, {"id": "ช้าง", "text": ""}]
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, rows)))
    out = cli("score", "t.jsonl", "--format", "csv").stdout
    assert out.startswith("\ufeff")
    first, second = csv.DictReader(io.StringIO(out[1:]))
    assert (first["id"], first["words"], first["flesch_kincaid_grade"]) == ("'=1+1", "6", "-1.45")
    assert (second["id"], second["grade"]) == ("ช้าง", "")


def test_escape_codes_in_a_text_never_reach_the_terminal(cli, tmp_path):
    text = VOLCANOES.read_text("utf-8").replace("viscous", "viscous\x1b[2J")
    (tmp_path / "t.jsonl").write_text(json.dumps({"id": "\x1b]0;x\x07", "text": text}))
    out = cli("score", "t.jsonl").stdout
    assert "viscous" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("env", "options", "expected"),
    [
        ({"LANGUAGE": "de_AT.UTF-8"}, (), "4. Klasse"),
        ({"LANGUAGE": "fr:es"}, (), "4.º de primaria"),
        ({"LANGUAGE": "de"}, ("--ui-lang", "th"), "ป.4"),
        ({"LANGUAGE": "fr"}, (), "grade 4"),
    ],
)
def test_the_answer_is_in_the_teachers_language(cli, env, options, expected):
    assert expected in cli("score", KITE, "--target", "4", *options, env=env).stdout


@pytest.mark.parametrize("code", ["es", "de", "th"])
def test_translations_have_every_message_and_placeholder(code):
    def placeholders(pack):
        texts = pack.lexicon.toml("messages.toml")
        assert pack.code == "en" or texts["languages"].keys() == {"de", "en", "es", "th"}
        del texts["languages"]
        return {k: {f[1] for f in string.Formatter().parse(v)} - {None} for k, v in texts.items()}

    assert placeholders(installed_packs()[code]) == placeholders(get_pack("en"))


def test_the_page_holds_the_whole_text_as_text(cli, tmp_path):
    text = VOLCANOES.read_text("utf-8") + '\n<img src="http://x.invalid/a"> </p><script>1</script>'
    (tmp_path / "t.jsonl").write_text(json.dumps({"id": "<b>x</b>", "text": text}))
    assert cli("score", "t.jsonl", "--html", "r.html", "--target", "3").returncode == 0
    page = html.fromstring((tmp_path / "r.html").read_text("utf-8"))
    assert page.xpath("string(//div[@class='text'])").split() == text.split()
    assert page.xpath("string(//h2)") == "<b>x</b>"
    assert page.xpath("//@src | //link/@href") == ["data:,"]
    assert "viscous" in page.xpath("//span[@class='hard']/mark/text()")


def test_the_page_replaces_only_an_earlier_page(cli, tmp_path):
    shutil.copytree(TEXTS, tmp_path / "texts")
    (tmp_path / "texts" / "own.html").write_text("<p>The dog ran to the park.</p>")
    for name in ("texts/own.html", "texts/en-kite.txt"):
        before = (tmp_path / name).read_bytes()
        assert cli("score", "texts", "--html", name).returncode == 2
        assert (tmp_path / name).read_bytes() == before
    first, second = (cli("score", "texts", "--html", "texts/r.html") for _ in range(2))
    assert (second.returncode, second.stdout) == (0, first.stdout)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on the PATH")
def test_the_overview_sorts_and_fits_a_phone_in_chromium(cli, tmp_path):
    cli("score", TEXTS, "--html", "r.html")
    probe = """<script>
      [...document.querySelectorAll("th button")].find(b => b.textContent == "Words").click();
      const words = [...document.querySelectorAll("#overview tbody tr")].map(r => r.lastElementChild.textContent);
      document.title = JSON.stringify([words, document.documentElement.scrollWidth <= innerWidth]);
    </script>"""  # noqa: E501
    page = tmp_path / "r.html"
    page.write_text(page.read_text("utf-8") + probe, "utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--no-first-run"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    flags += [f"--user-data-dir={tmp_path / 'profile'}", "--window-size=400,800", "--dump-dom"]
    dom = subprocess.run(["chromium", *flags, page.as_uri()], capture_output=True, check=True)
    words, fits = json.loads(html.fromstring(dom.stdout).findtext(".//title"))
    assert len(words) == 5
    assert words == sorted(words, key=int)
    assert fits


def test_scoring_a_text_file_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "readability", "score", TEXTS],
        capture_output=True,
        check=True,
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert "numpy" in imported
    assert not imported & {"scipy", "sklearn", "pythainlp", "lxml", "jinja2", "kenlm", "openpyxl"}


def test_a_schools_own_model_gives_its_own_levels(cli, tmp_path):
    easy, hard = (path.read_text("utf-8").split("\n\n")[1:] for path in (KITE, VOLCANOES))
    rows = [{"text": t, "label": "red"} for t in easy] + [
        {"text": t, "label": "blue"} for t in hard
    ]
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert cli("train", "own.jsonl", "-o", "m.model", "--classifier", "nb").returncode == 0
    found = records(cli("score", KITE, VOLCANOES, "--model", "m.model", "--format", "jsonl"))
    assert [record["label"] for record in found] == ["red", "blue"]
    assert cli("score", KITE, "--model", "m.model").stdout.startswith("Level red")
