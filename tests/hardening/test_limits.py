import json
import random
import re
import sys
import zipfile

import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from running import MODELS, STORY, finish, start

import readability
from readability.analysis import Analyzer, cache
from readability.errors import ModelError, UsageError
from readability.language import alphabetic, installed_packs
from readability.models import file

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs caps on memory and time")
CAPS = (
    "import resource; resource.setrlimit(resource.RLIMIT_CPU, (40, 40))\n"
    "resource.setrlimit(resource.RLIMIT_DATA, (900 << 20, 900 << 20))"
)
RUNS = {
    "en": ["a", ".", "'", "a-", "a-\n", "1,", "\u0301\u0323", "\u0301\u200d\u0323", "\n ", "a@"],
    "es": ["ai", "¿"],
    "de": ["ei", "1."],
    "th": ["ก", "ๆ", "ั่", "เ", "กรก", "นบนอบ", "หน้าด้าน"],
}


@linux
@pytest.mark.parametrize("reading", ["en", "es", "de", "th", "th --tokenizer longest"])
def test_long_runs_of_one_thing_are_read_under_caps(tmp_path, reading):
    """Any one of them would take minutes if its time grew with the square of its length."""
    code, *more = reading.split()
    prose = next(STORY.parent.glob(f"{code}-*")).read_text(encoding="utf-8")
    for number, unit in enumerate(RUNS[code]):
        text = f"{prose} {unit * (150_000 // len(unit))} {prose}"
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
    command = ["score", tmp_path, "--lang", code, *more, "--html", tmp_path / "page.html"]
    assert finish(start(*command, "--explain", before=CAPS))[0] == 0


def test_only_a_pile_of_marks_is_cut():
    assert alphabetic.normalize("x" + "\u0301\u0323" * 99) == "x" + "\u0323" * 15 + "\u0301" * 15
    assert alphabetic.normalize("e\u0301" + "😀" * 99) == "é" + "😀" * 99


PIECES = [*"aZ9.,'-\n \t\r\0\ud800\u00ad\u0301\u200bİßกเำ่ๆ字😀", "www.", "การ", "the ", "a." * 9]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_explained_within_its_bounds(example, odd):
    for pack in installed_packs().values():
        for path in STORY.parent.glob(f"{pack.code}-*"):
            text = f"{odd}{example(path.stem)[:500]}{odd}"
            for tokenizer in pack.tokenizers:
                found = readability.explain(text, pack.code, tokenizer=tokenizer)
                bounds = [end for part in found.sentences for end in (part.start, part.end)]
                assert [0, *bounds, len(text)] == sorted([0, *bounds, len(text)])
                words = sum(sentence.words for sentence in found.sentences)
                assert words == found.score.counts["words"] or found.score.grade is None


def write_bomb(path, method, megabytes, *, claimed=None):
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        with archive.open(file.MANIFEST, "w") as member:
            for _ in range(megabytes):
                member.write(b"[],[]," * 166_667)
        if claimed:
            archive.getinfo(file.MANIFEST).file_size = claimed
    return path


@linux
def test_model_files_that_unpack_to_too_much_are_refused_under_caps(tmp_path):
    for name, method, megabytes, claimed, message in (
        ("large", zipfile.ZIP_DEFLATED, 201, None, "more than 200 MB"),
        ("lying", zipfile.ZIP_DEFLATED, 500, 99, "damaged"),
        ("bzip2", zipfile.ZIP_BZIP2, 1, 99, "damaged"),
    ):
        path = write_bomb(tmp_path / name, method, megabytes, claimed=claimed)
        status, _, messages = finish(start("predict", path, STORY, before=CAPS))
        assert (status, message in messages) == (1, True), messages


def test_a_model_too_large_to_open_is_not_saved(tmp_path, monkeypatch):
    model = readability.load(MODELS / "tree.model")
    monkeypatch.setattr(file, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(ModelError, match="limit for a model"):
        model.save(tmp_path / "m")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("depth", [500, 100_000])
def test_a_deeply_nested_manifest_is_refused(tmp_path, depth):
    head = json.dumps({"format": file.FORMAT, "version": 1, "content": None})
    with zipfile.ZipFile(tmp_path / "m", "w") as archive:
        archive.writestr(file.MANIFEST, head.replace("null", "[" * depth + "]" * depth))
    with pytest.raises(ModelError, match="damaged"):
        readability.load(tmp_path / "m")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["auto", "perplexity"])
def test_changed_bytes_are_refused_or_harmless_and_write_nothing(tmp_path, monkeypatch, name):
    if name == "perplexity":
        pytest.importorskip("kenlm")
    with zipfile.ZipFile(MODELS / f"{name}.model") as archive:
        good = {member: archive.read(member) for member in archive.namelist()}
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    chance, refused = random.Random(0), 0
    for _ in range(200):
        member = chance.choice(sorted(good))
        changed = bytearray(good[member])
        changed[chance.randrange(min(len(changed), 200))] = chance.choice(b"\0\n(['9-x\xff")
        with zipfile.ZipFile("m", "w") as archive:
            for part, content in {**good, member: bytes(changed), "../escaped": b""}.items():
                archive.writestr(part, content)
        try:
            assert len(readability.load("m").predict(["The cat sat on the mat."])) == 1
        except ModelError:
            refused += 1
    assert refused > 100
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["inner", "m"]


def test_a_whole_text_given_as_a_dictionary_word_is_refused():
    with pytest.raises(UsageError, match="one word a line"):
        readability.words("ช้างกินอ้อย", "th", dictionary=["ก" * 300_000])


def test_new_words_in_several_languages_share_one_budget(monkeypatch):
    monkeypatch.setattr(cache, "CACHED_BYTES", 1_000_000)
    analyzers, tables = [Analyzer("en"), Analyzer("de")], {}
    for number in range(40):
        analyzer = analyzers[number % 2]
        analysis = analyzer.analyze([" ".join(f"w{number}x{n}" for n in range(500))])
        tables[analyzer] = analysis.table
        assert analysis.words(0)[-1] == f"w{number}x499"
        assert sum(map(len, tables.values())) <= 3000


def test_possessively_repeated_groups_are_atomic():
    """Others match wrongly before Python 3.11.5, and Debian 12 has 3.11.2."""
    plain_group = re.compile(r"\(\?:(?:[^()]|\([^()]*\))*\)(?:[*+?]|\{+[\d,]+\}+)\+")
    assert plain_group.search("(?:a(?=b))*+")
    sources = [*(ROOT / "readability").rglob("*.py"), *(ROOT / "tokenizers").glob("*.py")]
    assert not [path for path in sources if plain_group.search(path.read_text(encoding="utf-8"))]
