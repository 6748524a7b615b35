import csv
import io
import json
import shutil

import pytest
from make_format_1 import FOLDER
from samples import LEVELS, TOPICS, read, write

import readability


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_train_predict_and_evaluate_a_split_corpus(cli, tmp_path):
    texts, labels = read(LEVELS)
    grades = [{"easy": 2, "medium": 5, "hard": 10}[label] for label in labels]
    splits = ["train", "dev", "Test"] * 14
    write(tmp_path / "c.csv", ["Text", "Label", "Split"], zip(texts, grades, splits, strict=True))
    done = cli("train", "c.csv", "-o", "m")
    assert "Left out the 14 rows" in done.stderr
    assert "ordinal: 2 < 5 < 10" in done.stderr
    assert "Trained on 28 texts: ridge" in done.stdout

    done = cli("predict", "m", "absent.txt", "c.csv", "--format", "jsonl")
    failure, *found = lines(done)
    assert (done.returncode, set(failure)) == (1, {"id", "error"})
    assert list(found[0]) == ["id", "label", "confidence"]
    assert sum(str(one["label"]) == str(g) for one, g in zip(found, grades, strict=True)) >= 40
    assert "trained on 28 of these texts" in done.stderr

    (saved,) = lines(cli("evaluate", "c.csv", "--model", "m", "--format", "jsonl"))
    (fresh,) = lines(cli("evaluate", "c.csv", "--format", "jsonl"))
    assert (saved["texts"], saved["seen_in_training"]) == (14, 0)
    assert saved["confusion_matrix"] == fresh["confusion_matrix"]


def test_evaluate_prints_what_a_researcher_needs(cli):
    done = cli("evaluate", TOPICS, "--classifier", "nb", "--folds", 3, "--repeats", 2)
    assert "30 texts in Spanish. Labels taken as nominal" in done.stderr
    for part in ("3-fold", "s.d.", "macro-F1", "precision", "true \\ predicted", "commonest label"):
        assert part in done.stdout


def test_a_saved_model_on_seen_texts_and_unknown_labels(cli, tmp_path):
    texts, labels = read(LEVELS)
    write(tmp_path / "c.csv", ["text", "label"], zip(texts, ["odd", *labels[1:]], strict=True))
    done = cli("evaluate", "c.csv", "--model", FOLDER / "tree.model", "--format", "json")
    assert "21 of the 42 tested texts" in done.stderr
    assert "count as misses: 'odd'" in done.stderr
    assert json.loads(done.stdout)["per_class"][-1] == {
        "label": "odd",
        "precision": 0,
        "recall": 0,
        "f1": 0,
        "texts": 1,
    }


def test_a_folder_corpus_and_a_dictionary_go_into_the_model(cli, tmp_path):
    for label, text in (("ป.1", "แมวกินปลา"), ("ม.1", "ประชาธิปไตยกับโซลาร์ฟาร์มมิ่ง")):
        (tmp_path / "c" / label).mkdir(parents=True)
        (tmp_path / "c" / label / "a.txt").write_text(text, encoding="utf-8")
    (tmp_path / "words.txt").write_text("โซลาร์ฟาร์มมิ่ง", encoding="utf-8")
    done = cli("train", "c", "-o", "m", "--dictionary", "words.txt", "--classifier", "nb")
    assert "ordinal: ป.1 < ม.1" in done.stderr
    model = readability.load(tmp_path / "m")
    assert "term:โซลาร์ฟาร์มมิ่ง" in model.blocks[0].names
    assert model.predict(["โซลาร์ฟาร์มมิ่ง"])[0].label == "ม.1"


def test_predict_says_when_the_language_is_another(cli):
    assert "model is for English" in cli("predict", FOLDER / "tree.model", TOPICS).stderr


def test_predict_says_when_some_texts_are_in_another_language(cli, tmp_path, example):
    texts = [[example(name)] for name in ("en-kite", "en-volcanoes", "de-igel")]
    write(tmp_path / "t.csv", ["text"], texts)
    assert "some of these texts" in cli("predict", FOLDER / "tree.model", "t.csv").stderr


def test_terms(cli):
    found = lines(cli("terms", TOPICS, "--terms", 1, "--no-stop-words", "--format", "jsonl"))
    best = {one["label"]: one for one in found}
    assert best["deportes"]["term"] in ("equipo", "final")
    assert (best["deportes"]["share_in_class"], best["deportes"]["share_elsewhere"]) == (0.4, 0)


def test_features(cli, tmp_path):
    write(tmp_path / "t.csv", ["id", "text"], [["=1", "The cat sat on the mat."], ["b", "A dog."]])
    done = cli("features", "t.csv", "--features", "formulas,terms", "--weighting", "count",
               "--lang", "en", "--format", "csv")  # fmt: skip
    first, second = csv.DictReader(io.StringIO(done.stdout.lstrip("\ufeff")))
    assert (first["id"], first["term:the"], second["term:the"]) == ("'=1", "2.0", "0")
    assert float(first["flesch_kincaid_grade"]) == pytest.approx(-1.45)
    found = lines(cli("features", "t.csv", "--model", FOLDER / "tree.model", "--format", "jsonl"))
    assert found[1]["word_length"] == 2


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["train", "c.csv", "-o", "c.csv"], 2, "would be lost"),
        (["train", "c.csv", "-o", "no/m"], 2, "no folder"),
        (["train", "c.csv", "-o", "m", "--label-column", "grade"], 1, "grade"),
        (["train", "c.csv", "-o", "m", "--classifier", "svm", "--set", "c"], 2, "NAME=VALUE"),
        (["evaluate", "c.csv", "--folds", "15"], 1, "'easy' has only 14 texts"),
        (["evaluate", "c.csv", "--model", "c.csv", "--terms", "5"], 2, "tested as it is"),
        (["predict", "c.csv", "c.csv"], 1, "not a readability model"),
    ],
)
def test_mistakes_get_a_message_and_lose_nothing(cli, tmp_path, arguments, status, message):
    shutil.copy(LEVELS, tmp_path / "c.csv")
    done = cli(*arguments)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [LEVELS.read_bytes()]


def test_a_model_replaces_only_a_model(cli, tmp_path):
    shutil.copy(LEVELS, tmp_path / "other.csv")
    done = cli("train", TOPICS, "-o", "other.csv")
    assert (done.returncode, "would be lost" in done.stderr) == (2, True)
    assert (tmp_path / "other.csv").read_bytes() == LEVELS.read_bytes()

    shutil.copy(FOLDER / "tree.model", tmp_path / "old.zip")
    cli("train", TOPICS, "-o", "old.zip", "--classifier", "nb")
    assert readability.load(tmp_path / "old.zip").language == "es"
