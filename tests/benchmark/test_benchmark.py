import json
from pathlib import Path

import lxml.html
import numpy as np
import pytest
from benchmark_samples import corpus_rows, outcome, read_csv, write_corpus
from markdown_it import MarkdownIt
from scipy import stats
from sklearn import metrics
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline

import readability
from readability import parallel
from readability.errors import ReadabilityError, UsageError
from readability.evaluation import grid_worker
from readability.evaluation.significance import holm

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def run(tmp_path):
    def run(rows=None, out="out", **settings):
        corpus = write_corpus(tmp_path / "pets.csv", rows)
        settings = {"lang": "en", "classifiers": "svm,nb", **settings}
        return {
            row["setup"]: row for row in readability.benchmark(corpus, tmp_path / out, **settings)
        }

    return run


@pytest.fixture
def fits(monkeypatch):
    """The set-ups that are fitted; `fits.stop_at` of them end in Ctrl-C."""

    class Fits(list):
        stop_at = None

    def counted(fold, setup):
        if len(fitted) == fitted.stop_at:
            raise KeyboardInterrupt
        fitted.append(setup)
        return real(fold, setup)

    fitted, real = Fits(), grid_worker.run
    monkeypatch.setattr(grid_worker, "run", counted)
    return fitted


def test_figures_follow_from_the_saved_predictions(run, tmp_path):
    scores = run(terms=[5, "all"])
    saved = read_csv(tmp_path / "out/predictions.csv")
    assert [row["id"] for row in saved] == [row["id"] for row in corpus_rows()]
    truth = np.array([row["label"] for row in saved])
    right = {"majority baseline": truth == "cats"}
    for name in scores.keys() - right.keys():
        found = [row[name] for row in saved]
        right[name] = truth == found
        interval = stats.binomtest(right[name].sum(), 90).proportion_ci(method="wilson")
        expected = [right[name].mean(), *interval, metrics.f1_score(truth, found, average="macro")]
        figures = ["accuracy", "accuracy_low", "accuracy_high", "macro_f1"]
        assert [scores[name][one] for one in figures] == pytest.approx(expected, abs=1e-6)
    pairs = read_csv(tmp_path / "out/mcnemar.csv")
    assert len(pairs) == 10
    for pair in pairs:
        first, second = right[pair["first"]], right[pair["second"]]
        exact = stats.binomtest((first & ~second).sum(), max((first != second).sum(), 1)).pvalue
        assert float(pair["p"]) == pytest.approx(exact)
    assert [float(pair["p_holm"]) for pair in pairs] == holm([float(pair["p"]) for pair in pairs])


def test_agrees_with_evaluate(cli):
    options = (
        "--classifier",
        "svm",
        "--terms",
        40,
        "--seed",
        3,
        "--repeats",
        2,
        "--format",
        "json",
    )
    alone = json.loads(cli("evaluate", EXAMPLES / "levels.csv", *options).stdout)
    best, _ = json.loads(cli("benchmark", EXAMPLES / "levels.csv", "-o", "out", *options).stdout)
    for name in ("accuracy", "macro_f1", "mae", "quadratic_kappa"):
        assert best[name] == pytest.approx(alone[name], abs=1e-6)


def test_repeats_count_each_text_once(run, tmp_path):
    run(repeats=3)
    assert len(read_csv(tmp_path / "out/predictions.csv")) == 270
    for pair in read_csv(tmp_path / "out/mcnemar.csv"):
        assert int(pair["only_first_right"]) + int(pair["only_second_right"]) <= 90


def test_baseline_is_not_pulled_down_by_leaving_one_out(run):
    scores = run(corpus_rows(12), leave_one_out=True, classifiers="nb")
    assert scores["majority baseline"]["accuracy"] == pytest.approx(1 / 3, abs=1e-6)


