import io
import json
import pickle
import random
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from make_format_1 import FOLDER, MODELS, TEXTS
from samples import levels

import readability
from readability.analysis import Analyzer
from readability.errors import ModelError
from readability.features.reading_load import ReadingLoad
from readability.features.rows import Rows
from readability.features.target import Target
from readability.models.grade_scale import GradeScale
from readability.models.model import Model
from readability.models.provenance import ModelWarning
from readability.models.setup import CLASSIFIERS, Options
from readability.models.training import train


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return path


def npy(array, **options):
    packed = io.BytesIO()
    np.save(packed, array, **options)
    return packed.getvalue()


@pytest.mark.parametrize("name", MODELS)
def test_format_1_still_predicts_the_same(name):
    if name == "perplexity":
        pytest.importorskip("kenlm")
    expected = json.loads((FOLDER / "expected.json").read_text())[name]
    found = readability.load(FOLDER / f"{name}.model").predict(TEXTS)
    assert [list(one) for one in found] == [pytest.approx(one, abs=0.01) for one in expected]


@pytest.mark.parametrize("name", ["auto", *CLASSIFIERS])
def test_a_model_survives_saving_and_is_saved_alike_each_time(tmp_path, name):
    rows, target = levels()
    for file in "ab":
        model = train(rows, target, Options(classifier=name).setup(), validate=False)
        model.save(tmp_path / file)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    for copy in (readability.load(tmp_path / "a"), pickle.loads(pickle.dumps(model))):
        assert copy.predict(TEXTS) == model.predict(TEXTS)
        assert copy.predict([]) == []


def test_labels_keep_their_type_and_odd_characters(tmp_path):
    rows = Rows.of(Analyzer("en"), ["cat", "dog"])
    for labels in ([3, 10], [True, False], ["ป.1", "\ud83d x"]):
        train(rows, Target.of(labels), Options(classifier="nb").setup()).save(tmp_path / "m")
        found = [one.label for one in readability.load(tmp_path / "m").predict(rows.texts)]
        assert repr(found) == repr(labels)


def test_foreign_and_newer_files(tmp_path):
    good = members(FOLDER / "tree.model")
    manifest = json.loads(good["manifest.json"])

    def with_manifest(name, **changes):
        return zipped(tmp_path / name, {**good, "manifest.json": json.dumps(manifest | changes)})

    (tmp_path / "pickle").write_bytes(pickle.dumps({}))
    (tmp_path / "cut").write_bytes((FOLDER / "tree.model").read_bytes()[:900])
    for path in (
        *(tmp_path / "pickle", tmp_path / "cut", zipped(tmp_path / "zip", {"a": ""})),
        with_manifest("other", format="other"),
        with_manifest("bare", content=[1]),
        zipped(tmp_path / "objects", {**good, "0.npy": npy(np.array([{}]), allow_pickle=True)}),
    ):
        with pytest.raises(ModelError, match="damaged, or is not a readability model"):
            readability.load(path)
    with pytest.raises(ModelError, match=r"format 2.*Upgrade"):
        readability.load(with_manifest("newer", version=2))
    with pytest.raises(ModelError, match=r"'colorsys\.rgb_to_hls'.*Upgrade"):
        readability.load(
            with_manifest("kind", content={"kind": "colorsys.rgb_to_hls", "fields": {}})
        )
    with pytest.raises(ModelError, match="cannot be opened"):
        readability.load(tmp_path / "absent")


@pytest.mark.parametrize("name", MODELS)
def test_arrays_that_do_not_fit_together_are_refused(tmp_path, name):
    good = members(FOLDER / f"{name}.model")
    seen = json.loads(good["manifest.json"])["content"]["fields"]["seen"]["array"]
    for member in sorted(good.keys() - {"manifest.json", f"{seen}.npy"}):
        if not member.endswith(".npy"):
            continue
        array = np.load(io.BytesIO(good[member]))
        wrong = [np.concatenate([array, array]), array.astype(str), array[None]]
        wrong += (
            [array * np.nan] if array.dtype.kind == "f" else [array + 0.5] * (array.itemsize > 1)
        )
        for other in wrong:
            with pytest.raises(ModelError, match="damaged"):
                readability.load(zipped(tmp_path / "m", {**good, member: npy(other)}))


@pytest.mark.parametrize("name", ["auto", "rbf", "knn", "tree", "scores"])
def test_a_changed_manifest_is_refused_or_still_works(tmp_path, name):
    good, chance = members(FOLDER / f"{name}.model"), random.Random(0)

    def places(node):
        for key in node if isinstance(node, dict) else range(min(len(node), 4)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    refused = 0
    for _ in range(150):
        manifest = json.loads(good["manifest.json"])
        node, key = chance.choice(list(places(manifest)))
        node[key] = chance.choice([None, -1, 10**9, 0.5, "x", [], {"array": 0}, {"strings": [1]}])
        path = zipped(tmp_path / "m", {**good, "manifest.json": json.dumps(manifest)})
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr("warnings.warn", lambda *given, **more: None)
                assert len(readability.load(path).predict(TEXTS)) == len(TEXTS)
        except ModelError:
            refused += 1
    assert refused > 75


def test_a_missing_or_changed_pack_is_named():
    model = readability.load(FOLDER / "tree.model")
    for changes in ({"language": "tlh"}, {"tokenizer": "tlh"}):
        with pytest.raises(ModelError, match="'tlh'"):
            replace(model, **changes).predict(TEXTS)
    with pytest.warns(ModelWarning, match="splits text into other words"):
        found = replace(model, probe=replace(model.probe, tokens=["other"])).predict(TEXTS)
    assert found == model.predict(TEXTS)


def test_a_tokenizer_function_works_but_is_not_saved(tmp_path):
    rows = Rows.of(Analyzer("en", list), ["ab", "cd"])
    model = train(rows, Target.of(["x", "y"]), Options(classifier="nb").setup())
    assert model.predict(["dc"])[0].label == "y"
    with pytest.raises(ModelError, match="holds no code"):
        model.save(tmp_path / "m")


def test_a_grade_model_needs_neither_scipy_nor_scikit_learn(tmp_path, cli):
    load = ReadingLoad(["cat"], np.array([1.0, 5]), 4.0, np.zeros(7))
    weights, grades = np.eye(9)[7], np.arange(1.0, 14)
    scale = GradeScale(
        weights=weights,
        knots=grades,
        difficulty_weights=weights,
        difficulty_offset=0.0,
        errors=np.ones(13),
        word_noise=1.0,
        typical=np.zeros((13, 9)),
        hard_levels=grades,
        checked=False,
    )
    Model(
        language="en", tokenizer="words", blocks=[load], predictor=scale, label_kind="continuous"
    ).save(tmp_path / "m")
    script = (
        "import sys, readability; print(readability.load(sys.argv[1]).predict(['A b c d.'])[0][0],"
        "'scipy' in sys.modules or 'sklearn' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, tmp_path / "m"], text=True)
    assert printed.split() == ["4.0", "False"]
    done = cli("predict", "m", "-", "--format", "jsonl", stdin=b"The cat sat.")
    assert json.loads(done.stdout)["label"] == 3
