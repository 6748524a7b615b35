"""A benchmark from its settings to its figures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from readability.errors import InputError, ReadabilityError, UsageError
from readability.evaluation.comparison import Comparison, compare, rank
from readability.evaluation.grid import entries_of, unique
from readability.evaluation.grid_corpus import Dataset, load
from readability.evaluation.grid_journal import Journal, versions
from readability.evaluation.grid_run import Run
from readability.evaluation.grid_settings import Settings
from readability.evaluation.own_estimators import OwnEstimator
from readability.evaluation.significance import Friedman
from readability.language import get_pack


@dataclass(frozen=True)
class Results:
    comparisons: list[Comparison]
    unread: list[str]
    """Why each corpus that is missing could not be used."""
    seed: int
    versions: dict[str, str]

    @cached_property
    def ranking(self) -> tuple[list[str], Friedman] | None:
        return rank(self.comparisons)

    @property
    def failures(self) -> list[str]:
        return self.unread + [
            f"{one.dataset.name}, {entry.name}: {error}"
            for one in self.comparisons
            for entry, error in one.failed.items()
        ]


def run_benchmark(
    settings: Settings,
    own: Sequence[OwnEstimator],
    journal_path: Path,
    *,
    jobs: int,
    scheduler: str | None,
    tell: Callable[[str], object],
    watch: Callable[[Iterator[None], Callable[[], int]], Iterator[None]],
) -> Results:
    """`tell` is given messages. `watch` passes on the steps of the work, and may ask how many."""
    seed = settings.get("seed", 0)
    entries = entries_of(settings["grid"], seed, own)
    datasets, unread = _load_all(settings["corpora"], seed)
    for data in datasets:
        language, count = get_pack(data.language).name, len(data.target)
        tell(f"{data.name}: {count:,} texts in {language}. Labels taken as {data.target}.")
        if data.is_mixed:
            tell(f"Not all its texts look like {language}, but all are read as {language}.")
    if not any(entry.suits(data.target.kind) for entry in entries for data in datasets):
        raise UsageError(
            f"None of the classifiers takes {datasets[0].target.kind} labels. "
            "Choose another, or overrule with --labels or --order."
        )
    journal_path.parent.mkdir(parents=True, exist_ok=True)
    run, journal = Run(datasets, entries, seed, versions()), Journal(journal_path)
    left = run.resume(journal)
    if done := len(run.answers):
        tell(f"Resuming: {done:,} of {done + left:,} fits were done already.")
    for _ in watch(run.finish(journal, jobs, scheduler), lambda: left):
        pass
    comparisons = [compare(run, number, settings.get("metric")) for number in range(len(datasets))]
    results = Results(comparisons, unread, seed, run.versions)
    if not any(one.cells for one in comparisons):
        raise ReadabilityError("\n".join(["No set-up could be scored.", *results.failures]))
    return results


def _load_all(corpora: list[Settings], seed: int) -> tuple[list[Dataset], list[str]]:
    datasets, unread = [], []
    for corpus in corpora:
        try:
            datasets.append(load(corpus, seed))
        except ReadabilityError as error:
            path = str(corpus["path"])
            unread.append(str(error) if path in str(error) else f"{path}: {error}")
            kind = UsageError if isinstance(error, UsageError) else InputError
    if not datasets:
        raise kind("\n".join(unread))
    names = unique([data.name for data in datasets])
    return [replace(data, name=name) for data, name in zip(datasets, names, strict=True)], unread