def test_groups_stay_in_one_fold(run, tmp_path):
    rows = [row | {"group": number // 6} for number, row in enumerate(corpus_rows())]
    run(rows)
    folds = read_csv(tmp_path / "out/folds.csv")
    assert len({(row["group"], fold["fold"]) for row, fold in zip(rows, folds, strict=True)}) == 15


def test_given_split_and_its_duplicates(run, tmp_path):
    rows = [row | {"split": "dev" if n < 60 else "Test"} for n, row in enumerate(corpus_rows())]
    rows[70]["text"] = rows[4]["text"].upper().replace(" ", "  ")
    rows[80]["text"] = rows[81]["text"]
    rows[10]["text"] = rows[11]["text"]
    assert run(rows)["svm on terms"]["texts"] == 30
    out = tmp_path / "out"
    assert [row["fold"] for row in read_csv(out / "folds.csv")] == ["train"] * 60 + ["1"] * 30
    assert [(r["id"], r["copy_id"]) for r in read_csv(out / "duplicates.csv")] == [("t70", "t4")]
    assert "1 of the tested texts had a copy" in (out / "report.html").read_text(encoding="utf-8")


def test_continuous_labels(run):
    rows = [row | {"label": n % 3 + n / 1000} for n, row in enumerate(corpus_rows())]
    scores = run(rows, classifiers="ridge,nb", estimators={"mine": Ridge()})
    assert scores.keys() == {"ridge on terms", "mine on terms", "mean baseline"}
    spread = np.std([row["label"] for row in rows])
    assert scores["mean baseline"]["rmse"] == pytest.approx(spread, abs=1e-6)
    errors = [row["rmse"] for row in scores.values()]
    assert errors == sorted(errors)


def test_answers_are_compared_with_their_items(run, fits, tmp_path):
    source = corpus_rows()[0]["text"]
    rows = [row | {"item": "a", "label": "own"} for row in corpus_rows(20, seed=1)]
    for row in rows[::2]:
        row |= {"text": f"{source} {row['text'][:7]}", "label": "copied"}
    items = write_corpus(tmp_path / "items.csv", [{"item": "a", "sources": source}])
    grid = {"features": "overlap", "classifiers": "svm", "items": items}
    assert run(rows, **grid)["svm on overlap"]["accuracy"] == 1
    write_corpus(items, [{"item": "a", "sources": "Nothing in common."}])
    run(rows, **grid)
    assert len(fits) == 10


def test_resumes_after_an_interruption(run, fits, tmp_path):
    run(out="whole")
    fits.clear()
    fits.stop_at = 7
    with pytest.raises(KeyboardInterrupt):
        run()
    journal = tmp_path / "out/finished-fits.jsonl"
    journal.write_bytes(journal.read_bytes()[:-20])
    fits.clear()
    run()
    assert len(fits) == 4
    assert outcome(tmp_path / "out") == outcome(tmp_path / "whole")
    run()
    assert len(fits) == 4


@pytest.mark.parametrize(
    ("change", "refits"),
    [
        ({"classifiers": "svm,nb,knn"}, 5),
        ({"classifiers": "svm:c=2,nb"}, 5),
        ({"metric": "macro-F1"}, 0),
        ({"seed": 1}, 10),
        ({"folds": 3}, 6),
        ({"lang": "de"}, 10),
        ({"weighting": "tf"}, 10),
        ({"order": "fish,cats,dogs"}, 10),
        ({"rows": [corpus_rows()[0] | {"text": "Other words."}, *corpus_rows()[1:]]}, 10),
    ],
)
def test_only_what_is_unchanged_is_reused(run, fits, change, refits):
    run()
    run(**change)
    assert len(fits) == 10 + refits


def test_processes_give_identical_results(run, tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "SECONDS_BEFORE_POOL", 0)
    grid = {"features": ["terms", "terms,shallow", "characters"], "terms": [9, "all"]}
    run(out="one", **grid)
    run(out="two", jobs=2, **grid)
    assert outcome(tmp_path / "one") == outcome(tmp_path / "two")


def test_own_pipeline_matches_scikit_learn_on_the_saved_folds(run, tmp_path):
    pipeline = make_pipeline(TfidfVectorizer(), MultinomialNB())
    search = GridSearchCV(pipeline, {"multinomialnb__alpha": [1.0]}, cv=2)
    run(pipelines={"mine": pipeline}, estimators={"search": search, "same": pipeline})
    texts, labels = ([row[column] for row in corpus_rows()] for column in ("text", "label"))
    folds = PredefinedSplit([int(row["fold"]) for row in read_csv(tmp_path / "out/folds.csv")])
    expected = cross_val_predict(pipeline, texts, labels, cv=folds).tolist()
    for name in ("mine", "search", "same"):
        assert [row[name] for row in read_csv(tmp_path / "out/predictions.csv")] == expected


def test_own_estimators_meet_every_feature_set_and_are_seeded(run, tmp_path):
    own = {
        "forest": RandomForestClassifier(3),
        "gauss": GaussianNB(),
        "nb2": MultinomialNB(alpha=1),
    }
    grid = {"estimators": own, "terms": [20, "all"], "classifiers": "nb:alpha=1"}
    scores = run(**grid)
    assert len(scores) == 9
    assert not any(row["error"] for row in scores.values())
    assert scores["nb2 on terms"]["macro_f1"] == scores["nb (alpha=1) on terms"]["macro_f1"]
    run(out="again", **grid)
    assert outcome(tmp_path / "out") == outcome(tmp_path / "again")


class Broken(ClassifierMixin, BaseEstimator):
    def fit(self, features, labels):
        raise RuntimeError("out of ideas")


def test_a_failed_cell_leaves_the_others(run, tmp_path):
    scores = run(estimators={"broken": Broken()})
    assert scores["broken on terms"]["error"] == "RuntimeError: out of ideas"
    assert scores["svm on terms"]["accuracy"] == run(out="alone")["svm on terms"]["accuracy"]
    assert "out of ideas" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_nothing_to_score_is_an_error(run):
    with pytest.raises(UsageError, match="takes nominal labels"):
        run(classifiers="ordinal")
    with pytest.raises(ReadabilityError, match="no negative features"):
        run(classifiers="nb", features="shallow", scaling="standard")


def test_command_goes_on_without_a_missing_corpus(cli, tmp_path):
    corpora = (EXAMPLES / "levels.csv", "gone.csv", EXAMPLES / "topics.csv")
    done = cli(
        "benchmark", *corpora, "-o", "a/b", "--classifier", "nb,ordinal,tree", "--terms", "9,all"
    )
    assert done.returncode == 1
    assert "gone.csv" in done.stderr
    assert "Not run, as the labels are nominal: ordinal." in done.stdout
    assert "Friedman's test of the 4 set-ups that ran on all 2 corpora" in done.stdout
    assert sum(float(row["mean_rank"]) for row in read_csv(tmp_path / "a/b/ranks.csv")) == 10
    page = lxml.html.parse(tmp_path / "a/b/report.html")
    assert len(page.xpath("//polyline")) == 5
    assert not page.xpath("//*[@src] | //link[not(starts-with(@href, 'data:'))]")
    manifest = json.loads((tmp_path / "a/b/run.json").read_text(encoding="utf-8"))
    assert manifest["versions"]["numpy"] == np.__version__
    assert [corpus["language"] for corpus in manifest["corpora"]] == ["en", "es"]


def test_hash_is_of_the_data_and_not_the_file(tmp_path):
    lines = tmp_path / "pets.jsonl"
    lines.write_text("\n".join(map(json.dumps, corpus_rows())))
    other = write_corpus(tmp_path / "other.csv", corpus_rows(seed=1))
    corpora = [lines, write_corpus(tmp_path / "pets.csv"), other]
    readability.benchmark(corpora, tmp_path / "out", lang="en", classifiers="nb")
    found = json.loads((tmp_path / "out/run.json").read_text(encoding="utf-8"))["corpora"]
    assert [corpus["name"] for corpus in found] == ["pets", "pets #2", "other"]
    assert found[0]["sha256"] == found[1]["sha256"] != found[2]["sha256"]


def test_names_and_labels_stay_text(tmp_path):
    odd = "<b>x</b> | *y*"
    corpus = write_corpus(tmp_path / "c.csv", corpus_rows(labels=(odd, "=1+1")))
    pipelines = {odd: make_pipeline(TfidfVectorizer(), MultinomialNB())}
    out = tmp_path / "out"
    readability.benchmark({"path": corpus, "name": odd}, out, lang="en", pipelines=pipelines)
    markdown = MarkdownIt().enable("table").render((out / "results.md").read_text("utf-8"))
    for html in (markdown, (out / "report.html").read_text("utf-8")):
        page = lxml.html.fromstring(html)
        assert not page.xpath("//b | //em")
        assert odd in page.xpath("//td/text()")
    assert {row["label"] for row in read_csv(out / "predictions.csv")} == {odd, "'=1+1"}


def test_no_file_of_the_user_is_replaced(run, tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    for out in (".", "pets.csv"):
        with pytest.raises(UsageError, match="Give -o"):
            run(out=out)
    assert (tmp_path / "results.csv").read_text() == "mine"
    run()
    with pytest.raises(UsageError, match="would replace"):
        readability.benchmark(tmp_path / "out/predictions.csv", tmp_path / "out")
    with pytest.raises(UsageError, match="inside the corpus"):
        readability.benchmark(tmp_path, tmp_path / "new")
