"""`readability features`."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from readability.cli import EXIT_FAILED, options
from readability.cli.applying import Read, Record, Results, in_batches, open_model, peek
from readability.cli.corpus_options import LanguageOptions
from readability.cli.item_options import ItemColumn, ItemOptions, TaskFields, given_items
from readability.cli.option_groups import with_option_groups
from readability.cli.setup_options import BLOCKS, TermOptions
from readability.errors import UsageError
from readability.reports.records import write_records
from readability.reports.terminal import plain, table

if TYPE_CHECKING:
    from readability.features.block import Feature
    from readability.features.table import FeatureTable

WIDEST_TEXT_TABLE = 6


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
) -> None:
    """Print the texts' features, for a spreadsheet or your own analysis."""
    from readability.features.table import FeatureTable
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
        source: Iterable[list[Read]] = in_batches(tasks.known(documents))
        found = FeatureTable(opened.analyzer, opened.blocks)
    else:
        tasks = TaskFields(answers.read_items(reading.encodings), item_column)
        wanted = answers.in_space(_features(blocks, terms, bool(tasks.items)), reading.encodings)
        found, source = _fit(tasks.known(documents), wanted, tasks, reading, label_column)
    results = Results(
        source, lambda some: found.records([one.text for one in some], tasks.of(some))
    )
    if format == options.Format.TEXT:
        _print([record for record in results if "error" not in record])
    else:
        zeros = dict.fromkeys(found.names, 0) if format == options.Format.CSV else {}
        filled = (record if "error" in record else zeros | record for record in results)
        write_records(filled, format, sys.stdout, ["id", *found.names, "error"])
    if results.failures:
        raise typer.Exit(EXIT_FAILED)


def _features(blocks: str | None, terms: TermOptions, has_items: bool) -> tuple["Feature", ...]:
    from readability.models.setup import Options

    wanted = Options(features=blocks, **asdict(terms)).setup().features
    if has_items and not wanted:
        return Options(features="length,connectives,overlap").setup().features
    return wanted


def _fit(
    source: Iterator[Read],
    wanted: tuple["Feature", ...],
    tasks: TaskFields,
    reading: LanguageOptions,
    label_column: str,
) -> tuple["FeatureTable", Iterable[list[Read]]]:
    """Read all documents if a block learns from them; otherwise a first few, for the language."""
    from readability.features.table import FeatureTable, learns
    from readability.features.target import Target
    from readability.inputs import column_key
    from readability.models.setup import Options

    needs_all = any(map(learns, wanted))
    documents, source = peek(source, None) if needs_all else peek(source)
    batches = [list(source)] if needs_all else in_batches(source)
    if not documents:
        return FeatureTable(None, []), batches
    texts = [document.text for document in documents]
    analyzer = reading.analyzer(texts)
    if not wanted:
        names = ["shallow", "length", *["formulas"] * bool(analyzer.pack.formulas)]
        wanted = Options(features=names).setup().features
    labels = [document.fields.get(column_key(label_column)) for document in documents]
    is_labelled = all(str("" if label is None else label).strip() for label in labels)
    target = Target.of(labels, level_names=analyzer.pack.level_names) if is_labelled else None
    return FeatureTable.fit(analyzer, wanted, texts, target, tasks.of(documents)), batches


def _print(records: list[Record]) -> None:
    def shown(value: object) -> str:
        return "" if value is None else f"{value:.3f}"

    names = list(dict.fromkeys(name for record in records for name in record))[1:]
    is_small = len(records) <= WIDEST_TEXT_TABLE and len(names) < 100
    for part in [records] if is_small and records else [[record] for record in records]:
        own = names if is_small else list(part[0])[1:]
        rows = [[name, *(shown(record.get(name, 0)) for record in part)] for name in own]
        heads = ["", *(plain(record["id"]) for record in part)]
        print(table([heads, *rows], right=range(1, len(heads))), end="\n" if is_small else "\n\n")


COMMAND = with_option_groups(features)
