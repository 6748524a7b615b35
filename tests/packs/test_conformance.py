import ast
import dataclasses
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from readability.analysis import Analyzer
from readability.analysis.offsets import sentence_spans, word_spans
from readability.evaluation.conformance import check_pack
from readability.language import LanguagePack, Lexicon, alphabetic, get_pack, unspaced
from readability.models.provenance import Probe

ROOT = Path(__file__).parents[2]
CODES = ("de", "en", "es", "th")


def failures(pack):
    return {f.check: f.detail for f in check_pack(pack, timed=False) if not f.passed}


@pytest.mark.parametrize("code", CODES)
def test_the_bundled_packs_conform(code):
    assert failures(code) == {}


@pytest.mark.parametrize(
    ("change", "check", "advice"),
    [
        ({"normalize": lambda text: text.replace("a", "aa")}, "normalizing", "second pass"),
        ({"normalize": lambda text: " ".join(text.split())}, "normalizing", "line feeds"),
        ({"tokenizers": {"x": lambda _: lambda s: [s.upper()]}}, "offsets (x)", "pieces of"),
        ({"tokenizers": {"x": lambda _: lambda s: [s[0]]}}, "empty and odd input (x)", "Index"),
        ({"tokenizers": {"x": lambda _: iter}}, "empty and odd input (x)", "list of strings"),
        (
            {"is_word": bool, "tokenizers": {"x": lambda _: str.split}},
            "empty and odd input (x)",
            "is_word",
        ),
        ({"syllables": lambda word: 0}, "syllables, stems, formulas", "at least 1"),
        ({"syllables": lambda word: 9}, "counting cases", "pack's syllables"),
        ({"lexicon": Lexicon()}, "lexicon", "folder"),
    ],
)
def test_a_failure_says_what_to_change(change, check, advice):
    assert advice in failures(replace(get_pack("es"), **change))[check]


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("stop_words.txt", b"d\xe9j\xe0", "UTF-8"),
        ("connectives.toml", b"causal = [", "not valid TOML"),
        ("frequencies.txt", b"a 1\nb many", "line 2"),
        ("messages.toml", b'about = "{mots}"', "mots"),
    ],
)
def test_a_bad_lexicon_file_is_named(tmp_path, name, content, advice):
    (tmp_path / name).write_bytes(content)
    detail = failures(replace(get_pack("es"), lexicon=Lexicon(tmp_path)))["lexicon"]
    assert name in detail
    assert advice in detail


@pytest.mark.parametrize(
    ("change", "part"),
    [
        ({"syllables": lambda word: 1}, "syllables"),
        ({"features": {"size": lambda word: 0}}, "feature size"),
        ({"formulas": ()}, "formula"),
        ({"lexicon": Lexicon()}, "word frequencies"),
    ],
)
def test_a_probe_tells_how_a_pack_has_changed(change, part):
    pack = replace(get_pack("es"), features={"size": len})
    probe = Probe.of(Analyzer(pack))
    assert probe.change(Analyzer(pack)) is None
    assert part in probe.change(Analyzer(replace(pack, **change)))


def test_a_segmenter_sees_only_its_script_and_spares_dictionary_words():
    make = unspaced.tokenizer("一-鿿", lambda: list)
    assert make(())("我有3.5个iPad。") == ["我", "有", "3.5", "个", "iPad"]
    assert make(["北京", "北京大学"])("在北京大学") == ["在", "北京大学"]


@pytest.mark.parametrize(
    "marked",
    [
        "天気がいい。|「どこへ行くの？」と母が聞いた。|木がある！|iPadで見た。|3時に帰る。",
        "天气好。|“你去哪儿？”妈妈问。|2020年他说：“走吧。”|我们走了。",
    ],
)
def test_wide_marks_end_sentences_without_a_space(marked):
    tokenizers = {"characters": unspaced.tokenizer("ぁ-ヺ一-鿿", lambda: list)}
    analyzer = Analyzer(LanguagePack(code="xx", name="X", tokenizers=tokenizers, spaced=False))
    text = marked.replace("|", "")
    spans = sentence_spans(analyzer.analyze([text]), word_spans(analyzer, text))
    assert [text[start:end] for start, end in spans] == marked.split("|")


def test_a_pack_has_all_level_names_or_none():
    with pytest.raises(ValueError, match="13"):
        LanguagePack(
            code="xx", name="X", tokenizers={"w": alphabetic.tokenizer}, level_names=("a",)
        )


def test_the_page_names_every_field():
    page = (ROOT / "docs" / "languages.md").read_text(encoding="utf-8")
    assert [f.name for f in dataclasses.fields(LanguagePack) if f"`{f.name}`" not in page] == []


def test_the_engine_names_no_language():
    names = re.compile(
        "english|spanish|german|thai|french|japanese|chinese|readability_tokenizers", re.IGNORECASE
    )
    found = []
    for path in (ROOT / "readability").rglob("*"):
        if path.suffix not in (".py", ".html", ".jinja"):
            continue
        source = path.read_text(encoding="utf-8")
        named = names.findall(source) + re.findall(r'lang="[a-z]{2}"', source)
        named += [c for c in set(source) if unicodedata.name(c, "").startswith("THAI")]
        if path.suffix == ".py":
            constants = (n.value for n in ast.walk(ast.parse(source)) if type(n) is ast.Constant)
            # "th" is also a table's heading cell.
            codes = {*CODES, "fr", "ja", "zh"} - ({"th"} if '"td"' in source else set())
            named += [value for value in constants if value in codes]
        found += [f"{path.relative_to(ROOT)}: {name}" for name in named]
    assert found == []
