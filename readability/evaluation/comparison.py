"""A finished run as figures: scores, tests within each corpus, and ranks across corpora."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import numpy as np

from readability.arrays import Array, Ints
from readability.evaluation.grid import Entry
from readability.evaluation.grid_corpus import Dataset
from readability.evaluation.grid_run import Run
from readability.evaluation.intervals import ERRORS, Interval, intervals, mean_figures
from readability.evaluation.significance import Friedman, friedman, grouped_mcnemar, holm, mcnemar
from readability.evaluation.validation import baseline_guess
from readability.features.target import Target
from readability.models.agreement import confusion_matrix
from readability.models.setup import Setup


@dataclass(frozen=True, eq=False)
class Cell:
    """One entry on one corpus."""

    entry: Entry
    truth: Target
    repeats: list[Array]
    """Each has a prediction for every tested text, in the corpus's order."""
    seconds: float | None = None
    descriptions: Counter[str] = field(default_factory=Counter)

    @cached_property
    def figures(self) -> dict[str, float]:
        return mean_figures(self.truth, self.repeats)

    @cached_property
    def intervals(self) -> dict[str, Interval]:
        return intervals(self.truth, self.repeats)

    @property
    def confusion(self) -> Ints:
        return confusion_matrix(self.truth.values, self.repeats[0], len(self.truth.labels))

    def merit(self, metric: str) -> float:
        """Higher is better. Rounded, so that equal scores tie."""
        return round(self.figures[metric], 12) * (-1 if metric in ERRORS else 1)


@dataclass(frozen=True)
class Pair:
    only_first_right: int
    only_second_right: int
    p_value: float
    corrected: float
    by_groups: float | None
    by_groups_corrected: float | None


@dataclass(frozen=True, eq=False)
class Comparison:
    dataset: Dataset
    tested: Ints
    metric: str
    cells: list[Cell]
    """The best first."""
    baseline: Cell
    failed: dict[Entry, str]
    unsuited: list[Entry]

    @cached_property
    def pairs(self) -> dict[tuple[Cell, Cell], Pair]:
        """McNemar's test of every pair on the first repeat, corrected as one family.

        The best is known only afterwards, so its own pairs would be too small a family.
        """
        truth = self.baseline.truth
        cells = [*self.cells, self.baseline] if truth.labels else []
        right = {cell: cell.repeats[0] == truth.values for cell in cells}
        pairs = list(combinations(cells, 2))
        raw = [mcnemar(right[first], right[second]) for first, second in pairs]
        grouped: list[Sequence[float | None]] = [[None] * len(pairs)] * 2
        if truth.groups is not None:
            found = [grouped_mcnemar(right[a], right[b], truth.groups) for a, b in pairs]
            grouped = [found, holm(found)]
        return {
            (a, b): Pair(int(np.sum(right[a] > right[b])), int(np.sum(right[b] > right[a])), *p)
            for (a, b), *p in zip(pairs, raw, holm(raw), *grouped, strict=True)
        }

    def p_value(self, first: Cell, second: Cell) -> float | None:
        pair = self.pairs.get((first, second))
        return pair.corrected if pair else None


def compare(run: Run, number: int, metric: str | None) -> Comparison:
    """Where the labels have no such metric, accuracy or else the RMSE takes its place."""
    data = run.datasets[number]
    tested = np.sort(np.concatenate(data.tests[0]))
    truth = data.target.take(tested)

    def in_order(by_fold: list[Array]) -> list[Array]:
        predicted = np.zeros((len(data.tests), len(data.target)), truth.values.dtype)
        for (repeat, fold), values in zip(data.folds, by_fold, strict=True):
            predicted[repeat, data.tests[repeat][fold]] = values
        return list(predicted[:, tested])

    cells, failed, unsuited = [], {}, []
    for place, entry in enumerate(run.entries):
        if not entry.suits(truth.kind):
            unsuited.append(entry)
            continue
        answers = [run.answers[number, place, repeat, fold] for repeat, fold in data.folds]
        if error := next((answer.error for answer in answers if answer.error), None):
            failed[entry] = error
            continue
        repeats = in_order([np.array(answer.values) for answer in answers])
        seconds = sum(answer.seconds for answer in answers)
        described = Counter(answer.description for answer in answers)
        cells.append(Cell(entry, truth, repeats, seconds, described))
    baseline = _baseline(data, tested, truth)
    chosen = metric if metric and metric in baseline.figures else next(iter(baseline.figures))
    cells.sort(key=lambda cell: -cell.merit(chosen))
    return Comparison(data, tested, chosen, cells, baseline, failed, unsuited)


def _baseline(data: Dataset, tested: Ints, truth: Target) -> Cell:
    name = "majority baseline" if truth.labels else "mean baseline"
    guess = baseline_guess(data.target, tested, len(data.plan.repeats[0]))
    return Cell(Entry(name, name, "", Setup()), truth, [np.full(len(truth), guess)])


def rank(comparisons: list[Comparison]) -> tuple[list[str], Friedman] | None:
    """Of the entries that have a score on every corpus that has any."""
    merits = [
        {cell.entry.name: cell.merit(one.metric) for cell in one.cells}
        for one in comparisons
        if one.cells
    ]
    names = [name for name in merits[0] if all(name in one for one in merits)] if merits else []
    if len(merits) < 2 or len(names) < 2:
        return None
    return names, friedman(np.array([[one[name] for name in names] for one in merits]))
