import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import readability
from readability.analysis import Analyzer
from readability.answers.questions.bank import Bank
from readability.answers.questions.forecast import Forecaster
from readability.answers.questions.outcomes import read_outcomes
from readability.answers.questions.readers import read_readers
from readability.answers.questions.skills import Skill
from readability.answers.questions.training import Answers, Design, train
from readability.answers.questions.validation import feature_parts
from readability.errors import ReadabilityError
from readability.inputs.items import Item, read_items

EXAMPLE = Path(__file__).parents[2] / "examples" / "questions"
ITEMS = read_items(EXAMPLE / "items.csv")
SKILLS = ["vocabulary", "fluency"]
LEARN = ["gradebook.csv", "--items", "items.csv", "--skills", "Vocabulary, fluency"]


@pytest.fixture(autouse=True)
def _example_files(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)


@pytest.fixture
def written(tmp_path):
    def write(*lines):
        (tmp_path / "table.csv").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "table.csv"

    return write


def answers_of(path, skills=SKILLS):
    return Answers(read_outcomes(path, ITEMS, skills), skills, Analyzer("en"))


def test_train_and_predict(cli, tmp_path):
    assert cli("questions", "train", *LEARN, "-o", "m").returncode == 0
    (tmp_path / "r.csv").write_text("reader,vocabulary,fluency\nlow,22,70\n<b>,,\nhigh,41,120")
    predict = ["questions", "predict", "m", "r.csv", "--items", "items.csv"]
    done = cli(*predict, "--format", "jsonl", "--rate", "0.6", "--html", "p.html")
    records = list(map(json.loads, done.stdout.splitlines()))
    chances = np.array([record["probability"] for record in records]).reshape(3, 12)
    assert (np.diff(chances, axis=0) > 0).all()
    assert [record["item"] for record in records[:12]] == list(ITEMS)
    assert {record["passage"] for record in records if record["new_passage"]} == {"markets"}
    assert "the passage markets" in done.stderr
    nearest = np.abs(chances.reshape(3, 4, 3).mean(axis=2) - 0.6).argmin(axis=1)
    ranks = np.array([record["passage_rank"] for record in records]).reshape(3, 4, 3)[..., 0]
    assert ranks.argmin(axis=1).tolist() == nearest.tolist()
    assert "&lt;b&gt;" in (tmp_path / "p.html").read_text(encoding="utf-8")
    assert "markets-1*" in cli(*predict).stdout
    assert cli(*predict, "--rate", "75").returncode == 2
    assert "another kind" in cli("predict", "m", "-", stdin=b"A text.").stderr


def test_evaluate(cli, tmp_path):
    done = cli("questions", "evaluate", *LEARN, "--folds", 3, "--html", "e.html")
    for title in ("Mixed, 3", "New readers, 3", "New passages, 3", "majority", "+ surprisal"):
        assert title in done.stdout
    assert "<svg" in (tmp_path / "e.html").read_text(encoding="utf-8")


def test_a_skill_that_helps_pulls_towards_right():
    answers = answers_of(EXAMPLE / "gradebook.csv", ["vocabulary"])
    (part,) = feature_parts(train(answers, Design()), answers.pairs)
    assert part.when_high > 0.05 > abs(part.mean)


def test_evaluate_with_no_skills_and_a_given_split(cli, tmp_path):
    head, *rows = (tmp_path / "gradebook.csv").read_text().splitlines()
    rows = [f"{row},{'test' if at < 5 else 'train'}" for at, row in enumerate(rows)]
    (tmp_path / "g.csv").write_text("\n".join([f"{head},split", *rows]))
    options = ["--items", "items.csv", "--format", "json", "-o", "m"]
    records = json.loads(cli("questions", "evaluate", "g.csv", *options).stdout)
    assert {record["split"] for record in records} == {"given"}
    assert "vocabulary" not in {part["feature"] for part in records[-1]["integrated_gradients"]}
    done = cli("questions", "predict", "m", "g.csv", "--items", "items.csv")
    assert "past answers of 25 " in done.stderr


def test_no_output_replaces_an_input(cli, tmp_path):
    assert cli("questions", "train", *LEARN, "-o", "items.csv").returncode == 2
    assert cli("questions", "evaluate", *LEARN, "--html", "gradebook.csv").returncode == 2
    assert (tmp_path / "items.csv").read_bytes() == (EXAMPLE / "items.csv").read_bytes()


