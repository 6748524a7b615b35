"""`readability predict`."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from readability.cli import EXIT_FAILED, options
from readability.cli.applying import (
    FLAG,
    Record,
    Results,
    as_records,
    check_language,
    in_batches,
    in_tables,
    open_model,
    peek,
)
from readability.cli.item_options import ItemColumn, Items, fields_of, given_items, markable
from readability.reports.records import RecordFormat
from readability.reports.terminal import table, warn

if TYPE_CHECKING:
    from readability.inputs import Document
    from readability.models.model import Model

COLUMNS = ("id", "label", "confidence", "error")


def predict(
    model_file: Annotated[
        Path, typer.Argument(metavar="MODEL", help="A file that `readability train` wrote.")
    ],
    inputs: options.Inputs,
    format: options.OutputFormat = options.Format.TEXT,
    language: options.Language = None,
    tokenizer: options.Tokenizer = None,
    text_column: options.TextColumn = "text",
    id_column: options.IdColumn = "id",
    items: Items = None,
    item_column: ItemColumn = "item",
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
) -> None:
    """Label texts with a trained model, and say how sure it is of each."""
    from readability.inputs import read_documents

    model = given_items(open_model(model_file, language, tokenizer), items)
    encodings = model.analyzer.pack.legacy_encodings
    first, documents = peek(
        read_documents(inputs, encodings=encodings, text_column=text_column, id_column=id_column)
    )
    if not language:
        check_language(model, [document.text for document in first])
    documents = markable(documents, model, item_column)
    form = RecordFormat(format, COLUMNS)
    render = partial(_rows, bool(model.labels)) if format == options.Format.TEXT else form.render
    work = partial(as_records, partial(_label, model, item_column), render)
    results: Results[Any] = Results(inputs, in_batches(documents), work, jobs, scheduler)
    if format == options.Format.TEXT:
        for number, rows in enumerate(in_tables(results)):
            print("\n" * bool(number) + table([COLUMNS[:3], *rows], right=[2]))
    else:
        form.write(results, sys.stdout)
    if seen := results.flagged:
        warn(f"The model was trained on {seen:,} of these texts, so they are no test of it.")
    if results.failures:
        raise typer.Exit(EXIT_FAILED)


def _label(model: "Model", item_column: str, documents: list["Document"]) -> list[Record]:
    texts = [document.text for document in documents]
    fields = fields_of(documents, item_column, getattr(model, "by", None))
    pairs = zip(model.predict(texts, fields), model.was_trained_on(texts).tolist(), strict=True)
    return [
        {"label": found.label, "confidence": round(found.confidence, 4), FLAG: seen}
        for found, seen in pairs
    ]


def _rows(has_labels: bool, records: list[Record]) -> list[list[Any]]:
    return [
        [r["id"], r["label"] if has_labels else f"{r['label']:.2f}", f"{r['confidence']:.0%}"]
        for r in records
        if "label" in r
    ]


COMMAND = predict
