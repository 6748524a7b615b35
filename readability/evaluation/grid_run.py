"""Running every entry of a grid on every fold of every corpus."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from readability.evaluation.grid import Entry
from readability.evaluation.grid_corpus import Dataset, digest
from readability.evaluation.grid_journal import Journal
from readability.evaluation.grid_worker import Answer, Task, Worker
from readability.features.block import Feature
from readability.parallel import ordered_map

_Place = tuple[int, int, int, int]
"""The numbers of a dataset, an entry, a repeat and a fold."""


@dataclass
class Run:
    datasets: list[Dataset]
    entries: list[Entry]
    seed: int
    versions: dict[str, str]
    answers: dict[_Place, Answer] = field(default_factory=dict)
    _keys: dict[_Place, str] = field(default_factory=dict)

    def resume(self, journal: Journal) -> int:
        """Take what is done already, and tell how many answers are left to find."""
        setups = [repr(entry.setup) for entry in self.entries]
        for number, data in enumerate(self.datasets):
            reading = [data.language, data.tokenizer, data.dictionary, data.target.kind]
            labels = list(map(str, data.target.labels))
            common = digest([self.versions, self.seed, data.sha256, reading, labels])
            suited = [n for n, entry in enumerate(self.entries) if entry.suits(data.target.kind)]
            for repeat, fold in data.folds:
                split = digest([rows.tolist() for rows in data.plan.repeats[repeat][fold]])
                for entry in suited:
                    place = (number, entry, repeat, fold)
                    key = self._keys[place] = digest([common, split, setups[entry]])
                    if key in journal.answers:
                        self.answers[place] = journal.answers[key]
        return len(self._keys) - len(self.answers)

    def finish(self, journal: Journal, jobs: int, scheduler: str | None) -> Iterator[None]:
        """Yields after each answer."""
        tasks = self._tasks(jobs > 1 or scheduler is not None, jobs)
        work: Callable[[Task], list[Answer]] = Worker(self.datasets, self.entries, self.seed)
        results = ordered_map(work, tasks, jobs, scheduler) if tasks else ()
        for task, answers in zip(tasks, results, strict=True):
            for entry, answer in zip(task.entries, answers, strict=True):
                place = (task.dataset, entry, task.repeat, task.fold)
                self.answers[place] = answer
                # Nothing tells whether the code of a user's own estimator has changed since.
                if answer.error is None and not self.entries[entry].own:
                    journal.add(self._keys[place], answer)
                yield

    def _tasks(self, is_parallel: bool, jobs: int) -> list[Task]:
        """An entry a task loses least to an interruption; a family a task shares most work."""
        families = _families(self.entries)
        waiting: dict[_Place, list[int]] = {}
        for number, entry, repeat, fold in self._keys.keys() - self.answers.keys():
            waiting.setdefault((number, repeat, fold, families[entry]), []).append(entry)
        whole = [Task(*where, tuple(sorted(some))) for where, some in sorted(waiting.items())]
        # The first task runs before other processes start, so it is always a small one.
        split = 1 if is_parallel and len(whole) > 2 * jobs else len(whole)
        singles = [task._replace(entries=(one,)) for task in whole[:split] for one in task.entries]
        return singles + whole[split:]


def _families(entries: list[Entry]) -> list[int]:
    """A number for each entry, the same for all that are linked by blocks in common."""
    families = np.arange(len(entries))
    first_user: dict[Feature, int] = {}
    for number, entry in enumerate(entries):
        for feature in entry.setup.all_features:
            other = first_user.setdefault(feature, number)
            families[families == families[number]] = families[other]
    return [int(family) for family in families]
