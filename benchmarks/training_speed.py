"""Training beside the equivalent scikit-learn pipelines, in processor time and imports aside.

python -m benchmarks.training_speed CORPORA_FOLDER [NAME...]
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import mutual_info_classif
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from readability.analysis import Analyzer
from readability.evaluation.splits import k_fold
from readability.evaluation.validation import cross_validate
from readability.features.rows import Rows
from readability.features.selection import rank_terms
from readability.features.target import Target
from readability.models.estimators import TextClassifier
from readability.models.setup import Options
from readability.reports.terminal import table
from tools.corpora import Corpora, fold_of

RUNS = 3
LONG_RUN_SECONDS = 15
SELECTED = 1000

Run = Callable[[], Any]
Contest = tuple[Run, Run, Callable[[Any], float]]
"""Ours, the peer's, and how to get an accuracy from what either returns."""


def _split(corpora: Corpora, name: str) -> list[list[Any]]:
    """Training texts and labels, then test texts and labels: the official ones, or a fifth."""
    rows = corpora.read(name)
    tested = [
        row["split"] == "test" if "split" in row else fold_of(row["group"]) == 0 for row in rows
    ]
    parts = [list(compress(rows, np.equal(tested, wanted))) for wanted in (False, True)]
    return [[row[column] for row in part] for part in parts for column in ("text", "label")]


def _one_svm(corpora: Corpora, name: str, **vectorizing: Any) -> Contest:
    texts, labels, new, truth = _split(corpora, name)

    def ours() -> Any:
        Analyzer.shared.cache_clear()  # or a later run would know every word already
        return TextClassifier(classifier="svm").fit(texts, labels).predict(new)

    def peer() -> Any:
        pipeline = make_pipeline(TfidfVectorizer(sublinear_tf=True, **vectorizing), LinearSVC())
        return pipeline.fit(texts, labels).predict(new)

    return ours, peer, lambda found: float(np.mean(found == np.array(truth)))


def _thai(corpora: Corpora, name: str) -> Contest:
    from pythainlp import word_tokenize

    tokenize = partial(word_tokenize, keep_whitespace=False)
    tokenize("โหลดพจนานุกรม")  # Loading a dictionary counts as an import, on both sides.
    Analyzer("th")
    return _one_svm(corpora, name, tokenizer=tokenize, token_pattern=None)


def _grid(corpora: Corpora, fifth: str) -> Contest:
    texts, labels, _, _ = _split(corpora, "en-r8")
    peers = {
        "svm": LinearSVC(),
        "nb": MultinomialNB(alpha=0.02),
        "knn": KNeighborsClassifier(10, metric="cosine"),
        "rocchio": NearestCentroid(),
        fifth: LogisticRegression(C=10) if fifth == "logistic" else ComplementNB(alpha=0.2),
    }
    plan = k_fold(Target.of(labels))

    def ours() -> list[float]:
        setups = [Options(classifier=name).setup() for name in peers]
        found = cross_validate(Rows.of(Analyzer("en"), texts), Target.of(labels), setups, plan)
        return [evaluation.metrics["accuracy"] for evaluation in found]

    def peer() -> list[float]:
        pipelines = [make_pipeline(TfidfVectorizer(sublinear_tf=True), p) for p in peers.values()]
        return [cross_val_score(p, texts, labels, cv=plan.repeats[0]).mean() for p in pipelines]

    return ours, peer, lambda accuracies: float(np.mean(accuracies))


def _selection(corpora: Corpora, method: str) -> Contest:
    """Both rank the columns of one matrix. The accuracy is an SVM's on the best thousand."""
    texts, labels, new, truth = _split(corpora, "en-r8")
    counter = CountVectorizer(binary=True)
    present, classes = counter.fit_transform(texts), Target.of(labels).values

    def accuracy(ranked: Any) -> float:
        kept = counter.get_feature_names_out()[ranked[:SELECTED]]
        pipeline = make_pipeline(TfidfVectorizer(sublinear_tf=True, vocabulary=kept), LinearSVC())
        return float(pipeline.fit(texts, labels).score(new, truth))

    return (
        lambda: rank_terms(present, classes, method),
        lambda: np.argsort(-mutual_info_classif(present, classes, discrete_features=True)),
        accuracy,
    )


CONTESTS: dict[str, Callable[[Corpora], Contest]] = {
    "svm": partial(_one_svm, name="en-20ng"),
    "thai": partial(_thai, name="th-wisesight-sentiment"),
    "thai-news": partial(_thai, name="th-thaigov-news"),
    "grid": partial(_grid, fifth="nb-complement"),
    "grid-logistic": partial(_grid, fifth="logistic"),
    "selection": partial(_selection, method="mi-corpus"),
    "selection-by-class": partial(_selection, method="mi"),
}


def _race(ours: Run, peer: Run, accuracy: Callable[[Any], float]) -> list[str]:
    """The best of a few runs, taken in turn so that both sides meet the same load."""
    seconds, results = [np.inf, np.inf], [None, None]
    for _ in range(RUNS):
        for side, run in enumerate((ours, peer)):
            if not LONG_RUN_SECONDS < seconds[side] < np.inf:
                start = time.process_time()
                results[side] = run()
                seconds[side] = min(seconds[side], time.process_time() - start)
    times = [*(f"{side:.3f}" for side in seconds), f"{seconds[1] / seconds[0]:.1f}"]
    return [*times, *(f"{100 * accuracy(result):.1f}" for result in results)]


def main(folder: str, *names: str) -> None:
    corpora = Corpora(Path(folder))
    with threadpool_limits(1):
        rows = [[name, *_race(*CONTESTS[name](corpora))] for name in names or CONTESTS]
    heads = ["", "ours (s)", "peer (s)", "times faster", "our accuracy", "peer's"]
    print(table([heads, *rows], right=range(1, 6)))


if __name__ == "__main__":
    main(*sys.argv[1:])
