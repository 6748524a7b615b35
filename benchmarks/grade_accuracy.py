"""The bundled grades beside each language's formulas, on every corpus with levels.

python -m benchmarks.grade_accuracy CORPORA [WORK/out-of-fold.json]

Without the second file, the figures marked "fitted on" are too good.
"""

import json
import sys
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.stats import pearsonr, spearmanr

import readability
from readability.arrays import Array
from readability.grading.score import Score
from readability.language import get_pack
from tools.corpora import Corpora, Row
from tools.grades.tied import translations

CORPORA = Corpora(Path(sys.argv[1]))
OUT_OF_FOLD = json.loads(Path(sys.argv[2]).read_text("utf-8")) if sys.argv[2:] else {}
RANKS = {"simple": 0, "complex": 1, "plain": 0, "technical": 1, "simplified": 0, "original": 1}
RANKS |= {level: rank for rank, level in enumerate(["A1", "A2", "B", "B1", "B2", "C1", "C2"])}
WEEBIT_GRADES = {1: (2, 2), 2: (3, 3), 3: (4, 4), 4: (6, 8), 5: (9, 10)}


@cache
def scored(name: str) -> tuple[list[Row], list[Score]]:
    """The rows that get a grade, and their scores."""
    rows = CORPORA.read(name)
    scores = readability.score_many((row["text"] for row in rows), name[:2])
    kept = [(row, score) for row, score in zip(rows, scores, strict=True) if score.grade]
    return [row for row, _ in kept], [score for _, score in kept]


def honest_grades(code: str, rows: Sequence[Row], scores: Sequence[Score], name: str = "") -> Array:
    unseen = {(row["corpus"], row["id"]): row["grade"] for row in OUT_OF_FOLD.get(code, ())}
    pairs = zip(rows, scores, strict=True)
    return np.array([unseen.get((name or r["corpus"], r["id"]), s.grade) for r, s in pairs])


def beside_formulas(
    title: str, ours: Array, scores: Sequence[Score], measure: Callable[[Array], float]
) -> None:
    results = {
        formula.title: measure(
            np.array([s.formulas[formula.name] for s in scores], float)
            * (-1 if formula.higher_is_easier else 1)
        )
        for formula in get_pack(scores[0].language or "").formulas
    }
    first, best = next(iter(results)), max(results, key=results.__getitem__)
    print(
        f"{title:<46} n={len(ours):<5} {measure(ours):.3f}   "
        f"{first} {results[first]:.3f}   best: {best} {results[best]:.3f}"
    )


def rank_correlation(name: str, note: str = "") -> None:
    rows, scores = scored(name)
    levels = np.array([RANKS.get(row["label"], row["label"]) for row in rows])
    grades = honest_grades(name[:2], rows, scores, name)
    beside_formulas(f"{name} Spearman {note}", grades, scores, lambda x: spearmanr(x, levels)[0])
    if len(set(levels)) < 9:
        medians = {k: np.median(grades[levels == k]) for k in sorted(set(levels))}
        print("    median grade by level:", ", ".join(f"{m:.1f}" for m in medians.values()))


def clear() -> None:
    rows, scores = scored("en-clear")
    trained = {row["group"] for row in rows if row["split"] == "train"}
    for title, excluded in (("en-clear test r", set()), ("  rows from unseen books", trained)):
        test = [
            i for i, r in enumerate(rows) if r["split"] == "test" and r["group"] not in excluded
        ]
        judged = [-rows[i]["label"] for i in test]
        difficulties = np.array([scores[i].difficulty for i in test])
        beside_formulas(
            title,
            difficulties,
            [scores[i] for i in test],
            lambda x, judged=judged: pearsonr(x, judged)[0],  # type: ignore[misc]
        )


def onestop() -> None:
    rows, scores = scored("en-onestop")
    pairs = np.array(
        [
            (a, b) if rows[a]["label"] < rows[b]["label"] else (b, a)
            for a, b in combinations(range(len(rows)), 2)
            if rows[a]["group"] == rows[b]["group"]
        ]
    )
    grades = np.array([score.grade for score in scores])
    in_order = lambda x: float(np.mean(x[pairs[:, 0]] < x[pairs[:, 1]]))  # noqa: E731
    beside_formulas("en-onestop pairs in order", grades, scores, in_order)


def coverage(title: str, name: str, true_grades: dict[int, tuple[int, int]]) -> None:
    """A band of grades stands for its middle."""
    found = [
        (score.grade_low or 0, score.grade or 0, score.grade_high or 0, np.mean(band))
        for row, score in zip(*scored(name), strict=True)
        if (band := true_grades.get(row["label"]))
    ]
    low, grade, high, true = np.array(found).T
    held = np.mean((low <= true) & (true <= high))
    print(
        f"{title:<46} n={len(found):<5} range holds {held:.0%}, "
        f"mean error {np.mean(abs(grade - true)):.2f}, median grade {np.median(grade):.1f}"
    )


def parallel(code: str) -> None:
    pairs = translations(CORPORA, code)
    scores = list(readability.score_many((pair["text"] for pair in pairs), code))
    english = [s.grade for s in readability.score_many((p["original"] for p in pairs), "en")]
    grades = honest_grades(code, pairs, scores).astype(float)
    gaps = grades - np.array(english, float)
    for name in dict.fromkeys(pair["corpus"] for pair in pairs):
        own = [pair["corpus"] == name for pair in pairs]
        print(
            f"{code} {name:<43} n={sum(own):<5} from English by {np.nanmean(abs(gaps[own])):.2f} "
            f"(bias {np.nanmean(gaps[own]):+.2f}), mean grade {np.nanmean(grades[own]):.1f}"
        )


def main() -> None:
    clear()
    onestop()
    for name in ("en-weebit", "en-readers", "en-storybooks"):
        rank_correlation(name)
    coverage("en-readers book 1 (calibrated on)", "en-readers", {1: (1, 1)})
    coverage("en-readers books 1-3", "en-readers", {n: (n, n) for n in (1, 2, 3)})
    coverage("en-weebit", "en-weebit", WEEBIT_GRADES)
    coverage("en-openstax (calibrated on)", "en-openstax", {13: (13, 13)})
    fitted = "(out of fold)" if OUT_OF_FOLD else "(fitted on)"
    for name in (
        "de-lexica",
        "de-textcomplexity",
        "de-storybooks",
        "es-cohmetrix",
        "es-storybooks",
    ):
        rank_correlation(name, fitted)
    for name in ("de-deplain-web", "de-geolino", "de-merlin", "es-fhis-readers", "es-clara-med"):
        rank_correlation(name)
    rank_correlation("es-cowsl2h")
    for code in ("es", "de", "th"):
        parallel(code)
    for name in ("th-thaigov-news", "th-anchor-constitution"):
        print(f"{name:<46} mean grade {np.mean([s.grade or 0 for s in scored(name)[1]]):.1f}")


if __name__ == "__main__":
    main()
