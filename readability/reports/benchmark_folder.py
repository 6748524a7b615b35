"""`readability.benchmark`: running a grid, and the folder of reports that it leaves."""

import io
import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from readability.errors import UsageError
from readability.evaluation.benchmark import Results, run_benchmark
from readability.evaluation.grid_settings import PATHS, Settings, combined
from readability.evaluation.own_estimators import OwnEstimator, own_estimators
from readability.files import atomic_write
from readability.reports import benchmark_records as records
from readability.reports.benchmark_page import write_benchmark_page
from readability.reports.benchmark_text import HEADINGS, markdown
from readability.reports.progress import with_progress
from readability.reports.records import write_csv

JOURNAL = "finished-fits.jsonl"
PAGE = "report.html"
FILES = (
    *(JOURNAL, PAGE, "results.csv", "results.md", "mcnemar.csv", "ranks.csv"),
    *("predictions.csv", "folds.csv", "duplicates.csv", "run.json"),
)

_Corpus = str | os.PathLike[str] | dict[str, Any]


def benchmark(
    corpora: _Corpus | Iterable[_Corpus],
    output: str | os.PathLike[str],
    *,
    estimators: Mapping[str, Any] | None = None,
    pipelines: Mapping[str, Any] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **settings: Any,
) -> list[records.Record]:
    """Compare set-ups on corpora, write the reports to `output`, and return results.csv's rows.

    `settings` are those of a TOML set-up, whose path may stand among the corpora. Each of
    `estimators` is fitted to every feature set of the grid, and each of `pipelines` to the texts.
    """
    paths = [corpora] if isinstance(corpora, str | os.PathLike | dict) else list(corpora)
    own = own_estimators(estimators or {}, pipelines or {})
    results = run_into(Path(output), combined(paths, settings), own, jobs, scheduler)
    return list(records.scores(results))


def run_into(
    folder: Path,
    settings: Settings,
    own: Sequence[OwnEstimator],
    jobs: int,
    scheduler: str | None,
    tell: Callable[[str], object] = lambda message: None,
) -> Results:
    if "metric" in settings:
        settings = settings | {"metric": settings["metric"].lower().replace("-", "_")}
        if settings["metric"] not in HEADINGS:
            choices = ", ".join(HEADINGS)
            raise UsageError(f"There is no metric {settings['metric']!r}. Choose from: {choices}.")
    _check_folder(folder, settings)
    results = run_benchmark(
        settings,
        own,
        folder / JOURNAL,
        jobs=jobs,
        scheduler=scheduler,
        tell=tell,
        watch=with_progress,
    )
    _write(folder, results)
    return results


def _check_folder(folder: Path, settings: Settings) -> None:
    """Refuse, before any work is done, a folder in which a report would replace a user's file."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file. Give -o the name of a folder.")
    outputs = [folder / name for name in FILES if (folder / name).exists()]
    inputs = [Path(one[key]) for one in settings["corpora"] for key in PATHS & one.keys()]
    for source in filter(os.path.exists, inputs):
        if folder.resolve().is_relative_to(source.resolve()):
            raise UsageError(f"{folder} is inside the corpus {source}. Give -o another folder.")
        if any(map(source.samefile, outputs)):
            raise UsageError(f"A report would replace {source}. Give -o another folder.")
    if outputs and folder / JOURNAL not in outputs:
        raise UsageError(f"A report would replace {outputs[0]}. Give -o another folder.")


def _write(folder: Path, results: Results) -> None:
    for name, rows, columns in (
        ("results.csv", records.scores(results), records.score_columns(results)),
        ("mcnemar.csv", records.pairs(results), records.PAIR_COLUMNS),
        ("ranks.csv", records.ranks(results), ["setup", "mean_rank"]),
        ("predictions.csv", records.predictions(results), records.prediction_columns(results)),
        ("folds.csv", records.folds(results), records.FOLD_COLUMNS),
        ("duplicates.csv", records.duplicates(results), records.DUPLICATE_COLUMNS),
    ):
        table = io.StringIO(newline="")
        write_csv(rows, table, columns)
        _write_text(folder / name, table.getvalue())
    manifest = json.dumps(records.manifest(results), ensure_ascii=False, indent=1)
    _write_text(folder / "run.json", manifest + "\n")
    _write_text(folder / "results.md", markdown(results))
    write_benchmark_page(folder / PAGE, results)


def _write_text(path: Path, text: str) -> None:
    with atomic_write(path) as file:
        file.write(text.encode(errors="replace"))
