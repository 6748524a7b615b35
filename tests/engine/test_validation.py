import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import invented, levels, rows_of
from sklearn import metrics

from readability import load
from readability.errors import InputError, ReadabilityError
from readability.evaluation.metrics import measure, per_class
from readability.evaluation.splits import given_split, k_fold, leave_one_out
from readability.evaluation.validation import cross_validate
from readability.features import counting, embeddings
from readability.features.target import Target
from readability.models import regression
from readability.models.agreement import confusion_matrix
from readability.models.setup import CLASSIFIERS, Options, Setup
from readability.models.training import train


def figures(rows, target, setup, plan=None, **options):
    return cross_validate(rows, target, [setup], plan or k_fold(target, 3), **options)[0].metrics


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=30))
def test_metrics_equal_scikit_learns(pairs):
    truth, found = np.array([*pairs, (0, 1), (1, 1), (2, 0), (3, 1)]).T
    ours = measure(Target.of((10 * truth).tolist()), found)
    assert ours == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(truth, found),
            "macro_f1": metrics.f1_score(truth, found, average="macro"),
            "weighted_f1": metrics.f1_score(truth, found, average="weighted"),
            "adjacent_accuracy": np.mean(abs(truth - found) < 2),
            "mae": metrics.mean_absolute_error(10 * truth, 10 * found),
            "squared_correlation": np.corrcoef(truth, found)[0, 1] ** 2,
            "quadratic_kappa": metrics.cohen_kappa_score(truth, found, weights="quadratic"),
        },
        abs=1e-9,
    )
    classes = per_class(list("abcd"), confusion_matrix(truth, found, 4))
    expected = metrics.precision_recall_fscore_support(truth, found, zero_division=0, average=None)
    for name, column in zip(("precision", "recall", "f1", "texts"), expected, strict=True):
        assert [one[name] for one in classes] == pytest.approx(column)


@pytest.mark.parametrize(
    "options",
    [
        *({"select": how, "terms": 30} for how in ("mi", "chi2", "mi-corpus")),
        *({"features": name} for name in ("terms", "characters", "shallow", "length")),
        *({"features": name} for name in ("formulas", "perplexity", "embeddings")),
        {"recipe": "thai-svm", "terms": 30},
        {"classifier": "auto", "features": "terms", "terms": 30},
        {"classifier": "auto"},
    ],
    ids=str,
)
def test_shuffled_labels_score_at_chance(options, monkeypatch):
    if "recipe" in options or options.get("features") == "perplexity":
        pytest.importorskip("kenlm")

    def embed(texts, model):
        seeds = [zlib.crc32(text.encode()) for text in texts]
        return np.array([np.random.default_rng(seed).normal(size=200) for seed in seeds])

    monkeypatch.setattr(embeddings, "embed", embed)
    texts, labels = invented(200, classes=2)
    target = Target.of(np.random.default_rng(0).permutation(labels).tolist())
    setup = Options(**{"classifier": "svm", **options}).setup()
    # Three standard errors. Selecting these 30 terms before the folds would score about 0.75.
    assert abs(figures(rows_of(texts), target, setup)["accuracy"] - 0.5) < 0.106


def test_autos_own_estimate_has_no_leak_from_selection():
    texts, labels = invented(200, classes=2, signal=0)
    model = train(rows_of(texts), Target.of(labels), Options(terms=30).setup())
    assert model.training["held_out"]["quadratic_kappa"] < 0.25


@pytest.mark.parametrize("kind", ["nominal", "ordinal"])
def test_auto_learns_topics_even_if_they_are_numbered(kind):
    texts, labels = invented(150, classes=6)
    assert figures(rows_of(texts), Target.of(labels, kind), Setup())["accuracy"] > 0.93


@pytest.mark.parametrize("most_rows", [2500, 50])
def test_auto_learns_scores(monkeypatch, most_rows):
    monkeypatch.setattr(regression, "MOST_TUNING_ROWS", most_rows)
    random = np.random.default_rng(0)
    texts = [" ".join(text.split()[: random.integers(2, 16)]) for text in invented(150)[0]]
    # Highest at a middling length, which no straight line can follow.
    target = Target.of([-abs(len(text.split()) - 8) / 2 for text in texts], "continuous")
    assert figures(rows_of(texts), target, Setup())["rmse"] < 0.35 * target.values.std()


