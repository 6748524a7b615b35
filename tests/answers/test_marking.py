import csv
import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel

import readability
from readability.analysis import Analyzer
from readability.errors import InputError
from readability.features.rows import Rows
from readability.features.target import Target
from readability.inputs import read_corpus
from readability.inputs.items import Item, read_items
from readability.models.kernel import KernelRidge
from readability.models.marking import Marking
from readability.models.setup import Options

CLASS = Path(__file__).parents[2] / "examples" / "class"
ANSWERS, ITEMS = CLASS / "answers.csv", CLASS / "items.csv"
NEW = [
    "Meadows are gone so they have no food, and pesticides damage their memory.",
    "Farmers spray poison.",
    "They sting people for honey.",
    "",
]


def trained(by=None, **options):
    corpus = read_corpus(ANSWERS, labels_required=False)
    rows = Rows.of(Analyzer("en"), corpus.texts[:20])
    marking = Marking(Options(**options).setup(), read_items(ITEMS), by)
    return marking.train(rows, Target.of(corpus.labels[:20]))


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_left_out_scores_are_those_of_refitting():
    random = np.random.default_rng(0)
    features, values = random.normal(size=(12, 3)).astype("f"), random.normal(size=(12, 1))
    kernel, ridge = rbf_kernel(features, gamma=0.2), KernelRidge()
    system = np.block(
        [[kernel[1:, 1:] + ridge.alpha * np.eye(11), np.ones((11, 1))], [np.ones(11), 0]]
    )
    truth = np.append(kernel[0, 1:], [1]) @ np.linalg.solve(system, np.append(values[1:], [0]))
    assert ridge.regress(features, values)[1][0, 0] == pytest.approx(truth, abs=1e-4)
    refitted = ridge.regress(features[1:], values[1:])[0]
    assert refitted.scores(features[:1])[0, 0] == pytest.approx(truth, abs=1e-4)


@pytest.mark.parametrize(
    "options",
    [{}, {"by": "item"}, {"recipe": "comprehension"}, {"features": "overlap,propositions"}],
    ids=str,
)
def test_a_saved_model_carries_its_items(tmp_path, options):
    if "features" in options:
        pytest.importorskip("en_core_web_sm")
    model = trained(**options)
    model.save(tmp_path / "m.model")
    found = readability.load(tmp_path / "m.model").predict(NEW)
    assert found == model.predict(NEW)
    assert (found[0].label, found[-1]) == ("2", ("0", 1))


def test_a_new_passage_under_an_old_name_is_marked_as_new():
    source = "Glaciers melt because summers are warmer. Soot darkens the ice, which absorbs heat."
    item = Item("bees", [source], "Why do glaciers shrink?", ["warmer summers, soot darkens ice"])
    model = trained().with_items({"": item, "bees": item})
    good = "The summers are warmer now, and also soot darkens the ice so it absorbs more heat."
    assert not model.parts
    assert [found.label for found in model.predict([good, "I like skiing."])] == ["2", "0"]


def test_an_item_whose_marks_are_all_alike_is_a_doubtful_guess():
    texts = ["red", "red one", "blue", "blue one", "red too", "blue too", "cat", "dog"]
    rows = Rows.of(Analyzer("en"), texts, {"item": ["a"] * 6 + ["b"] * 2})
    model = Marking(by="item").train(rows, Target.of([1, 1, 0, 0, 1, 0, 1, 1]))
    first, second = model.predict(["blue", "blue"], {"item": ["A", "b"]})
    assert (first.label, second.label) == (0, 1)
    assert second.confidence < 0.7