def test_a_gradebook_equals_a_row_an_answer(written):
    lines = ["Reader;Item;Label;Vocabulary;Fluency"]
    with (EXAMPLE / "gradebook.csv").open() as file:
        for row in csv.DictReader(file):
            scores = f"{row['vocabulary']};{row['fluency']}"
            for item in list(row)[3:]:
                mark = {"1": "Right", "0": "wrong", "": ""}[row[item]]
                lines.append(f"{row['reader']};{item.upper()};{mark};{scores}")
                scores = ";"  # Typed only on the reader's first row.
    long, wide = answers_of(written(*lines)), answers_of(EXAMPLE / "gradebook.csv")
    assert len(wide.right) == 30 * 9 - 3
    np.testing.assert_equal(long.right, wide.right)
    for name in ("item", "reader", "skills"):
        np.testing.assert_equal(getattr(long.pairs, name), getattr(wide.pairs, name))


@pytest.mark.parametrize(
    ("lines", "skills", "message"),
    [
        (["reader,item,label", "a,frogs-1,0.5"], [], "row 2: 'label' is '0.5'"),
        (["reader,item,label", "a,toads-1,1"], [], "'toads-1' is not in --items"),
        (["reader,item,label", ",frogs-1,1"], [], "Name the reader"),
        (["reader,item,mark", "a,frogs-1,1"], [], "no column 'label'"),
        (["reader,q1", "a,1"], [], "named after an item"),
        (["reader,frogs-1", "a,1"], ["age"], "no column 'age'"),
        (["reader,frogs-1", "a,1"], ["frogs-1"], "part of the answers"),
        (["reader,frogs-1,age", "a,1,9", "b,0,8", "c,1,9y"], ["age"], "row 4: 'age' is '9y'"),
        (["reader,frogs-1", "a,1", "b,0"], [], "at least 10"),
    ],
)
def test_bad_outcomes_name_the_cause(written, lines, skills, message):
    with pytest.raises(ReadabilityError, match=message):
        train(answers_of(written(*lines), skills), Design())


def test_skills_that_depend_on_the_passage(written):
    skills = [Skill("knows", []), Skill("class", ["a", "b"])]
    path = written("reader,passage,knows,class", "x,frogs,1,B", "x,glaciers,0,")
    (reader,) = read_readers(path, skills)
    found = reader.skills_for(Bank(ITEMS.values(), Analyzer("en")))[::3]
    assert found.tolist() == [[1, 0, 1], [0.5, 0, 1], [0, 0, 1], [0.5, 0, 1]]
    with pytest.raises(ReadabilityError, match="other scores"):
        read_readers(written("reader,knows,class", "x,1,a", "X,0,a"), skills)
    with pytest.raises(ReadabilityError, match="never saw"):
        read_readers(written("reader,knows,class", "x,1,c"), skills)


def test_an_old_name_on_a_new_text_is_new_and_namesakes_can_be_told_apart():
    model = train(answers_of(EXAMPLE / "gradebook.csv"), Design(effects=True))
    reused = Item("frogs-1", ["Toads dig."], ITEMS["frogs-1"].question, passage="toads")
    forecaster = Forecaster(model, [ITEMS["frogs-2"], reused])
    assert forecaster.new_passages.tolist() == forecaster.new_questions.tolist() == [False, True]
    readers = read_readers(EXAMPLE / "gradebook.csv", model.skills)[:1]
    (known,), (new,) = (forecaster.forecast(readers, as_new=flag) for flag in (False, True))
    assert (known.is_known, new.is_known) == (True, False)
    assert (known.chances != new.chances).all()


def test_a_model_of_the_first_format_still_predicts():
    """The file stands for a user's, so never make it again."""
    model = readability.load(Path(__file__).with_name("format-1.model"))
    readers = read_readers(EXAMPLE / "readers.csv", model.skills)
    found = [one.chances[[0, 9]] for one in Forecaster(model, ITEMS.values()).forecast(readers)]
    np.testing.assert_allclose(found, [[0.46, 0.28], [0.70, 0.50], [0.87, 0.75]], atol=0.01)
