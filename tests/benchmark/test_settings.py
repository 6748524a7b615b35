import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from benchmark_samples import corpus_rows, write_corpus

import readability
from readability.errors import ReadabilityError
from readability.evaluation.grid import entries_of
from readability.evaluation.grid_settings import AXES, READING, combined

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
SETUP = """# Größen
corpora = ["pets.csv", { path = "pets.csv", name = "años", folds = 3, keep = ["cats", "dogs"] }]
folds = 2
lang = "en"
classifiers = ["nb", "knn:k=3"]

[[grid]]
features = ["terms", "shallow"]
terms = [10, "all"]
"""


def names(**settings):
    return [entry.name for entry in entries_of(combined(["x.csv"], settings)["grid"], 0, ())]


def test_a_set_up_is_run_once_and_named_by_what_tells_it_apart():
    found = names(
        features=["shallow", "terms"], terms="10,all", form=["surface", "stem"], classifier="nb"
    )
    assert found == [
        "nb on shallow",
        "nb on terms (form=surface), 10 by mi",
        "nb on terms (form=surface)",
        "nb on terms (form=stem), 10 by mi",
        "nb on terms (form=stem)",
    ]
    assert names(classifiers="auto, SVM c=2") == ["auto", "svm (c=2) on terms"]


def test_all_terms_overrule_a_recipe():
    assert names(recipe="verbal-level", terms="all") == ["rocchio on terms"]
    assert names(recipe="verbal-level") == ["rocchio on terms, 500 by mi"]


@pytest.mark.parametrize(("name", "count"), [("r8", 8), ("r8-tuning", 112), ("thai-paper", 44)])
def test_the_projects_own_set_ups(name, count, monkeypatch):
    monkeypatch.setenv("CORPORA", "corpora")
    assert len(entries_of(combined([BENCHMARKS / f"{name}.toml"], {})["grid"], 0, ())) == count


def test_options_overrule_tables_which_overrule_the_top(tmp_path):
    (path := tmp_path / "grid.toml").write_text(SETUP, encoding="utf-8")
    plain, changed = combined([path, "more.csv"], {}), combined([path], {"folds": 4, "terms": 7})
    assert [corpus["folds"] for corpus in plain["corpora"]] == [2, 3, 2]
    assert plain["corpora"][0]["path"] == tmp_path / "pets.csv"
    assert [corpus["folds"] for corpus in changed["corpora"]] == [4, 4]
    assert changed["grid"][0]["terms"] == [7]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_as_editors_save_it(tmp_path, encoding):
    path = tmp_path / "grid.TOML"
    path.write_bytes(SETUP.replace("folds", "Folds").replace("\n", "\r\n").encode(encoding))
    second = combined([path], {})["corpora"][1]
    assert (second["name"], second["folds"]) == ("años", 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("clasifiers = 'svm'", "grid.toml.*Did you mean classifiers"),
        ("folds = true", "folds takes a whole number"),
        ("terms = [0]", "terms must be from 1"),
        ("terms = []", "terms is empty"),
        ("[[grid]]\nseed = 1", "Move it to the top"),
        ("[[corpora]]\nname = 'a'", "has no path"),
        ("corpora = '$NOT_SET_ANYWHERE/a.csv'", "not set"),
        ('corpora = "C:\\Users\\a.csv"', "line 1.*single quotes"),
        ("seed = 1", "no corpus"),
        ("corpora = 'a.csv'\nclassifiers = 'svm:c=1,k=2'", "no classifier"),
        ("corpora = 'a.csv'\nmetric = 'luck'", "no metric"),
        pytest.param("a = " + "[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("a" + ".a" * 100_000 + " = 1", "nested too deeply", id="dotted"),
        pytest.param("#" * 2_000_000, "grid.toml", id="large"),
        pytest.param(f"corpora = 'a.csv'\nterms = {list(range(1, 9999))}", "Split", id="wide"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    (path := tmp_path / "grid.toml").write_text(text)
    with pytest.raises(ReadabilityError, match=message):
        readability.benchmark(path, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_damaged_files_are_read_or_refused(tmp_path):
    chance, path, read = random.Random(0), tmp_path / "grid.toml", 0
    for _ in range(600):
        data = bytearray(SETUP.encode())
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(data))
            new = chance.choices(b"[]{}\"'=,.:\n\\$~-019az\0\xff ", k=chance.randrange(3))
            data[start : start + chance.randrange(4)] = new
        path.write_bytes(data)
        with suppress(ReadabilityError):
            read += bool(entries_of(combined([path], {})["grid"], 0, ()))
    assert 0 < read < 600


VALUES = [
    *(0, 1, 2, 3, -1, 2**63, 0.5, True, False, "", " ", ",", "\0", "~x", "²", "1-2", "9-1", "all"),
    *("en", "stem", "tf", "chi2", "range", "ordinal", "continuous", "cats", "cats,dogs", "text"),
    *("id", "label", "shallow", "terms+", "thai-svm", "knn:k=0", "svm:c=nan", "nb:=", ":", "mae"),
    *("pets.csv", ".", "x" * 300, [], [[]], [1, "all"], ["cats", 1.5], {}, [{}]),
]


def test_any_value_of_any_setting_is_used_or_refused(tmp_path):
    write_corpus(tmp_path / "pets.csv", corpus_rows(12))
    chance, path, finished = random.Random(0), tmp_path / "grid.toml", 0
    for key in (*AXES, *READING, "corpora", "grid", "seed", "metric"):
        for value in chance.sample(VALUES, 12):
            settings = {"corpora": "pets.csv", "lang": "en", "classifiers": "nb", "folds": 2}
            lines = [
                f"{name} = {json.dumps(one)}" for name, one in (settings | {key: value}).items()
            ]
            path.write_text("\n".join(lines))
            with suppress(ReadabilityError):
                rows = readability.benchmark(path, tmp_path / "out")
                finished += 1
                assert 0 <= rows[0].get("accuracy", 0) <= 1
    assert finished > 10