def test_a_teacher_marks_the_rest(cli, tmp_path):
    done = cli("train", ANSWERS, "--items", ITEMS, "--by", "item", "-o", "m.model")
    assert "Left out the 5 answers that have no mark" in done.stderr
    with (tmp_path / "new.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("item", "text"), *(("Bees", t) for t in NEW), ("ants", "Hi")])
    done = cli("predict", "m.model", "new.csv", "--format", "jsonl")
    assert [line.get("label") for line in lines(done)] == ["2", "1", "0", "0", None]
    assert done.returncode == 1
    assert "new.csv, row 6: the item 'ants' is unknown" in done.stderr


def test_evaluate_and_features_take_items(cli):
    done = cli("evaluate", ANSWERS, "--items", ITEMS, "--folds", "4", "--format", "jsonl")
    assert lines(done)[0]["quadratic_kappa"] > 0.5
    found = lines(cli("features", ANSWERS, "--items", ITEMS, "--format", "jsonl"))
    assert [line["id"] for line in found if line["copied_share"] == 1] == ["Finn"]


def test_answers_finds_what_was_planted(cli, tmp_path):
    text = ANSWERS.read_text(encoding="utf-8").replace("had pizza", "<script>had</script> pizza")
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    options = ("--items", ITEMS, "--contrast", "Class", "--html", "a.html", "--no-propositions")
    record = json.loads(cli("answers", "a.csv", *options, "--format", "json").stdout)
    (item,) = record["items"]
    assert (item["flagged"]["copies"], item["flagged"]["blank"]) == (["Finn"], ["Hugo", "Yara"])
    assert "Leo" in item["flagged"]["off_topic"]
    by_name = {answer["id"]: answer for answer in record["answers"]}
    assert [by_name[name]["leans_on_source"] for name in ("Gia", "Ben", "Ada")] == [1, 2, None]
    assert by_name["Ben"]["type"] == by_name["Nils"]["type"] != by_name["Dev"]["type"]
    assert [group["blank"] for group in record["contrast"]["groups"]] == [0, 2]
    assert "&lt;script&gt;had" in (tmp_path / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("cells", [["", ""], ["no"], ["yes", "yes", "yes", "", "no"]], ids=str)
def test_answers_with_next_to_nothing(cli, tmp_path, cells):
    rows = "".join(f"{row},{cell}\n" for row, cell in enumerate(cells))
    (tmp_path / "a.csv").write_text(f"id,text\n{rows}")
    options = ("--items", ITEMS, "--lang", "en", "--html", "a.html", "--no-propositions")
    found = lines(cli("answers", "a.csv", *options, "--format", "jsonl"))
    assert ["blank" in line["flags"] for line in found] == [not cell for cell in cells]


def test_items_from_a_table_and_a_folder_are_alike(tmp_path):
    folder = tmp_path / "items" / "Q1"
    folder.mkdir(parents=True)
    files = {"a": "First.", "b": "Second.", "question": "Why?", "references": "One\nTwo"}
    for name, text in files.items():
        (folder / f"{name}.txt").write_text(text)
    (tmp_path / "items.csv").write_text(
        "Item;Question;Sources;References\nQ1;Why?;items/Q1/a.txt;One | Two\nq1;;Second.;\n"
    )
    truth = Item("Q1", ["First.", "Second."], "Why?", ["One", "Two"])
    for path in "items", "items.csv":
        assert read_items(tmp_path / path) == {"q1": truth, "": truth}


def test_questions_share_a_passage_and_a_missing_source_is_named(tmp_path):
    (tmp_path / "items.csv").write_text("item,passage,sources\n1,p,The text.\n2,p,\n")
    assert read_items(tmp_path / "items.csv")["2"].sources == ["The text."]
    (tmp_path / "items.csv").write_text("item,sources\n1,lost.txt\n")
    with pytest.raises(InputError, match=r"row 2: .*lost\.txt"):
        read_items(tmp_path / "items.csv")


def test_score_sends_a_model_of_several_items_to_predict(cli, tmp_path):
    rows = [
        f"{item},{mark},The cat {verb}."
        for item in "ab"
        for mark, verb in enumerate(["sat", "ran"])
    ]
    (tmp_path / "a.csv").write_text("\n".join(["item,label,text", *rows]))
    assert "none held out" in cli("train", "a.csv", "--by", "item", "-o", "m").stdout
    done = cli("score", "a.csv", "--model", "m")
    assert (done.returncode, done.stdout) == (2, "")
    assert "readability predict" in done.stderr
