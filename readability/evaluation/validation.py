"""Testing set-ups on rows that nothing in them was fitted on."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from readability.analysis import Analyzer
from readability.arrays import Array, Ints, bounds_of
from readability.evaluation.metrics import measure
from readability.evaluation.splits import Plan
from readability.features.rows import Rows
from readability.features.target import Target
from readability.models.agreement import confusion_matrix
from readability.models.fitting import Fold
from readability.models.predictor import Predictions
from readability.models.setup import Setup
from readability.models.training import fit

if TYPE_CHECKING:
    from readability.models.marking import Marking

Trainable: TypeAlias = "Setup | Marking"


@dataclass(frozen=True)
class Outcome:
    """One set-up on one fold."""

    test: Ints
    predictions: Predictions
    description: str = ""
    """The set-up, with what `auto` chose."""
    seconds: float = 0.0
    """Processor time. A block that set-ups share counts for the first that needs it."""


def run(fold: Fold, setup: Trainable) -> Outcome:
    """Call this for each set-up of a grid with the same Fold, and they share its features."""
    start = time.process_time()
    known = fold.fitter.target
    if isinstance(setup, Setup):
        fitted = fit(fold.fitter, setup)
        predictions, description = fold.apply(fitted.blocks, fitted.predictor), fitted.description
    else:
        marker = setup.train(fold.fitter.rows, known, seed=fold.fitter.seed, validate=False)
        predictions, description = (
            fold.recoded(marker.apply(fold.test_rows)),
            marker.training["setup"],
        )
    seconds = time.process_time() - start
    return Outcome(fold.test, predictions, description, seconds)


def baseline_guess(target: Target, tested: Ints, folds: int) -> float:
    """The commonest label or the mean: of the training rows, or of all rows if there are folds.

    Each fold's own majority would be the very label that its test texts lack.
    """
    known = np.delete(target.values, tested)
    if folds > 1 or not len(known):
        known = target.values[tested]
    return int(np.bincount(known).argmax()) if target.labels else float(known.mean())


@dataclass(frozen=True)
class Evaluation:
    target: Target
    repeats: list[list[Outcome]]

    def pooled(self, repeat: int = 0) -> tuple[Ints, Array]:
        """The rows that one repeat tested, and the prediction for each."""
        outcomes = self.repeats[repeat]
        rows = np.concatenate([outcome.test for outcome in outcomes])
        return rows, np.concatenate([outcome.predictions.values for outcome in outcomes])

    @cached_property
    def by_repeat(self) -> list[dict[str, float]]:
        """Figures over each repeat's pooled predictions, which small folds can't give alone."""
        pooled = map(self.pooled, range(len(self.repeats)))
        return [measure(self.target.take(rows), values) for rows, values in pooled]

    @property
    def metrics(self) -> dict[str, float]:
        figures = self.by_repeat
        return {name: float(np.mean([one[name] for one in figures])) for name in figures[0]}

    @property
    def baseline(self) -> dict[str, float]:
        tested = self.pooled()[0]
        guess = baseline_guess(self.target, tested, len(self.repeats[0]))
        return measure(self.target.take(tested), np.full(len(tested), guess))

    @property
    def confusion(self) -> Ints:
        """Summed over the repeats."""
        pooled = map(self.pooled, range(len(self.repeats)))
        size = len(self.target.labels)
        matrices = [confusion_matrix(self.target.values[r], found, size) for r, found in pooled]
        total: Ints = np.sum(matrices, axis=0)
        return total


def cross_validate(
    rows: Rows,
    target: Target,
    setups: Sequence[Trainable],
    plan: Plan,
    *,
    seed: int = 0,
    jobs: int = 1,
    on_fold: Callable[[], object] = lambda: None,
) -> list[Evaluation]:
    """An Evaluation for each set-up. Texts are analysed and counted once a job, for all folds."""
    count = sum(map(len, plan.repeats))
    if min(jobs, count) > 1 and isinstance(rows.analyzer.tokenizer, str):
        results = _in_processes(rows, target, setups, plan, seed, min(jobs, count))
    else:
        results = _run_folds(rows, target, setups, plan, seed, range(count))
    done = {}
    for number, outcomes in results:
        done[number] = outcomes
        on_fold()
    bounds = list(pairwise(bounds_of(list(map(len, plan.repeats)))))
    return [
        Evaluation(target, [[done[fold][index] for fold in range(*span)] for span in bounds])
        for index in range(len(setups))
    ]


def _run_folds(
    rows: Rows, target: Target, setups: Sequence[Trainable], plan: Plan, seed: int, wanted: range
) -> Iterator[tuple[int, list[Outcome]]]:
    for number, split in enumerate(chain.from_iterable(plan.repeats)):
        if number in wanted:
            fold = Fold(rows, target, *split, seed)
            yield number, [run(fold, setup) for setup in setups]


def _in_processes(
    rows: Rows, target: Target, setups: Sequence[Trainable], plan: Plan, seed: int, jobs: int
) -> Iterator[tuple[int, list[Outcome]]]:
    """Not in threads: LIBLINEAR has one random generator a process, so results would vary."""
    from joblib import Parallel, delayed

    analyzer, texts, fields = rows.analyzer, rows.texts, rows.fields
    how = (analyzer.pack.code, analyzer.tokenizer, analyzer.dictionary)

    def share(job: int) -> list[tuple[int, list[Outcome]]]:
        wanted = range(job, sum(map(len, plan.repeats)), jobs)
        own = Rows.of(Analyzer(*how), texts, fields)
        return list(_run_folds(own, target, setups, plan, seed, wanted))

    shares = Parallel(jobs, return_as="generator")(map(delayed(share), range(jobs)))
    return chain.from_iterable(shares)
