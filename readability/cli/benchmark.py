"""`readability benchmark`."""

import sys
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Annotated, Any

import typer

from readability.cli import EXIT_FAILED, options
from readability.cli.corpus_options import CorpusOptions
from readability.cli.evaluate import ValidationOptions
from readability.cli.item_options import Items
from readability.cli.option_groups import with_option_groups
from readability.cli.setup_options import BLOCKS, TermOptions
from readability.reports.records import write_records
from readability.reports.terminal import warn
from readability_lexicons import RECIPES

_SETTING_NAMES = {"label_kind": "labels", "one_out": "leave_one_out"}


def _axis(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel="Grid")


@dataclass(frozen=True)
class GridOptions(TermOptions):
    features: Annotated[
        list[str] | None,
        _axis("--features", "LIST", f"One feature set, from: {BLOCKS}. Repeat it for more sets."),
    ] = None
    classifiers: Annotated[
        list[str] | None,
        _axis(
            "--classifier",
            "LIST",
            "Such as auto,svm,knn:k=5. Default: svm,nb,knn,rocchio,logistic.",
        ),
    ] = None
    terms: Annotated[
        list[str] | None, _axis("--terms", "LIST", "Numbers of terms, such as 100,1000,all.")
    ] = None
    select: Annotated[
        list[str] | None, _axis("--select", "LIST", "Ways to select them, such as mi,chi2,random.")
    ] = None
    recipe: Annotated[
        list[str] | None, _axis("--recipe", "LIST", f"Papers' set-ups: {', '.join(RECIPES)}.")
    ] = None
    scaling: Annotated[
        list[str] | None, _axis("--scaling", "NAME", "standard, positive or range.")
    ] = None


def benchmark(
    corpora: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS...",
            help="Labelled tables or folders, or a TOML file that describes the benchmark.",
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the reports.")
    ],
    *,
    grid: GridOptions,
    reading: CorpusOptions,
    validation: ValidationOptions,
    items: Items = None,
    metric: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="What to rank by, such as macro_f1. Default: accuracy."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The same seed gives the same result. Default: 0.")
    ] = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    format: options.OutputFormat = options.Format.TEXT,
) -> None:
    """Compare feature sets, classifiers and numbers of terms on one corpus or several.

    After an interruption, the same command goes on where it stopped.
    """
    from readability.evaluation.grid_settings import combined
    from readability.reports import benchmark_records
    from readability.reports.benchmark_folder import PAGE, run_into
    from readability.reports.benchmark_text import terminal_text

    given = {"metric": metric, "seed": seed, "items": items}
    for group in (grid, reading, validation):
        values = asdict(group)
        for option in fields(group):
            if values[option.name] not in (option.default, []):
                given[_SETTING_NAMES.get(option.name, option.name)] = values[option.name]
    results = run_into(output, combined(corpora, given), (), jobs, scheduler, warn)
    if format == options.Format.TEXT:
        print(terminal_text(results))
    else:
        columns = benchmark_records.score_columns(results)
        write_records(benchmark_records.scores(results), format, sys.stdout, columns)
    for failure in results.failures:
        warn(f"Failed: {failure}")
    warn(f"Wrote {output / PAGE}, with the tables beside it.")
    if results.failures:
        raise typer.Exit(EXIT_FAILED)


COMMAND = with_option_groups(benchmark)
