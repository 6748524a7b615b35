"""Testing set-ups on rows that nothing in them was fitted on."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from readability.arrays import Array, Ints
from readability.evaluation.metrics import measure
from readability.evaluation.splits import Plan
from readability.features.folds import Split
from readability.features.rows import Rows
from readability.features.target import Target
from readability.models.agreement import confusion_matrix
from readability.models.fitting import Fold
from readability.models.predictor import Predictions
from readability.models.setup import Setup
from readability.models.training import fit


@dataclass(frozen=True)
class Outcome:
    """One set-up on one fold."""

    test: Ints
    predictions: Predictions
    baseline: float
    """The training rows' commonest label, or their mean, coded like the predictions."""
    description: str = ""
    """The set-up, with what `auto` chose."""
    seconds: float = 0.0
    """Processor time. A block that set-ups share counts for the first that needs it."""


def run(fold: Fold, setup: Setup) -> Outcome:
    """Call this for each set-up of a grid with the same Fold, and they share its features."""
    start = time.process_time()
    fitted = fit(fold.fitter, setup)
    predictions = fold.apply(fitted.blocks, fitted.predictor)
    known = fold.fitter.target
    if known.labels:
        baseline = fold.fitter.label_places[np.bincount(known.values).argmax()]
    else:
        baseline = known.values.mean()
    seconds = time.process_time() - start
    return Outcome(fold.test, predictions, baseline.item(), fitted.description, seconds)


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
        guesses = [np.full(len(outcome.test), outcome.baseline) for outcome in self.repeats[0]]
        return measure(self.target.take(self.pooled()[0]), np.concatenate(guesses))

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
    setups: Sequence[Setup],
    plan: Plan,
    *,
    seed: int = 0,
    on_fold: Callable[[], object] = lambda: None,
) -> list[Evaluation]:
    """An Evaluation for each set-up. Texts are analysed and counted once, for all folds."""

    def on_one(split: Split) -> list[Outcome]:
        fold = Fold(rows, target, *split, seed)
        outcomes = [run(fold, setup) for setup in setups]
        on_fold()
        return outcomes

    done = [list(map(on_one, repeat)) for repeat in plan.repeats]
    return [
        Evaluation(target, [[fold[index] for fold in repeat] for repeat in done])
        for index in range(len(setups))
    ]
