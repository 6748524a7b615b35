"""Running set-ups on a fold, in this process or in another."""

import importlib
import threading
import time
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from readability.errors import ReadabilityError
from readability.evaluation.grid import Entry
from readability.evaluation.grid_corpus import Dataset
from readability.evaluation.validation import run
from readability.features.block import Feature
from readability.features.rows import Rows
from readability.features.terms import Terms
from readability.models.fitting import Fold

# LIBLINEAR has one random generator a process, so a cluster's threads must take turns.
_ONE_AT_A_TIME = threading.Lock()


class Task(NamedTuple):
    dataset: int
    repeat: int
    fold: int
    family: int
    """Entries of one family have feature blocks in common."""
    entries: tuple[int, ...]


@dataclass(frozen=True)
class Answer:
    """One entry on one fold."""

    values: list[float]
    description: str = ""
    seconds: float = 0.0
    error: str | None = None


class Worker:
    """Keeps one corpus's analysis and one family's features, so tasks should come in order."""

    def __init__(self, datasets: list[Dataset], entries: list[Entry], seed: int) -> None:
        self.datasets, self.entries, self.seed = datasets, entries, seed
        self._rows: dict[int, Rows] = {}
        self._folds: dict[tuple[int, ...], Fold] = {}
        self._feature_seconds: dict[Feature, float] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Worker, (self.datasets, self.entries, self.seed)

    def __call__(self, task: Task) -> list[Answer]:
        # Sums come out differently in their last digits with another number of threads.
        with _ONE_AT_A_TIME, _thread_pools().limit(limits=1, user_api="blas"):
            return [self._attempt(task, self.entries[entry]) for entry in task.entries]

    def _attempt(self, task: Task, entry: Entry) -> Answer:
        try:
            return self._answer(task, entry)
        except ReadabilityError as error:
            return Answer([], error=str(error))
        except Exception as error:  # Whatever goes wrong in one cell, the others go on.
            return Answer([], error=f"{type(error).__name__}: {error}")

    def _answer(self, task: Task, entry: Entry) -> Answer:
        fold = self._fold(task)
        if entry.own and entry.own.takes_text:
            start, fitter = time.process_time(), fold.fitter
            predictor = entry.own.fit(list(fitter.rows.texts), fitter.target, self.seed)
            values = predictor.predict(list(fold.test_rows.texts)).values
            values = fitter.label_places[values] if fitter.target.labels else values
            answer = Answer(values.tolist(), entry.name, time.process_time() - start)
        else:
            shared = sum(self._cost(task, one) for one in entry.setup.all_features)
            outcome = run(fold, entry.setup)
            values = outcome.predictions.values
            answer = Answer(values.tolist(), outcome.description, shared + outcome.seconds)
        if len(values) != len(fold.test):
            raise ReadabilityError(f"It gave {len(values)} predictions for {len(fold.test)} texts.")
        return answer

    def _fold(self, task: Task) -> Fold:
        dataset = self.datasets[task.dataset]
        if task.dataset not in self._rows:
            self._rows = {task.dataset: dataset.rows()}
        if task[:4] not in self._folds:
            split = dataset.plan.repeats[task.repeat][task.fold]
            fold = Fold(self._rows[task.dataset], dataset.target, *split, self.seed)
            self._folds, self._feature_seconds = {task[:4]: fold}, {}
        return self._folds[task[:4]]

    def _cost(self, task: Task, feature: Feature) -> float:
        """A shared block's time counts for every entry that uses it, and tokenizing for none."""
        if feature not in self._feature_seconds:
            rows, fold = self._rows[task.dataset], self._fold(task)
            _ = feature.count(rows) if isinstance(feature, Terms) else rows.analysis
            start = time.process_time()
            fold.test_features([fold.fitter.block(feature, "standard", 1)[0]])
            self._feature_seconds[feature] = time.process_time() - start
        return self._feature_seconds[feature]


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    importlib.import_module("sklearn.svm")  # Now, or the first entry's time would include it.
    return ThreadpoolController()
