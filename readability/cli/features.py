"""`readability features`."""

import sys
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readability.cli import EXIT_FAILED, options
from readability.cli.applying import (
    SAMPLE,
    Record,
    Results,
    Work,
    as_records,
    in_batches,
    open_model,
    peek,
)
from readability.cli.corpus_options import LanguageOptions
from readability.cli.item_options import ItemColumn, ItemOptions, TaskFields, given_items
from readability.cli.option_groups import with_option_groups
from readability.cli.setup_options import BLOCKS, TermOptions
from readability.errors import UsageError
from readability.reports.records import RecordFormat
from readability.reports.terminal import table

if TYPE_CHECKING:
    from readability.features.block import Feature
    from readability.features.table import FeatureTable
    from readability.inputs import Document

WIDEST_TEXT_TABLE = 6
LONGEST_SHARED_TABLE = 100


def features(
    inputs: options.Inputs,
    blocks: Annotated[
        str | None,
        typer.Option(
            "--features",
            metavar="LIST",
            help=f"Between commas, any of: {BLOCKS}. Default: shallow, length and any formulas.",
        ),
    ] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take this model's features instead.")
    ] = None,
    *,
    terms: TermOptions,
    reading: LanguageOptions,
    answers: ItemOptions,
    item_column: ItemColumn = "item",
    format: options.OutputFormat = options.Format.TEXT,
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = "id",
    label_column: Annotated[
        str, typer.Option(metavar="NAME", help="A table's column of labels, for perplexity.")
    ] = "label",
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
) -> None:
    """Print the texts' features, for a spreadsheet or your own analysis."""
    from readability.features.table import FeatureTable, learns
    from readability.inputs import read_documents

    if model and (blocks or terms != TermOptions() or reading.dictionary):
        raise UsageError("--model brings its own features. Leave out the options that choose some.")
    documents = read_documents(
        inputs, encodings=reading.encodings, text_column=text_column, id_column=id_column
    )
    if model:
        opened = given_items(open_model(model, reading.language, reading.tokenizer), answers.items)
        if getattr(opened, "by", None):
            raise UsageError("A model trained with --by has many sets of features. Use --features.")
        tasks = TaskFields(getattr(opened, "items", {}), item_column)
        found, documents = FeatureTable(opened.analyzer, opened.blocks), tasks.known(documents)
        work: Work = partial(_measure, found, tasks)
    else:
        tasks = TaskFields(answers.read_items(reading.encodings), item_column)
        wanted = answers.in_space(_features(blocks, terms, bool(tasks.items)), reading.encodings)
        needs_all = any(map(learns, wanted))
        sample, documents = peek(tasks.known(documents), None if needs_all else SAMPLE)
        found = _fit(sample, wanted, tasks, reading, label_column)
        work = partial(_measure, found, tasks)
        if needs_all:  # Fitting has measured every text, so there is no work left to share.
            fitted = iter(work(sample))
            work, jobs, scheduler = lambda some: islice(fitted, len(some)), 1, None

    first = list(islice(documents, WIDEST_TEXT_TABLE + 1))
    is_few = len(first) <= WIDEST_TEXT_TABLE
    form = RecordFormat(format, ["id", *found.names, "error"])
    cells = len(found.names) if format == options.Format.CSV else 0
    source = [first] if is_few else in_batches(chain(first, documents), cells)
    render = partial(_render, form, is_few)
    results = Results(inputs, source, partial(as_records, work, render), jobs, scheduler)
    if format == options.Format.TEXT:
        sys.stdout.writelines(results)
    else:
        form.write(results, sys.stdout)
    if results.failures:
        raise typer.Exit(EXIT_FAILED)


def _features(blocks: str | None, terms: TermOptions, has_items: bool) -> tuple["Feature", ...]:
    from readability.models.setup import Options

    wanted = Options(features=blocks, **asdict(terms)).setup().features
    if has_items and not wanted:
        return Options(features="length,connectives,overlap").setup().features
    return wanted


def _fit(
    documents: list["Document"],
    wanted: tuple["Feature", ...],
    tasks: TaskFields,
    reading: LanguageOptions,
    label_column: str,
) -> "FeatureTable":
    from readability.features.table import FeatureTable
    from readability.features.target import Target
    from readability.inputs import column_key
    from readability.models.setup import Options

    if not documents:
        return FeatureTable(None, [])
    texts = [document.text for document in documents]
    analyzer = reading.analyzer(texts)
    if not wanted:
        names = ["shallow", "length", *["formulas"] * bool(analyzer.pack.formulas)]
        wanted = Options(features=names).setup().features
    labels = [document.fields.get(column_key(label_column)) for document in documents]
    is_labelled = all(str("" if label is None else label).strip() for label in labels)
    target = Target.of(labels) if is_labelled else None
    return FeatureTable.fit(analyzer, wanted, texts, target, tasks.of(documents))


def _measure(
    found: "FeatureTable", tasks: TaskFields, documents: list["Document"]
) -> Iterator[Record]:
    return found.records([one.text for one in documents], tasks.of(documents))


def _render(form: RecordFormat, side_by_side: bool, records: list[Record]) -> str:
    if form.name == options.Format.TEXT:
        records = [record for record in records if "error" not in record]
        if side_by_side and 0 < len(set().union(*records)) <= LONGEST_SHARED_TABLE:
            return _table(records) + "\n"
        return "".join(_table([record]) + "\n\n" for record in records)
    if form.name == options.Format.CSV:
        zeros = dict.fromkeys(form.columns[1:-1], 0)
        return form.render(record if "error" in record else zeros | record for record in records)
    return form.render(records)


def _table(records: list[Record]) -> str:
    def shown(value: object) -> str:
        return "" if value is None else f"{value:.3f}"

    names = list(dict.fromkeys(name for record in records for name in record))[1:]
    rows = [[name, *(shown(record.get(name, 0)) for record in records)] for name in names]
    heads = ["", *(record["id"] for record in records)]
    return table([heads, *rows], right=range(1, len(heads)))


COMMAND = with_option_groups(features)