@pytest.mark.parametrize("labels", [["a", "b"], [1, 2], [1, 2, 3], [0.5, 0.25, 2.0], list("aab")])
def test_auto_trains_on_a_handful(labels):
    texts = ["A cat.", "Two dogs bark.", "?"][: len(labels)]
    found = train(rows_of(texts), Target.of(labels)).predict([*texts, ""])
    assert all(0 <= one.confidence < 0.9 for one in found)


def test_same_seed_same_result_in_any_number_of_jobs():
    rows, target = levels()
    setup, plan = Options(classifier="svm").setup(), k_fold(target, 3, repeats=2)

    def confidences(jobs):
        (found,) = cross_validate(rows, target, [setup], plan, jobs=jobs)
        return [one.predictions.confidences.tolist() for some in found.repeats for one in some]

    assert confidences(1) == confidences(1) == confidences(2)


def test_a_grid_counts_terms_once(monkeypatch):
    calls, count = [], counting.count_words
    monkeypatch.setattr(counting, "count_words", lambda *given: calls.append(1) or count(*given))
    rows, target = levels()
    setups = [Options(classifier=name).setup() for name in ("svm", "nb", "knn")]
    assert len(cross_validate(rows, target, setups, k_fold(target))) == 3
    assert len(calls) == 1


def test_a_label_that_training_lacks_is_a_miss_and_shifts_no_other():
    rows = rows_of(["ant", "bee", "cat", "bee", "cat"])
    target, setup = Target.of(list("abcbc")), Options(classifier="nb").setup()
    plan = given_split(np.array([True, False, False, True, True]))
    assert figures(rows, target, setup, plan)["accuracy"] == pytest.approx(2 / 3)
    assert figures(rows, target, setup, leave_one_out(target))["accuracy"] == pytest.approx(4 / 5)


def test_confidence_is_about_the_share_that_is_right():
    texts, labels = invented(900, signal=0.05)
    names = [list("xyz")[label] for label in labels]
    model = train(rows_of(texts[:400]), Target.of(names[:400]), Options(classifier="knn").setup())
    found = model.predict(texts[400:])
    right = np.mean([one.label == name for one, name in zip(found, names[400:], strict=True)])
    assert np.mean([one.confidence for one in found]) == pytest.approx(right, abs=0.07)


@pytest.mark.parametrize("labels", [list("xy"), [1, 2], [0.25, 1.5]])
def test_auto_learns_one_word_answers(labels):
    model = train(rows_of(["yes", "no"] * 10), Target.of(labels * 10))
    assert [one.label for one in model.predict(["Yes", "no!"])] == labels


def test_texts_without_the_features_are_named():
    with pytest.raises(InputError, match="have no words"):
        train(rows_of(["", "..."]), Target.of([1, 2]))
    with pytest.raises(InputError, match="have no word 2-grams"):
        train(rows_of(["a", "b"]), Target.of([1, 2]), Options(ngrams=2).setup())


@given(st.data())
def test_any_tiny_corpus_trains_or_gets_a_message(tmp_path_factory, data):
    texts = st.sampled_from(["", "?", "a", "The cat.", "the cat sat", "7", "แมว กิน", "b " * 40])
    labels = data.draw(st.sampled_from([list("xyz"), [1, 2, 5], [0.1, 0.25, -7.5, 3.3, 0.7]]))
    table = data.draw(
        st.lists(st.tuples(texts, st.sampled_from(labels), st.integers(0, 3)), max_size=9)
    )
    features = ["terms", "characters", "shallow", "formulas,length", "perplexity", None]
    options = Options(
        classifier=data.draw(st.sampled_from([None, None, None, *CLASSIFIERS])),
        features=data.draw(st.sampled_from(features)),
        terms=data.draw(st.sampled_from([None, None, 1])),
        scaling=data.draw(st.sampled_from([None, None, "range"])),
    )
    texts, labels, groups = ([row[column] for row in table] for column in range(3))
    path = tmp_path_factory.getbasetemp() / "tiny.model"
    try:
        train(rows_of(texts), Target.of(labels, groups=groups), options.setup()).save(path)
    except ReadabilityError:
        return
    assert all(0 <= one.confidence <= 1 for one in load(path).predict([*texts, "", "new"]))
